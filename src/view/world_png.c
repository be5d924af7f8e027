#include "view/world_png.h"

#include "io/image.h"
#include "view/shade.h"

#include <stdlib.h>
#include <string.h>

enum { SMALL_PICTURE = 640, MAX_SCALE = 8, UNKNOWN = -1 };

// Shades a world row by row, from the top.
typedef struct {
    const World *world;
    int width, y;
    Cell *cells;
    Dot *dots;
    Depth *depths; // two rows, each with one more at either end
    int32_t rgbs[MAX_KINDS + 1][TONE_BRUSH];
} RowShader;

static void scan_free(RowShader *scan) {
    if (!scan) return;
    free(scan->cells);
    free(scan->dots);
    free(scan->depths);
    free(scan);
}

static RowShader *scan_new(const World *world) {
    RowShader *scan = malloc(sizeof *scan);
    if (!scan) return NULL;
    scan->world = world;
    scan->width = world_width(world);
    scan->y = world_height(world);
    scan->cells = calloc(scan->width, sizeof(Cell));
    scan->dots = calloc(scan->width, sizeof(Dot));
    scan->depths = calloc(scan->width + 2, 2 * sizeof(Depth));
    memset(scan->rgbs, UNKNOWN, sizeof scan->rgbs);
    if (scan->cells && scan->dots && scan->depths) return scan;
    scan_free(scan);
    return NULL;
}

// NULL after the last row.
static const Dot *scan_row(RowShader *scan) {
    if (--scan->y < 0) return NULL;
    const Materials *materials = world_materials(scan->world);
    const int width = scan->width;
    Depth *depths = scan->depths + scan->y % 2 * (width + 2) + 1;
    const Depth *above = scan->depths + (scan->y + 1) % 2 * (width + 2) + 1;
    world_get_row(scan->world, 0, scan->y, width, scan->cells);
    for (int x = 0; x < width; x++) scan->dots[x] = shade_cell(materials, &scan->cells[x]);
    shade_row(materials, scan->dots, above, 0, width, scan->dots, depths);
    depths[-1] = depths[0];
    depths[width] = depths[width - 1];
    return scan->dots;
}

static Rgb scan_rgb(RowShader *scan, Dot dot) {
    if (dot.kind == KIND_AIR) return BLACK;
    int32_t *rgb = &scan->rgbs[dot.kind][dot.tone];
    if (*rgb == UNKNOWN)
        *rgb = (int32_t)shade_rgb(&world_materials(scan->world)->of[dot.kind], dot.tone);
    return (Rgb)*rgb;
}

int world_png_scale(const World *world) {
    const int side = max_int(world_width(world), world_height(world));
    return clamp_int((SMALL_PICTURE + side / 2) / side, 1, MAX_SCALE);
}

static void paint(RowShader *scan, int scale, uint8_t *bytes) {
    const size_t stride = (size_t)scan->width * scale * 3;
    for (const Dot *dots; (dots = scan_row(scan));) {
        for (int x = 0; x < scan->width; x++) {
            const Rgb rgb = scan_rgb(scan, dots[x]);
            for (int i = 0; i < scale; i++) {
                *bytes++ = (uint8_t)(rgb >> 16);
                *bytes++ = (uint8_t)(rgb >> 8);
                *bytes++ = (uint8_t)rgb;
            }
        }
        for (int i = 1; i < scale; i++, bytes += stride) memcpy(bytes, bytes - stride, stride);
    }
}

bool world_png_write(const World *world, FILE *file, Error *error) {
    const int scale = world_png_scale(world);
    const int width = world_width(world) * scale, height = world_height(world) * scale;
    RowShader *scan = scan_new(world);
    uint8_t *bytes = malloc((size_t)width * height * 3);
    bool ok = false;
    if (scan && bytes) {
        paint(scan, scale, bytes);
        const Image image = {bytes, width, height, scale, world};
        ok = image_write(&image, file, error);
    } else {
        fail(error, "out of memory");
    }
    free(bytes);
    scan_free(scan);
    return ok;
}
