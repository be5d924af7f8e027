// Images as sixel, through libsixel.
#pragma once

#include "tui/buffer.h"
#include "tui/pixel_block.h"

// Shows an image at the cursor, with a palette of its own of at most so many colours.
void sixel_image_write(const PixelBlock *block, int colors, Buffer *out);
