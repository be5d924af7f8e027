#include "io/film/gif.h"

#include "io/file.h"
#include "io/film/lzw.h"
#include "io/film/quantizer.h"

#include <string.h>

// In hundredths of a second. Browsers stretch a shorter delay to a tenth.
enum { MIN_DELAY = 2, MAX_DELAY = UINT16_MAX, MAX_FILLER_FRAMES = 1000 };

enum { CHUNK = 32 }; // pixels of a row that are compared at once

// Pixels of one row that are to take one colour.
typedef struct {
    uint16_t x, y, length;
    Rgb color;
} PixelRun;

typedef struct {
    FilmWriter writer;
    AtomicFile file;
    Bitmap shown; // as a viewer has it, after the frames written so far
    Bitmap next;  // waits until its delay is known
    int64_t next_time;
    bool has_shown;
    bool *dirty; // each chunk of `next` that has changed since a frame was written
    LIST(PixelRun) runs;
    Quantizer quantizer;
    Lzw lzw;
} Gif;

static void put_word(FILE *stream, int word) {
    fputc(word & 0xff, stream);
    fputc(word >> 8, stream);
}

static void write_header(FILE *stream, const Bitmap *bitmap) {
    static const char no_palette[] = "\x70\0";
    static const char loop_for_ever[] = "!\xff\x0bNETSCAPE2.0\3\1\0\0";
    fputs("GIF89a", stream);
    put_word(stream, bitmap->width);
    put_word(stream, bitmap->height);
    fwrite(no_palette, 1, sizeof no_palette, stream);
    fwrite(loop_for_ever, 1, sizeof loop_for_ever, stream);
}

static int chunks_across(const Bitmap *bitmap) {
    return div_up(bitmap->width, CHUNK);
}

static bool find_runs_in(Gif *gif, int y, int from, int to) {
    const Rgb *old = bitmap_row(&gif->shown, y), *new = bitmap_row(&gif->next, y);
    for (int x = from, end; x < to; x = end) {
        for (end = x + 1; end < to && new[end] == new[x];) end++;
        bool visible = !gif->has_shown;
        for (int at = x; at < end && !visible; at++)
            visible =
                (at == x || old[at] != old[at - 1]) && !rgb_within(old[at], new[x], GIF_TOLERANCE);
        if (!visible) continue;
        quantizer_count(&gif->quantizer, new[x], end - x);
        if (!LIST_ADD(gif->runs, (PixelRun){(uint16_t)x, (uint16_t)y, (uint16_t)(end - x), new[x]}))
            return false;
    }
    return true;
}

static bool find_runs(Gif *gif) {
    const int across = chunks_across(&gif->next);
    gif->runs.count = 0;
    for (int y = 0; y < gif->next.height; y++) {
        bool *dirty = gif->dirty + (size_t)y * across;
        for (int first = 0, end = 0; first < across; first = end + 1) {
            for (end = first; end < across && dirty[end];) dirty[end++] = false;
            if (end > first &&
                !find_runs_in(gif, y, first * CHUNK, min_int(end * CHUNK, gif->next.width)))
                return false;
        }
    }
    return true;
}

// One pixel if nothing changed.
static Rect bounds_of_runs(const Gif *gif) {
    if (!gif->runs.count) return (Rect){0, 0, 1, 1};
    const PixelRun *first = gif->runs.items, *last = first + gif->runs.count - 1;
    int left = first->x, right = 0;
    for (const PixelRun *run = first; run <= last; run++) {
        left = min_int(left, run->x);
        right = max_int(right, run->x + run->length);
    }
    return (Rect){left, first->y, right - left, last->y - first->y + 1};
}

static void write_frame_head(const Gif *gif, Rect area, int delay, int bits) {
    enum { KEEP_FRAME = 1 << 2, HAS_CLEAR_INDEX = 1, HAS_PALETTE = 0x80 };
    FILE *stream = gif->file.stream;
    fprintf(stream, "!\xf9\4%c", KEEP_FRAME | (gif->has_shown ? HAS_CLEAR_INDEX : 0));
    put_word(stream, delay);
    put_word(stream, 0); // the clear index, and the end of the extension
    fputc(',', stream);
    put_word(stream, area.x);
    put_word(stream, area.y);
    put_word(stream, area.width);
    put_word(stream, area.height);
    fputc(HAS_PALETTE | (bits - 1), stream);
    uint8_t palette[QUANTIZER_COLORS][3] = {0};
    for (int i = 1; i < gif->quantizer.colors; i++)
        for (int channel = 0; channel < 3; channel++)
            palette[i][channel] = (uint8_t)(gif->quantizer.palette[i] >> 8 * (2 - channel));
    fwrite(palette, sizeof *palette, (size_t)1 << bits, stream);
}

