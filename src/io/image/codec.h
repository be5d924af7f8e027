// What the reader and the writer of pictures share.
#pragma once

#include "io/image.h"

#include <png.h>

// A private chunk: a byte of scale, then colours, each with its material's name padded with NULs.
// By the case of its letters, an editor that changes the picture drops it.
static const png_byte legend_chunk[] = "ceLL";

enum { RGB_SIZE = 3, LEGEND_ENTRY = RGB_SIZE + NAME_SIZE };

static inline void ignore_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}
