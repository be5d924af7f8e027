#include "tui/kitty_image.h"

#include "io/base64.h"

enum { CHUNK_BYTES = 3072, FIRST_ID = 1000 };
// Small, since zlib clears its table for every image.
enum { WINDOW_BITS = 13, MEMORY_LEVEL = 5 };

static bool pack(KittyEncoder *encoder, const PixelBlock *block) {
    const size_t count = (size_t)block->width * (size_t)block->height;
    z_stream *stream = &encoder->stream;
    uint8_t *plain = (uint8_t *)buffer_reserve(&encoder->plain, 4 * count);
    const int status = stream->state ? deflateReset(stream)
                                     : deflateInit2(stream, Z_BEST_SPEED, Z_DEFLATED, WINDOW_BITS,
                                                    MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    if (!plain || status != Z_OK) return false;
    uint8_t *end = plain;
    for (const Rgb *pixel = block->pixels; pixel < block->pixels + count; pixel++) {
        *end++ = (uint8_t)(*pixel >> 16);
        *end++ = (uint8_t)(*pixel >> 8);
        *end++ = (uint8_t)*pixel;
        if (block->has_holes) *end++ = *pixel == PIXEL_CLEAR ? 0 : UINT8_MAX;
    }
    stream->next_in = plain;
    stream->avail_in = (uInt)(end - plain);
    stream->avail_out = (uInt)deflateBound(stream, stream->avail_in);
    stream->next_out = (uint8_t *)buffer_reserve(&encoder->packed, stream->avail_out);
    return stream->next_out && deflate(stream, Z_FINISH) == Z_STREAM_END;
}

// Ends a command whose own keys are written. `again` has those that each later chunk repeats.
static void send_pixels(KittyEncoder *encoder, const PixelBlock *block, const char *again,
                        Buffer *out) {
    out->failed |= !pack(encoder, block);
    buffer_format(out, "f=%d,o=z,s=%d,v=%d,", block->has_holes ? 32 : 24, block->width,
                  block->height);
    const size_t size = encoder->stream.total_out;
    for (size_t at = 0; at < size && !out->failed; at += CHUNK_BYTES) {
        const bool more = size - at > CHUNK_BYTES;
        char text[BASE64_SIZE(CHUNK_BYTES)];
        base64_encode(encoder->packed.bytes + at, more ? CHUNK_BYTES : size - at, text);
        if (at) buffer_format(out, "\033_G%s", again);
        buffer_format(out, "q=2,m=%d;", more);
        buffer_add_text(out, text);
        buffer_add_text(out, "\033\\");
    }
}

void kitty_image_place(KittyEncoder *encoder, int number, const PixelBlock *block, int cols,
                       int rows, Buffer *out) {
    // Not under the text, by z=-1: kitty 0.26 may then draw every background in wrong colours.
    buffer_format(out, "\033_Ga=T,i=%d,p=1,C=1,c=%d,r=%d,", FIRST_ID + number, cols, rows);
    send_pixels(encoder, block, "", out);
}

void kitty_image_edit(KittyEncoder *encoder, int number, const PixelBlock *block, int x, int y,
                      Buffer *out) {
    buffer_format(out, "\033_Ga=f,r=1,i=%d,x=%d,y=%d,", FIRST_ID + number, x, y);
    send_pixels(encoder, block, "a=f,r=1,", out);
}

void kitty_encoder_free(KittyEncoder *encoder) {
    if (encoder->stream.state) deflateEnd(&encoder->stream);
    buffer_free(&encoder->plain);
    buffer_free(&encoder->packed);
}
