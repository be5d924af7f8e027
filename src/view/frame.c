#include "view/frame.h"

#include "io/keys.h"

#include <stdlib.h>
#include <string.h>

enum { UTF8_MAX = 4 };

bool frame_resize(Frame *frame, int cols, int rows) {
    const size_t count = (size_t)cols * rows;
    Tile *tiles = realloc(frame->tiles, (count + 1) * sizeof *tiles);
    if (!tiles) return false;
    for (size_t i = 0; i < count; i++) tiles[i] = BLANK_TILE;
    free(frame->image.dots);
    *frame = (Frame){.cols = cols, .rows = rows, .tiles = tiles};
    return true;
}

bool frame_add_image(Frame *frame, int dots_wide, int dots_tall) {
    const int width = frame->cols * dots_wide, height = frame->rows * dots_tall;
    Rgb *dots = calloc((size_t)width * height, sizeof *dots);
    if (dots) frame->image = (FrameImage){width, height, dots_wide, dots_tall, dots};
    return dots != NULL;
}

// Frees the old bytes if it fails, or if there are no new ones.
static void *replace_bytes(void *old, const void *bytes, size_t size) {
    void *copy = size ? realloc(old, size) : NULL;
    return copy ? memcpy(copy, bytes, size) : (free(old), NULL);
}

bool frame_copy(Frame *to, const Frame *from) {
    const Frame old = *to;
    const FrameImage *image = &from->image;
    *to = *from;
    to->tiles = replace_bytes(old.tiles, from->tiles, sizeof(Tile) * from->cols * from->rows);
    to->image.dots =
        replace_bytes(old.image.dots, image->dots, sizeof(Rgb) * image->width * image->height);
    if (to->tiles && (to->image.dots || !image->width)) return true;
    frame_free(to);
    return false;
}

void frame_free(Frame *frame) {
    free(frame->tiles);
    free(frame->image.dots);
    *frame = (Frame){0};
}

char *frame_text(const Frame *frame) {
    char *text = malloc(((size_t)frame->cols * UTF8_MAX + 1) * frame->rows + 1);
    if (!text) return NULL;
    char *end = text;
    for (int row = 0; row < frame->rows; row++) {
        const Tile *tiles = frame_row(frame, row);
        int used = frame->cols;
        while (used > 0 && tiles[used - 1].glyph == ' ') used--;
        for (int col = 0; col < used; col++)
            if (tiles[col].glyph) end = stpcpy(end, utf8_encode((Key)tiles[col].glyph).text);
        *end++ = '\n';
    }
    *end = '\0';
    return text;
}
