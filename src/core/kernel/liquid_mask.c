// Brings the bit planes of liquid up to date wherever the world is awake, and lets foam fade.
#include "core/kernel/row.h"
#include "core/liquid/network.h"

enum { FOAM_FADING = 38 }; // in 256ths, in every other tick

static inline Mask is_foam(Bytes traits) {
    return (traits & TRAIT_SHADE) == SHADE_FOAM;
}

static inline bool fades_foam(const World *world) {
    return world->tick & 1;
}

// Foam that has been buried is gone for certain.
static void fade_foam(Row row, int x) {
    const Bytes traits = lanes_at(row, PLANE_TRAITS, x, 0);
    const Mask foam = is_foam(traits);
    const Bytes random = random_lanes(row.world, world_random(row.world, 0, row.y, SALT_FOAM), x);
    const Mask buried =
        ~is_open(lanes_at(row, PLANE_TRAITS, x, 1)) & ~is_open(lanes_at(row, PLANE_TRAITS, x, 2));
    const Mask fades = foam & (buried | (random < FOAM_FADING));
    set_lanes(row, PLANE_TRAITS, x, traits ^ ((Bytes)fades & (2 + (random & 1))));
    mark_changed(row, x, 0, lane_bits(fades));
}

static inline Mask is_pooled(Bytes traits, Bytes vy) {
    return in_phase(traits, TRAIT_LIQUID) & in_range(vy, VY_SINKING, VY_LIFTED + 1);
}

static inline Mask is_pooled_at(Row row, int x, int dy) {
    return is_pooled(lanes_at(row, PLANE_TRAITS, x, dy), lanes_at(row, PLANE_VY, x, dy));
}

// Liquid at rest, with air under it.
static inline Mask is_over_air(Bytes traits, Bytes vy, Bytes traits_below) {
    return in_phase(traits, TRAIT_LIQUID) & ((vy | traits_below) == 0);
}

// A void is air under such liquid, with liquid beside it and no air below. Where a drain or a pump
// has made one, all the liquid above would start to fall, and cut the pool in two. With a drop in
// the gap it pours down instead, and stays part of the pool.
static void find_voids(Row row, int x, CellList *voids) {
    const Mask over_air =
        is_over_air(lanes_at(row, PLANE_TRAITS, x, 0), lanes_at(row, PLANE_VY, x, 0),
                    lanes_at(row, PLANE_TRAITS, x, -1));
    collect_lanes(voids, x,
                  over_air & ~is_open(lanes_at(row, PLANE_TRAITS, x, -2)) &
                      (is_pooled_at(row, x - 1, -1) | is_pooled_at(row, x + 1, -1)),
                  all(0));
}

static void wet_voids(World *world, int y, const CellList *voids) {
    for (int i = 0; i < voids->count; i++) {
        const int x = voids->cells[i].x;
        const uint8_t *above = cell_at(world, x, y);
        if (cell_amount(world, above) < AMOUNT_FULL) continue;
        liquid_give(world, x, y - 1, above, 1);
        liquid_take(world, x, y, 1);
        mask_at(world->liquid, x / WORD_BITS, y)->foreign &= ~(1ULL << x % WORD_BITS);
    }
}

// It is kept awake, so that the finding is the same whatever else sleeps.
static void find_burning(Row row, int x, LiquidTile *tile) {
    const Liquid *liquid = row.world->liquid;
    const Bytes kinds = lanes_at(row, PLANE_KIND, x, 0);
    Mask burning = {0};
    for (int i = 0; i < liquid->burning_count; i++) burning |= kinds == liquid->burning[i];
    mark_lanes(row.world, x, row.y, lane_bits(burning), WAKE_MOTION);
    tile->burning |= any(burning);
}

// What few words need. Out of line, so that the usual loop keeps all it has in registers.
__attribute__((noinline)) static void tend_word(World *world, int first, int y, CellList *voids) {
    const Row row = row_of(world, y);
    const Liquid *liquid = world->liquid;
    for (int x = first; x < first + WORD_BITS; x += LANES) {
        if (fades_foam(world) && any(is_foam(lanes_at(row, PLANE_TRAITS, x, 0)))) fade_foam(row, x);
        if (voids) find_voids(row, x, voids);
        if (liquid->burning_count)
            find_burning(row, x, tile_at(liquid, first / WORD_BITS, y / TILE_ROWS));
    }
}

