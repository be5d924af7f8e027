#include "cli/outputs/film_output.h"

#include "io/cast.h"
#include "io/file.h"
#include "tui/cast_encoder.h"
#include "view/world_png.h"

#include <stdlib.h>

struct FilmOutput {
    AtomicFile draft;
    bool drafting;

    CastEncoder *encoder; // of a cast
    int cols, rows;

    Gif *gif;
};

FilmOutput *film_output_begin(const char *path, Format format, Error *error) {
    FilmOutput *film = calloc(1, sizeof *film);
    if (!film) return fail(error, "out of memory"), NULL;
    film->drafting = atomic_file_begin(&film->draft, path, error);
    if (film->drafting && (format == FORMAT_GIF || (film->encoder = cast_encoder_open(error))))
        return film;
    film_output_free(film);
    return NULL;
}

static bool add_to_cast(FilmOutput *film, const Frame *frame, double seconds) {
    FILE *stream = film->draft.stream;
    if (!frame) return false;
    if (!film->cols && !cast_write_header(stream, frame->cols, frame->rows)) return false;
    if (film->cols && (film->cols != frame->cols || film->rows != frame->rows))
        cast_write_resize(stream, seconds, frame->cols, frame->rows);
    film->cols = frame->cols;
    film->rows = frame->rows;
    size_t size;
    const char *bytes = cast_encoder_draw(film->encoder, frame, &size);
    return bytes && (!size || cast_write_output(stream, seconds, bytes, size));
}

static bool add_to_gif(FilmOutput *film, OffscreenView *offscreen, const World *world,
                       double seconds) {
    GifPicture picture;
    if (!offscreen_view_pixels(offscreen, world, &picture)) return false;
    if (!film->gif) film->gif = gif_begin(film->draft.stream, &picture, world_png_scale(world));
    return film->gif && gif_add(film->gif, &picture, seconds);
}

bool film_output_add(FilmOutput *film, OffscreenView *offscreen, const Run *run, Error *error) {
    const double seconds = run_seconds(run);
    const bool added = film->encoder
                           ? add_to_cast(film, offscreen_view_frame(offscreen, run), seconds)
                           : add_to_gif(film, offscreen, player_world(run_player(run)), seconds);
    return added || fail(error, "out of memory");
}

// The last event makes the cast last its full time, and leaves the viewer's shell as it should be.
static bool end_cast(FilmOutput *film, double seconds) {
    char ending[32];
    const int size = snprintf(ending, sizeof ending, "\033[m\033[%d;1H\033[?25h", film->rows);
    return cast_write_output(film->draft.stream, seconds, ending, (size_t)size);
}

bool film_output_finish(FilmOutput *film, double seconds, Error *error) {
    if (!(film->encoder ? end_cast(film, seconds) : gif_end(film->gif, seconds)))
        return fail(error, "out of memory");
    film->drafting = false;
    return atomic_file_commit(&film->draft, error);
}

void film_output_free(FilmOutput *film) {
    if (!film) return;
    gif_free(film->gif);
    cast_encoder_close(film->encoder);
    if (film->drafting) atomic_file_abandon(&film->draft);
    free(film);
}
