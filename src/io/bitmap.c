#include "io/bitmap.h"

#include <stdlib.h>
#include <string.h>

bool bitmap_resize(Bitmap *bitmap, int width, int height) {
    bitmap_free(bitmap);
    bitmap->pixels = calloc((size_t)width * (size_t)height, sizeof(Rgb));
    if (!bitmap->pixels) return false;
    bitmap->width = width;
    bitmap->height = height;
    return true;
}

bool bitmap_copy(Bitmap *to, const Bitmap *from) {
    if ((to->width != from->width || to->height != from->height) &&
        !bitmap_resize(to, from->width, from->height))
        return false;
    memcpy(to->pixels, from->pixels, bitmap_bytes(from));
    return true;
}

void bitmap_free(Bitmap *bitmap) {
    free(bitmap->pixels);
    *bitmap = (Bitmap){0};
}

void bitmap_fill(const Bitmap *bitmap, Rect area, Rgb color) {
    for (int y = area.y; y < area.y + area.height; y++) {
        Rgb *row = bitmap_row(bitmap, y) + area.x;
        for (int x = 0; x < area.width; x++) row[x] = color;
    }
}
