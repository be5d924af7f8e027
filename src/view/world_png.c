#include "view/world_png.h"

#include "io/image.h"
#include "view/surface.h"

#include <string.h>

enum { SMALL_PICTURE = 640, MAX_SCALE = 8 };
enum { BAND_CELLS = 1 << 22 }; // a larger world is drawn in bands, to bound the memory

int world_png_scale(const World *world) {
    const int side = max_int(world_width(world), world_height(world));
    return clamp_int((SMALL_PICTURE + side / 2) / side, 1, MAX_SCALE);
}

// Gives the end of what it wrote.
static uint8_t *paint_row(const Texel *texels, int width, int scale, uint8_t *bytes) {
    const size_t stride = (size_t)width * scale * 3;
    for (int x = 0; x < width; x++)
        for (int i = 0; i < scale; i++)
            for (int shift = 16; shift >= 0; shift -= 8)
                *bytes++ = (uint8_t)(texels[x].color >> shift);
    for (int i = 1; i < scale; i++, bytes += stride) memcpy(bytes, bytes - stride, stride);
    return bytes;
}

static bool paint(const World *world, bool lit, int scale, uint8_t *bytes) {
    const int width = world_width(world), band = BAND_CELLS / width;
    Surface surface = {0};
    bool ok = true;
    for (int top = world_height(world); ok && top > 0; top -= band) {
        const int bottom = max_int(top - band, 0);
        ok = surface_update(&surface, world, (Rect){0, bottom, width, top - bottom}, 1,
                            (SurfaceStyle){.lit = lit});
        for (int y = top - 1; ok && y >= bottom; y--)
            bytes = paint_row(surface_at(&surface, 0, y), width, scale, bytes);
    }
    surface_free(&surface);
    return ok;
}

static bool write_png(const World *world, bool lit, FILE *file, Error *error) {
    const int scale = world_png_scale(world);
    const int width = world_width(world) * scale, height = world_height(world) * scale;
    uint8_t *bytes = malloc((size_t)width * height * 3);
    const bool ok = ((bytes && paint(world, lit, scale, bytes)) || fail(error, "out of memory")) &&
                    image_write(&(Image){bytes, width, height, scale, world}, file, error);
    free(bytes);
    return ok;
}

bool world_png_write(const World *world, FILE *file, Error *error) {
    return write_png(world, false, file, error);
}

bool world_png_write_lit(const World *world, FILE *file, Error *error) {
    return write_png(world, true, file, error);
}