static void write_pixels(Gif *gif, Rect area, int bits) {
    lzw_begin(&gif->lzw, gif->file.stream, bits);
    int done = 0;
    for (int i = 0; i < gif->runs.count; i++) {
        const PixelRun run = gif->runs.items[i];
        const int start = (run.y - area.y) * area.width + run.x - area.x;
        const uint8_t index = quantizer_index(&gif->quantizer, run.color);
        lzw_put_run(&gif->lzw, 0, start - done);
        lzw_put_run(&gif->lzw, index, run.length);
        done = start + run.length;
        bitmap_fill(&gif->shown, (Rect){run.x, run.y, run.length, 1},
                    gif->quantizer.palette[index]);
    }
    lzw_put_run(&gif->lzw, 0, area.width * area.height - done);
    lzw_end(&gif->lzw);
}

static bool write_frame(Gif *gif, int delay) {
    if (!find_runs(gif)) return false;
    quantizer_choose(&gif->quantizer, gif->has_shown ? GIF_TOLERANCE - 1 : 0);
    int bits = 2;
    while (1 << bits < gif->quantizer.colors) bits++;
    const Rect area = bounds_of_runs(gif);
    write_frame_head(gif, area, delay, bits);
    write_pixels(gif, area, bits);
    gif->has_shown = true;
    return true;
}

// A rest too long for one delay takes several frames.
static bool show_until(Gif *gif, int64_t time) {
    for (int i = 0; i < MAX_FILLER_FRAMES && time - gif->next_time >= MIN_DELAY; i++) {
        const int64_t delay = min_int64(time - gif->next_time, MAX_DELAY);
        if (!write_frame(gif, (int)delay)) return false;
        gif->next_time += delay;
    }
    if (time - gif->next_time >= MIN_DELAY) gif->next_time = time;
    return true;
}

static int64_t hundredths(double seconds) {
    return (int64_t)(seconds * 100 + 0.5);
}

static bool take_first(Gif *gif, const Bitmap *bitmap) {
    const size_t chunks = (size_t)chunks_across(bitmap) * (size_t)bitmap->height;
    gif->dirty = malloc(chunks);
    if (!gif->dirty) return false;
    memset(gif->dirty, true, chunks);
    write_header(gif->file.stream, bitmap);
    return bitmap_copy(&gif->next, bitmap) &&
           bitmap_resize(&gif->shown, bitmap->width, bitmap->height);
}

// The frame that was waiting is written at the first sign that this one differs from it.
static bool take_changes(Gif *gif, const Bitmap *bitmap, int64_t time) {
    const int width = bitmap->width, across = chunks_across(bitmap);
    for (int y = 0; y < bitmap->height; y++) {
        const Rgb *new = bitmap_row(bitmap, y);
        Rgb *old = bitmap_row(&gif->next, y);
        if (memcmp(old, new, (size_t)width * sizeof(Rgb)) == 0) continue;
        if (!show_until(gif, time)) return false;
        for (int x = 0; x < width; x += CHUNK) {
            const size_t size = (size_t)min_int(CHUNK, width - x) * sizeof(Rgb);
            if (memcmp(old + x, new + x, size) == 0) continue;
            memcpy(old + x, new + x, size);
            gif->dirty[(size_t)y * across + x / CHUNK] = true;
        }
    }
    return true;
}

static bool add(FilmWriter *writer, const FilmFrame *frame, Error *error) {
    Gif *gif = (Gif *)writer;
    return (gif->dirty ? take_changes(gif, frame->bitmap, hundredths(frame->seconds))
                       : take_first(gif, frame->bitmap)) ||
           fail(error, "out of memory");
}

static bool end(FilmWriter *writer, double seconds, Error *error) {
    Gif *gif = (Gif *)writer;
    if (!show_until(gif, max_int64(hundredths(seconds), gif->next_time + MIN_DELAY)))
        return fail(error, "out of memory");
    fputc(';', gif->file.stream);
    return atomic_file_commit(&gif->file, error);
}

static void free_gif(FilmWriter *writer) {
    Gif *gif = (Gif *)writer;
    atomic_file_abandon(&gif->file);
    bitmap_free(&gif->shown);
    bitmap_free(&gif->next);
    free(gif->dirty);
    free(gif->runs.items);
    free(gif);
}

FilmWriter *gif_open(const char *path, Error *error) {
    Gif *gif = calloc(1, sizeof *gif);
    if (!gif) return fail(error, "out of memory"), NULL;
    gif->writer = (FilmWriter){add, end, free_gif};
    if (atomic_file_begin(&gif->file, path, error)) return &gif->writer;
    free(gif);
    return NULL;
}
