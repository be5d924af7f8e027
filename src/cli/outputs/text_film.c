#include "cli/outputs/text_film.h"

#include "io/cast.h"
#include "io/file.h"
#include "tui/cast_encoder.h"

#include <stdlib.h>

enum { RULE_LENGTH = 80 };

struct TextFilm {
    AtomicFile file;
    CastEncoder *encoder; // NULL unless it is a cast
    const Theme *theme;
    int cols, rows; // of the last frame
};

TextFilm *text_film_open(const char *path, Format format, const Theme *theme, Error *error) {
    TextFilm *film = calloc(1, sizeof *film);
    if (!film) return fail(error, "out of memory"), NULL;
    film->theme = theme;
    if (atomic_file_begin(&film->file, path, error) &&
        (format != FORMAT_CAST || (film->encoder = cast_encoder_open(error))))
        return film;
    text_film_free(film);
    return NULL;
}

static bool add_to_cast(TextFilm *film, const Frame *frame, double seconds) {
    FILE *stream = film->file.stream;
    if (!film->cols && !cast_write_header(stream, frame->cols, frame->rows, film->theme))
        return false;
    if (film->cols && (film->cols != frame->cols || film->rows != frame->rows))
        cast_write_resize(stream, seconds, frame->cols, frame->rows);
    size_t size;
    const char *bytes = cast_encoder_draw(film->encoder, frame, &size);
    return bytes && (!size || cast_write_output(stream, seconds, bytes, size));
}

static bool add_to_ascii(FILE *stream, const Frame *frame) {
    char *text = frame_text(frame);
    if (!text) return false;
    fputs(text, stream);
    for (int i = 0; i < RULE_LENGTH; i++) fputs("\u2500", stream);
    fputc('\n', stream);
    free(text);
    return true;
}

bool text_film_add(TextFilm *film, const Frame *frame, double seconds, Error *error) {
    if (!frame || !(film->encoder ? add_to_cast(film, frame, seconds)
                                  : add_to_ascii(film->file.stream, frame)))
        return fail(error, "out of memory");
    film->cols = frame->cols;
    film->rows = frame->rows;
    return true;
}

bool text_film_is_empty(const TextFilm *film) {
    return !film->cols;
}

// A cast's last event makes it last its full time, and leaves the viewer's prompt on a clean line.
bool text_film_end(TextFilm *film, double seconds, Error *error) {
    char ending[40];
    const int size = snprintf(ending, sizeof ending, "\033[m\033[%d;1H\r\n\033[?25h", film->rows);
    if (film->encoder && !cast_write_output(film->file.stream, seconds, ending, (size_t)size))
        return fail(error, "out of memory");
    return atomic_file_commit(&film->file, error);
}

void text_film_free(TextFilm *film) {
    if (!film) return;
    atomic_file_abandon(&film->file);
    if (film->encoder) cast_encoder_close(film->encoder);
    free(film);
}
