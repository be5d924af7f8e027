// Brings the bit planes of liquid up to date wherever the world is awake, and lets foam fade.
#include "core/kernel/row.h"
#include "core/liquid/network.h"

enum { FOAM_FADING = 20 }; // in 256ths a tick

// The lanes of one vector within a word of bits.
static inline void put_bits(uint64_t *word, unsigned x, uint64_t lanes) {
    memcpy((uint8_t *)word + x % WORD_BITS / 8, &lanes, LANES / 8);
}

// Foam that has been buried is gone at once.
static void fade_foam(Row row, int x, Bytes traits, Mask foam, uint32_t key) {
    const Bytes random = random_lanes(key, x);
    const Mask buried =
        ~is_open(lanes_at(row, PLANE_TRAITS, x, 1)) & ~is_open(lanes_at(row, PLANE_TRAITS, x, 2));
    const Mask fades = foam & (buried | (random < FOAM_FADING));
    set_lanes(row, PLANE_TRAITS, x, traits ^ ((Bytes)fades & (2 + (random & 1))));
    mark_lanes(row.world, x, row.y, lane_bits(foam), WAKE_MOTION);
    mark_changed(row, x, 0, lane_bits(fades));
}

static inline Mask is_pooled(Row row, int x, int dy) {
    return in_phase(lanes_at(row, PLANE_TRAITS, x, dy), TRAIT_LIQUID) &
           in_range(lanes_at(row, PLANE_VY, x, dy), VY_SINKING, VY_LIFTED + 1);
}

// Air with liquid above and beside it, and no air below.
static inline void find_voids(Row row, int x, Bytes traits, CellList *voids) {
    const Mask covered = (traits == TRAIT_AIR) &
                         in_phase(lanes_at(row, PLANE_TRAITS, x, 1), TRAIT_LIQUID) &
                         ((Speeds)lanes_at(row, PLANE_VY, x, 1) == 0);
    if (!any(covered)) return;
    collect_lanes(voids, x,
                  covered & ~is_open(lanes_at(row, PLANE_TRAITS, x, -1)) &
                      (is_pooled(row, x - 1, 0) | is_pooled(row, x + 1, 0)),
                  all(0));
}

// Where a drain or a pump has taken a cell, all the liquid above would start to fall, and cut the
// pool in two. With a drop in the gap it pours down instead, and stays part of the pool.
static void wet_voids(World *world, int y, const CellList *voids) {
    for (int i = 0; i < voids->count; i++) {
        const int x = voids->cells[i].x;
        const uint8_t *above = cell_at(world, x, y + 1);
        if (cell_amount(world, above) < AMOUNT_FULL) continue;
        liquid_give(world, x, y, above, 1);
        liquid_take(world, x, y + 1, 1);
        LiquidMask *mask = mask_at(world->liquid, x / WORD_BITS, y);
        const uint64_t bit = 1ULL << x % WORD_BITS;
        mask->pooled |= bit;
        mask->foreign = (mask->foreign & ~bit) | (*above != kind_at(world, x, y - 1) ? bit : 0);
        mask->pushed &= ~bit;
    }
}

static void mask_span(Row row, Span span, CellList *voids) {
    const Liquid *state = row.world->liquid;
    LiquidTile *tiles = tile_at(state, 0, row.y / TILE_ROWS);
    LiquidMask *masks = mask_at(state, 0, row.y);
    const ptrdiff_t stride = masks_per_word(state);
    const uint32_t foam_key = world_random(row.world, 0, row.y, SALT_FOAM);
    for (int x = span.from; x < span.to; x += LANES) {
        const unsigned word = (unsigned)x / WORD_BITS;
        LiquidMask *mask = masks + word * stride;
        prefetch_lanes(row, x);
        tiles[word].stirred = true;
        const Bytes traits = lanes_at(row, PLANE_TRAITS, x, 0);
        if (any(traits == TRAIT_AIR)) find_voids(row, x, traits, voids);
        if (!any_set(traits)) {
            put_bits(&mask->pooled, x, 0);
            continue;
        }
        const Mask foam = (traits & TRAIT_SHADE) == SHADE_FOAM;
        if (any(foam)) fade_foam(row, x, traits, foam, foam_key);

        const Speeds vy = (Speeds)lanes_at(row, PLANE_VY, x, 0);
        const Mask unsupported = is_loose(traits) & is_open(lanes_at(row, PLANE_TRAITS, x, -1));
        const uint64_t falling = lane_bits(unsupported);
        if (falling) {
            tiles[word].falling += (uint16_t)__builtin_popcountll(falling);
            tiles[word].falling_lanes |= falling << (unsigned)x % WORD_BITS;
        }
        const Mask liquid = is_pooled(row, x, 0);
        const uint64_t pooled =
            lane_bits(liquid | (in_phase(traits, TRAIT_POWDER) & (vy == VY_SINKING)));
        put_bits(&mask->pooled, x, pooled);
        if (!pooled) continue;
        const uint64_t foreign =
            lane_bits(lanes_at(row, PLANE_KIND, x, 0) != lanes_at(row, PLANE_KIND, x, -1));
        put_bits(&mask->foreign, x, foreign);
        put_bits(&mask->pushed, x, lane_bits(liquid & (lanes_at(row, PLANE_VX, x, 0) != 0)));
    }
}

void IN_KERNEL(mask_liquid)(World *world) {
    CellList voids;
    for (int y = 0; y < world->height; y++) {
        Span spans[MAX_SPANS];
        const int count = awake_vectors(world, y, spans);
        voids.count = 0;
        for (int i = 0; i < count; i++) mask_span(row_of(world, y), spans[i], &voids);
        if (voids.count) wet_voids(world, y, &voids);
    }
}
