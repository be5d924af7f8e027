#include "tui/film.h"

#include "tui/canvas.h"

#include <stdio.h>
#include <stdlib.h>

struct Film {
    Canvas *canvas;
    char *first; // the first frame, which also hides the cursor
};

Film *film_open(Error *error) {
    Film *film = calloc(1, sizeof *film);
    if (!film) return fail(error, "out of memory"), NULL;
    film->canvas = canvas_open("xterm-256color", error);
    return film->canvas ? film : (film_close(film), NULL);
}

const char *film_draw(Film *film, const Frame *frame, size_t *size) {
    const char *bytes = canvas_draw(film->canvas, frame, size);
    if (!bytes || film->first) return bytes;
    const int length = asprintf(&film->first, "\033[?25l%s", bytes);
    if (length < 0) return film->first = NULL;
    *size = (size_t)length;
    return film->first;
}

void film_close(Film *film) {
    if (!film) return;
    canvas_close(film->canvas);
    free(film->first);
    free(film);
}
