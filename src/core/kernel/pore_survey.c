// Counts what a tile holds, to tell whether liquid seeps in it.
#include "core/kernel/row.h"

_Static_assert((int)PORE_TILE_WIDTH == WIDEST_VECTOR, "a tile is a word wide");

static inline uint64_t cells_in_row(Row row, int first, int dy, uint8_t phase, bool moving) {
    uint64_t cells = 0;
    EACH_VECTOR(lane) {
        Mask found = in_phase(lanes_at(row, PLANE_TRAITS, first + lane, dy), phase);
        if (moving) found &= lanes_at(row, PLANE_VY, first + lane, dy) != 0;
        cells |= lane_bits(found) << lane;
    }
    return cells;
}

static inline int count_in_row(Row row, int first, int dy, uint8_t phase, bool moving) {
    return __builtin_popcountll(cells_in_row(row, first, dy, phase, moving));
}

// It reads no other tile's columns, as a change there does not call for a survey here.
static inline void count_ledges(Row row, Rect tile, PoreSurvey *found) {
    const uint64_t inside = UINT64_MAX >> (PORE_TILE_WIDTH - tile.width);
    uint64_t under = cells_in_row(row, tile.x, -1, TRAIT_SOLID, false) & inside;
    int ledges = 0, specks = 0;
    for (int dy = 0; dy < tile.height; dy++) {
        const uint64_t solid = cells_in_row(row, tile.x, dy, TRAIT_SOLID, false) & inside;
        ledges += __builtin_popcountll(under & ~solid);
        specks += __builtin_popcountll(under & ~(solid | under << 1 | under >> 1));
        under = solid;
    }
    found->ledges = (uint16_t)ledges;
    found->specks = (uint16_t)specks;
}

// A grain that is under a heavier liquid cuts its column, as a speck of solid does.
static inline void count_rising_grains(Row row, Rect tile, PoreSurvey *found) {
    int count = 0;
    for (int dy = 0; dy < tile.height; dy++) {
        EACH_VECTOR(lane) {
            const int x = tile.x + lane;
            const Mask rises =
                in_phase(lanes_at(row, PLANE_TRAITS, x, dy), TRAIT_LIQUID) &
                in_phase(lanes_at(row, PLANE_TRAITS, x, dy - 1), TRAIT_POWDER) &
                (lanes_at(row, PLANE_KIND, x, dy) > lanes_at(row, PLANE_KIND, x, dy - 1));
            count += __builtin_popcountll(lane_bits(rises));
        }
    }
    found->ledges += (uint16_t)count;
    found->specks += (uint16_t)count;
}

// One row would not do for mud, as two layers may meet along it.
PoreSurvey IN_KERNEL(survey_pores)(World *world, Rect tile, bool powder_floats) {
    enum { SHARE = PORE_TILE_WIDTH / 8 };
    const Row row = row_of(world, tile.y);
    const int low = tile.height / 4, high = tile.height * 3 / 4;
    PoreSurvey found = {.wet = count_in_row(row, tile.x, low, TRAIT_LIQUID, false) >= SHARE};
    found.muddy = found.wet && count_in_row(row, tile.x, low, TRAIT_POWDER, true) >= SHARE &&
                  count_in_row(row, tile.x, high, TRAIT_POWDER, true) >= SHARE;
    found.walled = !found.muddy && count_in_row(row, tile.x, low, TRAIT_SOLID, false);
    found.empty =
        !found.wet && count_in_row(row, tile.x, low, TRAIT_AIR, false) > tile.width - SHARE;
    if (world->phases & phase_bit(TRAIT_SOLID)) count_ledges(row, tile, &found);
    if (found.wet && powder_floats && count_in_row(row, tile.x, low, TRAIT_POWDER, false))
        count_rising_grains(row, tile, &found);
    return found;
}
