#include "io/film/frame_folder.h"

#include "io/file_kind.h"
#include "io/image.h"
#include "io/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    FilmWriter writer;
    Path folder, staging; // each ends in a slash
    double framerate;
    char *png; // of the last frame
    size_t png_size;
    int64_t written;
} FrameFolder;

static Path frame_path(const Path *folder, int64_t index) {
    Path path = {""};
    path_format(&path, "%sframe-text-%05lld.png", folder->text, (long long)index + 1);
    return path;
}

static bool write_until(FrameFolder *frames, int64_t count, Error *error) {
    while (frames->written < count) {
        const Path path = frame_path(&frames->staging, frames->written++);
        FILE *file = fopen(path.text, "we");
        const bool whole =
            file && fwrite(frames->png, 1, frames->png_size, file) == frames->png_size;
        if (!file || fclose(file) != 0 || !whole)
            return fail_at(error, frames->folder.text, 0, "%s", strerror(errno));
    }
    return true;
}

static bool add(FilmWriter *writer, const FilmFrame *frame, Error *error) {
    FrameFolder *frames = (FrameFolder *)writer;
    if (!write_until(frames, film_frames_before(frame->seconds, frames->framerate), error))
        return false;
    free(frames->png);
    frames->png = NULL;
    FILE *stream = open_memstream(&frames->png, &frames->png_size);
    if (!stream) return fail(error, "out of memory");
    const bool whole = image_write_bitmap(frame->bitmap, frame->world, stream, error);
    return (fclose(stream) == 0 || fail(error, "out of memory")) && whole;
}

static bool end(FilmWriter *writer, double seconds, Error *error) {
    FrameFolder *frames = (FrameFolder *)writer;
    const int64_t count =
        max_int64(film_frames_before(seconds, frames->framerate), frames->written + 1);
    if (!write_until(frames, count, error)) return false;
    for (int64_t i = 0; i < count; i++)
        if (!file_check_kind(frame_path(&frames->folder, i).text, FILE_PNG, error)) return false;
    for (int64_t i = 0; i < count; i++)
        if (rename(frame_path(&frames->staging, i).text, frame_path(&frames->folder, i).text) != 0)
            return fail_at(error, frames->folder.text, 0, "%s", strerror(errno));
    // A longer film's last frames would pass for this one's.
    for (int64_t i = count;; i++) {
        const Path stale = frame_path(&frames->folder, i);
        if (!file_check_kind(stale.text, FILE_PNG, &(Error){0}) || unlink(stale.text) != 0)
            return true;
    }
}

static void free_frames(FilmWriter *writer) {
    FrameFolder *frames = (FrameFolder *)writer;
    for (int64_t i = 0; i < frames->written; i++) unlink(frame_path(&frames->staging, i).text);
    rmdir(frames->staging.text);
    free(frames->png);
    free(frames);
}

FilmWriter *frame_folder_open(const char *folder, double framerate, Error *error) {
    FrameFolder *frames = malloc(sizeof *frames);
    if (!frames) return fail(error, "out of memory"), NULL;
    *frames = (FrameFolder){{add, end, free_frames}, .framerate = framerate};
    Path *staging = &frames->staging;
    if (path_format(&frames->folder, "%s", folder) &&
        path_format(staging, "%s.frames-XXXXXX", folder) && mkdtemp(staging->text) &&
        path_format(staging, "%s/", staging->text))
        return &frames->writer;
    fail_at(error, folder, 0, "%s", strerror(errno));
    free(frames);
    return NULL;
}
