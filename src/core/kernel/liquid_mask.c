// Brings levelling's bit planes up to date wherever the world is awake.
#include "core/kernel/row.h"
#include "core/level/level.h"

// The lanes of one vector within a word of bits.
static inline void put_bits(uint64_t *word, unsigned x, uint64_t lanes) {
    memcpy((uint8_t *)word + x % WORD_BITS / 8, &lanes, LANES / 8);
}

// All of each group of 16 cells in which several are falling and nothing is solid. Liquid in such
// rain is many tiny bodies, which are not worth levelling.
static inline uint64_t rain_groups(uint64_t falling, Bytes traits) {
    enum { GROUP = 16 };
    if (!falling) return 0;
    const uint64_t solid = lane_bits(in_phase(traits, TRAIT_SOLID));
    uint64_t groups = 0;
    for (int first = 0; first < LANES; first += GROUP) {
        const uint64_t group = (uint64_t)UINT16_MAX << first;
        uint64_t others = falling & group;
        others &= others - 1;
        if (others & (others - 1) && !(solid & group)) groups |= group;
    }
    return groups;
}

static void mask_span(Row row, Span span) {
    const Levelling *levelling = row.world->levelling;
    LiquidMask *words = bits_at(levelling, 0, row.y);
    uint8_t *tiles = levelling->tiles + row.y / TILE_ROWS * levelling->words;
    for (int x = span.from; x < span.to; x += LANES) {
        const unsigned word = (unsigned)x / WORD_BITS;
        LiquidMask *bits = words + word;
        prefetch_lanes(row, x);
        const Bytes traits = lanes_at(row, PLANE_TRAITS, x, 0);
        const Speeds vy = (Speeds)lanes_at(row, PLANE_VY, x, 0);
        const Mask calm = is_loose(traits) & (lanes_at(row, PLANE_VX, x, 0) == 0);
        const Mask liquid = in_phase(traits, TRAIT_LIQUID) & ((Bytes)vy <= VY_LIFTED),
                   sinking = vy == VY_SINKING;
        uint64_t pool = lane_bits(calm & (liquid | sinking));
        if (pool) {
            const Mask falling =
                calm & ((vy < VY_SINKING) | is_open(lanes_at(row, PLANE_TRAITS, x, -1)));
            pool &= ~rain_groups(lane_bits(falling), traits);
        }
        put_bits(&bits->pool, x, pool);
        if (!pool) continue;

        const Bytes kind = lanes_at(row, PLANE_KIND, x, 0), above = lanes_at(row, PLANE_KIND, x, 1);
        const Mask full = lanes_at(row, PLANE_AMOUNT_HIGH, x, 0) == AMOUNT_FULL >> 8;
        const Mask joined = (lanes_at(row, PLANE_KIND, x - 1, 0) == kind) | sinking |
                            ((Speeds)lanes_at(row, PLANE_VY, x - 1, 0) == VY_SINKING);
        put_bits(&bits->seam, x, ~lane_bits(joined));
        put_bits(&bits->top, x,
                 lane_bits(liquid) & ~lane_bits((kind == above) | (full & (kind <= above))));
        tiles[word] = TILE_STIRRED;
    }
}

void IN_KERNEL(mask_liquid)(World *world) {
    for (int y = 0; y < world->height; y++) {
        Span spans[MAX_SPANS];
        const int count = awake_vectors(world, y, spans);
        for (int i = 0; i < count; i++) mask_span(row_of(world, y), spans[i]);
    }
}
