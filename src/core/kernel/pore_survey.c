// Counts what a tile holds, to tell whether liquid seeps in it.
#include "core/kernel/row.h"

_Static_assert((int)PORE_TILE_WIDTH == WIDEST_VECTOR, "a tile is a word wide");

// Solid cells with no solid on them.
static inline int count_ledges(Row row, Rect tile) {
    int ledges = 0;
    EACH_VECTOR(lane) {
        const int x = tile.x + lane;
        Mask under = in_phase(lanes_at(row, PLANE_TRAITS, x, -1), TRAIT_SOLID), counts = {0};
        for (int dy = 0; dy < tile.height; dy++) {
            const Mask solid = in_phase(lanes_at(row, PLANE_TRAITS, x, dy), TRAIT_SOLID);
            counts -= under & ~solid;
            under = solid;
        }
        counts &= (Speeds)lane_numbers() < all(tile.width - lane);
        // No lane has over 8, so the sum of eight fits the top byte of the product.
        uint64_t words[LANES / 8];
        memcpy(words, &counts, sizeof words);
        for (int i = 0; i < LANES / 8; i++) ledges += (int)(words[i] * 0x0101010101010101U >> 56);
    }
    return ledges;
}

static inline int count_in_row(Row row, int first, int dy, uint8_t phase, bool moving) {
    uint64_t cells = 0;
    EACH_VECTOR(lane) {
        Mask found = in_phase(lanes_at(row, PLANE_TRAITS, first + lane, dy), phase);
        if (moving) found &= lanes_at(row, PLANE_VY, first + lane, dy) != 0;
        cells |= lane_bits(found) << lane;
    }
    return __builtin_popcountll(cells);
}

// One row would not do for mud, as two layers may meet along it.
PoreSurvey IN_KERNEL(survey_pores)(World *world, Rect tile) {
    enum { SHARE = PORE_TILE_WIDTH / 8 };
    const Row row = row_of(world, tile.y);
    const int low = tile.height / 4, high = tile.height * 3 / 4;
    PoreSurvey found = {.wet = count_in_row(row, tile.x, low, TRAIT_LIQUID, false) >= SHARE};
    found.muddy = found.wet && count_in_row(row, tile.x, low, TRAIT_POWDER, true) >= SHARE &&
                  count_in_row(row, tile.x, high, TRAIT_POWDER, true) >= SHARE;
    found.walled = !found.muddy && count_in_row(row, tile.x, low, TRAIT_SOLID, false);
    found.empty =
        !found.wet && count_in_row(row, tile.x, low, TRAIT_AIR, false) > tile.width - SHARE;
    if (world->phases & phase_bit(TRAIT_SOLID)) found.ledges = (uint16_t)count_ledges(row, tile);
    return found;
}
