// Images in kitty's graphics protocol.
#pragma once

#include "tui/buffer.h"
#include "tui/pixel_block.h"

#include <zlib.h>

#define KITTY_DELETE_IMAGES "\033_Ga=d,d=A,q=2\033\\"

// All zeros is a new one. It keeps memory between images.
typedef struct {
    z_stream stream;
    Buffer plain, packed;
} KittyEncoder;

// Shows an image at the cursor, in place of any earlier one of that number.
void kitty_image_place(KittyEncoder *encoder, int number, const PixelBlock *block, int cols,
                       int rows, Buffer *out);
// Replaces part of an image, from so many pixels within it.
void kitty_image_edit(KittyEncoder *encoder, int number, const PixelBlock *block, int x, int y,
                      Buffer *out);
void kitty_encoder_free(KittyEncoder *encoder);
