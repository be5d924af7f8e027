#include "cli/outputs/reel.h"

#include "app/game.h"
#include "io/cast.h"
#include "io/file.h"
#include "tui/film.h"
#include "view/world_png.h"

#include <stdlib.h>

struct Reel {
    AtomicFile output;
    bool writing;

    Film *film; // of a cast
    int cols, rows;

    Gif *gif;
};

Reel *reel_begin(const char *path, Format format, Error *error) {
    Reel *reel = calloc(1, sizeof *reel);
    if (!reel) return fail(error, "out of memory"), NULL;
    reel->writing = atomic_file_begin(&reel->output, path, error);
    if (reel->writing && (format == FORMAT_GIF || (reel->film = film_open(error)))) return reel;
    reel_free(reel);
    return NULL;
}

static bool add_to_cast(Reel *reel, const Frame *frame, double seconds) {
    FILE *stream = reel->output.stream;
    if (!frame) return false;
    if (!reel->cols && !cast_write_header(stream, frame->cols, frame->rows)) return false;
    if (reel->cols && (reel->cols != frame->cols || reel->rows != frame->rows))
        cast_write_resize(stream, seconds, frame->cols, frame->rows);
    reel->cols = frame->cols;
    reel->rows = frame->rows;
    size_t size;
    const char *bytes = film_draw(reel->film, frame, &size);
    return bytes && (!size || cast_write_output(stream, seconds, bytes, size));
}

static bool add_to_gif(Reel *reel, Sight *sight, World *world, double seconds) {
    GifPicture picture;
    if (!sight_pixels(sight, world, &picture)) return false;
    if (!reel->gif) reel->gif = gif_begin(reel->output.stream, &picture, world_png_scale(world));
    return reel->gif && gif_add(reel->gif, &picture, seconds);
}

bool reel_add(Reel *reel, Sight *sight, const Run *run, Error *error) {
    const double seconds = run_seconds(run);
    const bool added = reel->film ? add_to_cast(reel, sight_frame(sight, run), seconds)
                                  : add_to_gif(reel, sight, run_game(run)->world, seconds);
    return added || fail(error, "out of memory");
}

// The last event makes the cast last its full time, and leaves the viewer's shell as it should be.
static bool end_cast(Reel *reel, double seconds) {
    char ending[32];
    const int size = snprintf(ending, sizeof ending, "\033[m\033[%d;1H\033[?25h", reel->rows);
    return cast_write_output(reel->output.stream, seconds, ending, (size_t)size);
}

bool reel_finish(Reel *reel, double seconds, Error *error) {
    if (!(reel->film ? end_cast(reel, seconds) : gif_end(reel->gif, seconds)))
        return fail(error, "out of memory");
    reel->writing = false;
    return atomic_file_commit(&reel->output, error);
}

void reel_free(Reel *reel) {
    if (!reel) return;
    gif_free(reel->gif);
    film_close(reel->film);
    if (reel->writing) atomic_file_abandon(&reel->output);
    free(reel);
}
