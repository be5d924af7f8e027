// A picture in memory.
#pragma once

#include "core/scree.h"
#include "io/rgb.h"

// All zeros is empty.
typedef struct {
    int width, height;
    Rgb *pixels; // top row first
} Bitmap;

// Leaves it black. False if memory ran out.
bool bitmap_resize(Bitmap *bitmap, int width, int height);
// False if memory ran out.
bool bitmap_copy(Bitmap *to, const Bitmap *from);
void bitmap_free(Bitmap *bitmap);
// The area counts from the top left, and must be inside.
void bitmap_fill(const Bitmap *bitmap, Rect area, Rgb color);

static inline Rgb *bitmap_row(const Bitmap *bitmap, int y) {
    return bitmap->pixels + (size_t)y * (size_t)bitmap->width;
}

static inline size_t bitmap_bytes(const Bitmap *bitmap) {
    return (size_t)bitmap->width * (size_t)bitmap->height * sizeof(Rgb);
}