typedef struct {
    uint64_t foam;
    bool hanging;
} WordFinds;

static inline WordFinds mask_word(Row row, int first, LiquidMask *mask, LiquidTile *tile) {
    Mask any_loose = {0};
    EACH_VECTOR(lane) any_loose |= is_loose(lanes_at(row, PLANE_TRAITS, first + lane, 0));
    mask->pooled = 0;
    if (!any(any_loose)) return (WordFinds){0};
    uint64_t pooled = 0, falling = 0, foam = 0;
#pragma GCC unroll 4
    for (int lane = 0; lane < WORD_BITS; lane += LANES) {
        const Bytes traits = lanes_at(row, PLANE_TRAITS, first + lane, 0);
        const Bytes traits_below = lanes_at(row, PLANE_TRAITS, first + lane, -1);
        const Bytes vy = lanes_at(row, PLANE_VY, first + lane, 0);
        const Mask loose = is_loose(traits);
        pooled |= lane_bits(is_pooled(traits, vy) | (loose & ((Speeds)vy == VY_SINKING))) << lane;
        falling |= lane_bits(loose & is_open(traits_below)) << lane;
        foam |= lane_bits(is_foam(traits)) << lane;
    }
    mask->pooled = pooled;
    tile->falling_lanes |= falling;
    tile->falling += (uint16_t)__builtin_popcountll(falling);
    const WordFinds finds = {foam, pooled & falling};
    if (!pooled) return finds;
    uint64_t same = 0, unpushed = 0;
#pragma GCC unroll 4
    for (int lane = 0; lane < WORD_BITS; lane += LANES) {
        const int x = first + lane;
        same |= lane_bits(lanes_at(row, PLANE_KIND, x, 0) == lanes_at(row, PLANE_KIND, x, -1))
                << lane;
        unpushed |= lane_bits(lanes_at(row, PLANE_VX, x, 0) == 0) << lane;
    }
    mask->foreign = ~same;
    mask->pushed = ~unpushed;
    return finds;
}

static inline void prefetch_word(Row row, int x) {
    const Vector ahead = vector_at(row, x, -3);
#pragma GCC unroll 4
    for (Plane plane = PLANE_KIND; plane <= PLANE_VY; plane++)
        __builtin_prefetch(ahead.cells + plane * ahead.plane_stride);
}

// From the top down: motion sweeps upward, so each starts with what the other left in the cache.
void IN_KERNEL(mask_liquid)(World *world, Strip strip, void *context) {
    (void)context;
    const Liquid *liquid = world->liquid;
    const ptrdiff_t stride = masks_per_word(liquid);
    const bool may_burn = liquid->burning_count;
    const Span all = {strip.span.from, min_int(strip.span.to, world->width)};
    AwakeSpans awake;
    awake_init(&awake);
    CellList voids;
    for (int y = world->height; y--;) {
        const BandScan scan = liquid->scans[(unsigned)y / TILE_ROWS];
        if (scan == SCAN_NONE) continue;
        const Span *spans = scan == SCAN_ALL ? &all : awake.spans;
        const int count = scan == SCAN_ALL ? 1 : find_awake(world, y, strip, &awake);
        if (!count) continue;
        const Row row = row_of(world, y);
        voids.count = 0;
        for (int i = 0; i < count; i++) {
            const int word = (int)((unsigned)spans[i].from / WORD_BITS);
            LiquidMask *mask = mask_at(liquid, word, y);
            LiquidTile *tile = tile_at(liquid, word, (int)((unsigned)y / TILE_ROWS));
            for (int x = word * WORD_BITS; x < spans[i].to;
                 x += WORD_BITS, mask += stride, tile++) {
                tile->stirred = true;
                if (tile->held) continue;
                prefetch_word(row, x);
                const WordFinds finds = mask_word(row, x, mask, tile);
                if (finds.foam) mark_cells(world, x, y, finds.foam, WORD_BITS, WAKE_MOTION);
                if ((finds.foam && fades_foam(world)) || finds.hanging ||
                    (may_burn && mask->pooled))
                    tend_word(world, x, y, finds.hanging && y > 0 ? &voids : NULL);
            }
        }
        if (voids.count) wet_voids(world, y, &voids);
    }
}
