#include "tui/cast_encoder.h"

#include "tui/canvas.h"

#include <stdio.h>
#include <stdlib.h>

struct CastEncoder {
    Canvas *canvas;
    char *first; // the first frame, which also hides the cursor
};

CastEncoder *cast_encoder_open(Error *error) {
    CastEncoder *encoder = calloc(1, sizeof *encoder);
    if (!encoder) return fail(error, "out of memory"), NULL;
    encoder->canvas = canvas_open("xterm-256color", error);
    return encoder->canvas ? encoder : (cast_encoder_close(encoder), NULL);
}

const char *cast_encoder_draw(CastEncoder *encoder, const Frame *frame, size_t *size) {
    const char *bytes = canvas_draw(encoder->canvas, frame, size);
    if (!bytes || encoder->first) return bytes;
    const int length = asprintf(&encoder->first, "\033[?25l%s", bytes);
    if (length < 0) return encoder->first = NULL;
    *size = (size_t)length;
    return encoder->first;
}

void cast_encoder_close(CastEncoder *encoder) {
    if (!encoder) return;
    canvas_close(encoder->canvas);
    free(encoder->first);
    free(encoder);
}
