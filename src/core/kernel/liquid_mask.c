// Brings the bit planes of liquid up to date wherever the world is awake, and lets foam fade.
#include "core/kernel/row.h"
#include "core/liquid/network.h"

enum { FOAM_FADING = 20 }; // in 256ths a tick

// The lanes of one vector within a word of bits.
static inline void put_bits(uint64_t *word, unsigned x, uint64_t lanes) {
    memcpy((uint8_t *)word + x % WORD_BITS / 8, &lanes, LANES / 8);
}

// Foam that has been buried is gone at once.
static void fade_foam(Row row, int x, Bytes traits, Mask foam) {
    const Bytes random = random_lanes(world_random(row.world, 0, row.y, SALT_FOAM), x);
    const Mask buried =
        ~is_open(lanes_at(row, PLANE_TRAITS, x, 1)) & ~is_open(lanes_at(row, PLANE_TRAITS, x, 2));
    const Mask fades = foam & (buried | (random < FOAM_FADING));
    set_lanes(row, PLANE_TRAITS, x, traits ^ ((Bytes)fades & (2 + (random & 1))));
    mark_lanes(row.world, x, row.y, lane_bits(foam), WAKE_MOTION);
    mark_changed(row, x, 0, lane_bits(fades));
}

static inline Mask is_pooled(Bytes traits, Bytes vy) {
    return in_phase(traits, TRAIT_LIQUID) & in_range(vy, VY_SINKING, VY_LIFTED + 1);
}

static inline Mask is_pooled_at(Row row, int x, int dy) {
    return is_pooled(lanes_at(row, PLANE_TRAITS, x, dy), lanes_at(row, PLANE_VY, x, dy));
}

// Of liquid at rest over air, lists that where the air has liquid beside it and no air below.
static void find_voids(Row row, int x, Mask over_air, CellList *voids) {
    collect_lanes(voids, x,
                  over_air & ~is_open(lanes_at(row, PLANE_TRAITS, x, -2)) &
                      (is_pooled_at(row, x - 1, -1) | is_pooled_at(row, x + 1, -1)),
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
        mask_at(world->liquid, x / WORD_BITS, y + 1)->foreign &= ~(1ULL << x % WORD_BITS);
    }
}

// It is kept awake, so that the count is the same whatever else sleeps.
static void count_burning(Row row, int x, Bytes kinds, LiquidTile *tile) {
    const Liquid *liquid = row.world->liquid;
    Mask burning = {0};
    for (int i = 0; i < liquid->burning_count; i++) burning |= kinds == liquid->burning[i];
    mark_lanes(row.world, x, row.y, lane_bits(burning), WAKE_MOTION);
    tile->burning += (uint16_t)__builtin_popcountll(lane_bits(burning));
}

static inline void mask_span(Row row, Span span, CellList *voids) {
    const Liquid *state = row.world->liquid;
    LiquidTile *tiles = tile_at(state, 0, row.y / TILE_ROWS);
    LiquidMask *masks = mask_at(state, 0, row.y);
    const ptrdiff_t stride = masks_per_word(state);
    const bool may_burn = state->burning_count;
    for (int x = span.from; x < span.to; x += LANES) {
        LiquidTile *tile = tiles + (unsigned)x / WORD_BITS;
        LiquidMask *mask = masks + (unsigned)x / WORD_BITS * stride;
        __builtin_prefetch(row.cells + x - 3 * row.up + PLANE_TRAITS * row.plane_stride);
        __builtin_prefetch(row.cells + x - 3 * row.up + PLANE_VY * row.plane_stride);
        tile->stirred = true;
        const Bytes traits = lanes_at(row, PLANE_TRAITS, x, 0);
        const Mask loose = is_loose(traits);
        if (!any(loose)) {
            put_bits(&mask->pooled, x, 0);
            continue;
        }
        const Mask foam = (traits & TRAIT_SHADE) == SHADE_FOAM;
        if (any(foam)) fade_foam(row, x, traits, foam);

        const Bytes vy = lanes_at(row, PLANE_VY, x, 0);
        const Bytes traits_below = lanes_at(row, PLANE_TRAITS, x, -1);
        const uint64_t falling = lane_bits(loose & is_open(traits_below));
        tile->falling += (uint16_t)__builtin_popcountll(falling);
        tile->falling_lanes |= falling << (unsigned)x % WORD_BITS;
        const Mask liquid = is_pooled(traits, vy);
        const uint64_t pooled = lane_bits(liquid | (loose & ((Speeds)vy == VY_SINKING)));
        put_bits(&mask->pooled, x, pooled);
        if (!pooled) continue;
        __builtin_prefetch(row.cells + x - 3 * row.up + PLANE_KIND * row.plane_stride);
        __builtin_prefetch(row.cells + x - 3 * row.up + PLANE_VX * row.plane_stride);
        const Bytes kinds = lanes_at(row, PLANE_KIND, x, 0);
        put_bits(&mask->foreign, x, lane_bits(kinds != lanes_at(row, PLANE_KIND, x, -1)));
        put_bits(&mask->pushed, x, lane_bits(liquid & (lanes_at(row, PLANE_VX, x, 0) != 0)));
        if (may_burn) count_burning(row, x, kinds, tile);
        const Mask over_air = liquid & ((vy | traits_below) == 0);
        if (any(over_air)) find_voids(row, x, over_air, voids);
    }
}

// From the top down: motion sweeps upward, so each starts with what the other left in the cache.
void IN_KERNEL(mask_liquid)(World *world, Strip strip, void *context) {
    (void)context;
    CellList voids;
    for (int y = world->height; y--;) {
        Span spans[MAX_SPANS];
        const int count = awake_within(world, y, strip.span, spans);
        voids.count = 0;
        for (int i = 0; i < count; i++) mask_span(row_of(world, y), spans[i], &voids);
        if (voids.count && y > 0) wet_voids(world, y - 1, &voids);
    }
}
