// The frames wait in a temporary file, each as the runs of pixels in which it differs from the
// last.
#include "io/film/loop_offset.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t start, length; // a length of 0 ends the frame
    Rgb color;
} SpooledRun;

typedef struct {
    FilmWriter writer;
    FilmWriter *inner;
    double percent;
    FILE *spool;
    Bitmap last;
} LoopOffset;

static bool fail_spool(Error *error) {
    return fail(error, "LoopOffset: a temporary file: %s", strerror(errno));
}

static bool add(FilmWriter *writer, const FilmFrame *frame, Error *error) {
    LoopOffset *loop = (LoopOffset *)writer;
    const Bitmap *bitmap = frame->bitmap;
    if (!loop->last.pixels && !bitmap_resize(&loop->last, bitmap->width, bitmap->height))
        return fail(error, "out of memory");
    fwrite(&frame->seconds, sizeof frame->seconds, 1, loop->spool);
    const Rgb *new = bitmap->pixels;
    Rgb *old = loop->last.pixels;
    const uint32_t count = (uint32_t)bitmap->width * (uint32_t)bitmap->height;
    for (uint32_t at = 0; at < count;) {
        while (at < count && old[at] == new[at]) at++;
        if (at == count) break;
        SpooledRun run = {at, 0, new[at]};
        for (; at < count && new[at] == run.color; at++, run.length++) old[at] = run.color;
        fwrite(&run, sizeof run, 1, loop->spool);
    }
    fwrite(&(SpooledRun){0}, sizeof(SpooledRun), 1, loop->spool);
    return !ferror(loop->spool) || fail_spool(error);
}

static void read_runs(const LoopOffset *loop) {
    for (SpooledRun run; fread(&run, sizeof run, 1, loop->spool) == 1 && run.length;)
        for (uint32_t i = 0; i < run.length; i++) loop->last.pixels[run.start + i] = run.color;
}

// Passes on what showed from one time until another, shifted in time.
static bool replay(LoopOffset *loop, double from, double until, double shift, Error *error) {
    if (fseek(loop->spool, 0, SEEK_SET) != 0) return fail_spool(error);
    memset(loop->last.pixels, 0, bitmap_bytes(&loop->last));
    double seconds, next = 0;
    for (bool more = fread(&next, sizeof next, 1, loop->spool) == 1; more && next < until;) {
        seconds = next;
        read_runs(loop);
        more = fread(&next, sizeof next, 1, loop->spool) == 1;
        if (more && next <= from) continue;
        const FilmFrame frame = {&loop->last, (seconds > from ? seconds : from) + shift, NULL};
        if (!loop->inner->add(loop->inner, &frame, error)) return false;
    }
    return !ferror(loop->spool) || fail_spool(error);
}

static bool end(FilmWriter *writer, double seconds, Error *error) {
    LoopOffset *loop = (LoopOffset *)writer;
    const double offset = seconds * loop->percent / 100;
    return replay(loop, offset, seconds + 1, -offset, error) &&
           replay(loop, 0, offset, seconds - offset, error) &&
           loop->inner->end(loop->inner, seconds, error);
}

static void free_loop(FilmWriter *writer) {
    LoopOffset *loop = (LoopOffset *)writer;
    loop->inner->free(loop->inner);
    if (loop->spool) (void)fclose(loop->spool);
    bitmap_free(&loop->last);
    free(loop);
}

FilmWriter *loop_offset_wrap(FilmWriter *writer, double percent, Error *error) {
    LoopOffset *loop = malloc(sizeof *loop);
    if (!loop) {
        writer->free(writer);
        return fail(error, "out of memory"), NULL;
    }
    *loop = (LoopOffset){{add, end, free_loop}, writer, percent, .spool = tmpfile()};
    if (loop->spool) return &loop->writer;
    fail_spool(error);
    free_loop(&loop->writer);
    return NULL;
}
