// What the reader and the writer of pictures share.
#pragma once

#include "io/image.h"
#include "io/image/color_match.h"

#include <png.h>

// Private chunks. The last letter of the first two is small, so an editor may keep them.
// The checksum of the pixels, and then a save.
static const png_byte world_chunk[] = "scRe";
// The colour at the centre of each cell, top row first, through zlib.
static const png_byte colors_chunk[] = "ceLl";
// Of 1.0.0: a byte of scale, then colours, each with its material's name padded with NULs.
static const png_byte legend_chunk[] = "ceLL";

enum { RGB_SIZE = 3, CHECKSUM_SIZE = 4, LEGEND_ENTRY = RGB_SIZE + NAME_SIZE };

// A picture's checksum is the sum of these, so the order in which a file holds them is no matter.
static inline uint32_t pixel_checksum(int x, int y, Rgb rgb, uint8_t alpha) {
    uint64_t mixed =
        ((uint64_t)x << 48 | (uint64_t)y << 32 | (uint64_t)alpha << 24 | rgb) * 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93U;
    return (uint32_t)(mixed >> 32);
}

static inline void ignore_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}
