// A finished map becomes cells, a row of planes at a time.
#include "core/generate/land.h"
#include "core/planes.h"

static void fill_word(uint8_t *low, int width, int count, uint16_t value) {
    if (value & UINT8_MAX) memset(low, value & UINT8_MAX, (size_t)count);
    if (value >> 8) memset(low + width, value >> 8, (size_t)count);
}

// Each is as world_fresh would have it, but for its shade.
static void fill_runs(const World *world, const Kind *row, int width, uint8_t *planes) {
    for (int x = 0, end = 0; x < width; x = end) {
        end = run_end(row, x, width);
        const Cell cell = world_fresh(world, row[x], 0, 0);
        fill_word(planes + PLANE_AMOUNT_LOW * width + x, width, end - x, cell.amount);
        fill_word(planes + PLANE_HEAT_LOW * width + x, width, end - x, (uint16_t)cell.heat);
        fill_word(planes + PLANE_AUX_LOW * width + x, width, end - x, cell.aux);
    }
}

// Stone and sand mostly take the shade of their stratum, so that the layers show.
static void shade_row(const Land *land, const World *world, const Kind *row, int y,
                      uint8_t *restrict shades) {
    // Whole blocks are what the compiler turns into vectors.
    enum { BLOCK = 16 };
    for (int first = 0; first < land->width; first += BLOCK) {
        const int count = min_int(BLOCK, land->width - first);
        if (bytes_are_zero(row + first, (size_t)count)) continue;
        uint8_t fresh[BLOCK], layered[BLOCK];
        for (int i = 0; i < BLOCK; i++) {
            fresh[i] = fresh_shade(world, first + i, y);
            layered[i] = (uint8_t)(noise_hash(land->rng, first + i, y) % 6);
        }
        for (int i = 0, x = first; i < count; i++, x++) {
            const bool shows =
                ((row[x] == land->stone) | (row[x] == land->sand)) & (layered[i] > 0);
            const uint8_t choices[] = {fresh[i], (uint8_t)(land_stratum(land, x, y) % SHADES)};
            shades[x] = row[x] == KIND_AIR ? 0 : choices[shows];
        }
    }
}

void land_write(const Land *land, World *world, uint8_t *planes) {
    const int width = land->width;
    for (int y = 0; y < land->height; y++) {
        const Kind *row = land->map + y * land->stride;
        if (bytes_are_zero(row, (size_t)width)) continue;
        memset(planes, 0, (size_t)width * CELL_BYTES);
        memcpy(planes + PLANE_KIND * width, row, (size_t)width);
        fill_runs(world, row, width, planes);
        shade_row(land, world, row, y, planes + PLANE_TRAITS * width);
        // A plant on sand has taken root.
        for (const Kind *at = row; (at = memchr(at, land->plant, (size_t)(row + width - at))); at++)
            if (land_get(land, (int)(at - row), y - 1) == land->sand)
                planes[PLANE_HOLDS * width + (at - row)] = land->sand;
        world_import(world, (Rect){0, y, width, 1}, planes, NULL);
    }
}
