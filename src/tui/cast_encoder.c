#include "tui/cast_encoder.h"

#include "tui/text_writer.h"

#include <stdlib.h>

struct CastEncoder {
    TextWriter writer;
    Buffer bytes;
};

CastEncoder *cast_encoder_open(Error *error) {
    CastEncoder *encoder = calloc(1, sizeof *encoder);
    if (!encoder) return fail(error, "out of memory"), NULL;
    encoder->writer.terminfo = (Terminfo){.erases_chars = true, .erases_colored = true};
    return encoder;
}

const char *cast_encoder_draw(CastEncoder *encoder, const Frame *frame, size_t *size) {
    Buffer *bytes = &encoder->bytes;
    bytes->size = 0;
    if (!encoder->writer.drawn.tiles) buffer_add_text(bytes, "\033[?25l");
    text_writer_draw(&encoder->writer, frame, bytes);
    *size = bytes->size;
    buffer_add(bytes, "", 1);
    return bytes->failed ? NULL : bytes->bytes;
}

void cast_encoder_close(CastEncoder *encoder) {
    if (!encoder) return;
    text_writer_forget(&encoder->writer);
    buffer_free(&encoder->bytes);
    free(encoder);
}
