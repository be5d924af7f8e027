#include "view/mosaic.h"

#include <stddef.h>

enum { FIRST_OCTANT = 0x1cd00, FIRST_SEXTANT = 0x1fb00, OCTANTS = 256, SEXTANTS = 64 };

// Each range runs in order of mask, and skips the shapes that Unicode has elsewhere.
typedef struct {
    unsigned mask;
    uint32_t glyph;
} SkippedShape;

static const SkippedShape skipped_octants[] = {
    {0x00, ' '},     {0x01, 0x1cea8}, {0x02, 0x1ceab}, {0x03, 0x1fb82}, {0x05, 0x2598},
    {0x0a, 0x259d},  {0x0f, 0x2580},  {0x14, 0x1fbe6}, {0x28, 0x1fbe7}, {0x3f, 0x1fb85},
    {0x40, 0x1cea3}, {0x50, 0x2596},  {0x55, 0x258c},  {0x5a, 0x259e},  {0x5f, 0x259b},
    {0x80, 0x1cea0}, {0xa0, 0x2597},  {0xa5, 0x259a},  {0xaa, 0x2590},  {0xaf, 0x259c},
    {0xc0, 0x2582},  {0xf0, 0x2584},  {0xf5, 0x2599},  {0xfa, 0x259f},  {0xfc, 0x2586},
    {0xff, 0x2588},
};
static const SkippedShape skipped_sextants[] = {
    {0x00, ' '}, {0x15, 0x258c}, {0x2a, 0x2590}, {0x3f, 0x2588}};

// The last shape skipped is the full one, which ends the search.
static uint32_t find_glyph(unsigned mask, uint32_t first, const SkippedShape *skipped) {
    unsigned count = 0;
    while (skipped[count].mask < mask) count++;
    return skipped[count].mask == mask ? skipped[count].glyph : first + mask - count;
}

uint32_t mosaic_octant(unsigned mask) {
    return find_glyph(mask % OCTANTS, FIRST_OCTANT, skipped_octants);
}

uint32_t mosaic_sextant(unsigned mask) {
    return find_glyph(mask % SEXTANTS, FIRST_SEXTANT, skipped_sextants);
}

bool mosaic_mask(uint32_t glyph, unsigned *mask, int *rows) {
    *rows = 4;
    for (*mask = 0; *mask < OCTANTS; ++*mask)
        if (mosaic_octant(*mask) == glyph) return true;
    *rows = 3;
    for (*mask = 0; *mask < SEXTANTS; ++*mask)
        if (mosaic_sextant(*mask) == glyph) return true;
    return false;
}
