#include "cli/reel.h"

#include "io/cast.h"
#include "io/file.h"
#include "io/gif.h"
#include "tui/film.h"
#include "view/pixels.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)PALETTE_SIZE == (int)GIF_COLORS, "a GIF takes the view's palette as it is");

struct Reel {
    Draft draft;
    bool drafting;

    Film *film; // of a cast
    int cols, rows;

    Gif *gif;
    Pixels *pixels;
    Materials painted; // what `pixels` was made for
};

Reel *reel_begin(const char *path, Format format, Error *error) {
    Reel *reel = calloc(1, sizeof *reel);
    if (!reel) return fail(error, "out of memory"), NULL;
    reel->drafting = draft_begin(&reel->draft, path, error);
    if (reel->drafting && (format == FORMAT_GIF || (reel->film = film_open(error)))) return reel;
    reel_free(reel);
    return NULL;
}

bool reel_needs_frame(const Reel *reel) {
    return reel->film;
}

static bool add_to_cast(Reel *reel, const Frame *frame, double seconds) {
    FILE *stream = reel->draft.stream;
    if (!reel->cols && !cast_write_header(stream, frame->cols, frame->rows)) return false;
    if (reel->cols && (reel->cols != frame->cols || reel->rows != frame->rows))
        cast_write_resize(stream, seconds, frame->cols, frame->rows);
    reel->cols = frame->cols;
    reel->rows = frame->rows;
    size_t size;
    const char *bytes = film_draw(reel->film, frame, &size);
    return bytes && (!size || cast_write_output(stream, seconds, bytes, size));
}

// A world that is opened may bring materials of its own.
static bool choose_palette(Reel *reel, const Materials *materials) {
    bool same = reel->pixels && reel->painted.count == materials->count;
    for (int kind = 0; same && kind < materials->count; kind++)
        same = memcmp(reel->painted.of[kind].colors, materials->of[kind].colors,
                      sizeof materials->of->colors) == 0;
    if (same) return true;
    if (reel->pixels) pixels_free(reel->pixels);
    reel->painted = *materials;
    reel->pixels = pixels_new(&reel->painted);
    return reel->pixels;
}

static bool add_to_gif(Reel *reel, const World *world, double seconds) {
    if (!choose_palette(reel, world_materials(world))) return false;
    uint8_t *indexes = malloc((size_t)world_width(world) * (size_t)world_height(world));
    const GifPicture picture = {world_width(world), world_height(world), indexes,
                                pixels_palette(reel->pixels)};
    bool added = indexes && pixels_draw(reel->pixels, world, indexes);
    if (added && !reel->gif)
        reel->gif = gif_begin(reel->draft.stream, &picture, pixels_scale(world));
    added = added && reel->gif && gif_add(reel->gif, &picture, seconds);
    free(indexes);
    return added;
}

bool reel_add(Reel *reel, const World *world, const Frame *frame, double seconds, Error *error) {
    const bool added =
        reel->film ? add_to_cast(reel, frame, seconds) : add_to_gif(reel, world, seconds);
    return added || fail(error, "out of memory");
}

// The last event makes the cast last its full time, and leaves the viewer's shell as it should be.
static bool end_cast(Reel *reel, double seconds) {
    char ending[32];
    const int size = snprintf(ending, sizeof ending, "\033[m\033[%d;1H\033[?25h", reel->rows);
    return cast_write_output(reel->draft.stream, seconds, ending, (size_t)size);
}

bool reel_finish(Reel *reel, double seconds, Error *error) {
    if (!(reel->film ? end_cast(reel, seconds) : gif_end(reel->gif, seconds)))
        return fail(error, "out of memory");
    reel->drafting = false;
    return draft_commit(&reel->draft, error);
}

void reel_free(Reel *reel) {
    if (!reel) return;
    gif_free(reel->gif);
    if (reel->pixels) pixels_free(reel->pixels);
    film_close(reel->film);
    if (reel->drafting) draft_abandon(&reel->draft);
    free(reel);
}
