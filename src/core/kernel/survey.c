// Brings levelling's bit planes up to date wherever the world is awake.
#include "core/kernel/row.h"
#include "core/level/level.h"

// The lanes of one vector within a word of bits.
static inline void put_bits(uint64_t *word, int x, uint64_t lanes) {
    memcpy((uint8_t *)word + x % WORD_BITS / 8, &lanes, LANES / 8);
}

static inline uint64_t get_bits(const uint64_t *word, int x) {
    uint64_t lanes = 0;
    memcpy(&lanes, (const uint8_t *)word + x % WORD_BITS / 8, LANES / 8);
    return lanes;
}

// All of each group of 16 cells in which several are falling and nothing is solid. Liquid in such
// a downpour is a thicket of tiny bodies, which are not worth the finding.
static inline uint64_t downpour(uint64_t falling, uint64_t solid) {
    enum { GROUP = 16 };
    uint64_t groups = 0;
    for (int first = 0; falling && first < LANES; first += GROUP) {
        const uint64_t group = (uint64_t)UINT16_MAX << first;
        uint64_t others = falling & group;
        others &= others - 1;
        if (others & (others - 1) && !(solid & group)) groups |= group;
    }
    return groups;
}

static bool survey_span(Row row, uint64_t *row_bits, Span span) {
    uint64_t seeds = 0;
    for (unsigned x = span.from; x < (unsigned)span.to; x += LANES) {
        uint64_t *bits = row_bits + x / WORD_BITS * BITS_COUNT;
        prefetch_lanes(row, x);
        const Bytes traits = lanes_at(row, PLANE_TRAITS, x, 0);
        const Speeds vy = (Speeds)lanes_at(row, PLANE_VY, x, 0);
        const Mask calm = lanes_at(row, PLANE_VX, x, 0) == 0,
                   sinking = is_loose(traits) & (vy == VY_SINKING);
        const Mask liquid = calm & in_phase(traits, TRAIT_LIQUID) & ((Bytes)vy <= VY_LIFTED);
        uint64_t pool = lane_bits(liquid | (calm & sinking));
        if (pool)
            pool &= ~downpour(lane_bits(calm & (vy < VY_SINKING)),
                              lane_bits(in_phase(traits, TRAIT_SOLID)));
        const uint64_t vented = get_bits(bits + BITS_VENTED, x) & pool;
        put_bits(bits + BITS_POOL, x, pool);
        put_bits(bits + BITS_VENTED, x, vented);
        if (!pool) continue;

        const Bytes kind = lanes_at(row, PLANE_KIND, x, 0), above = lanes_at(row, PLANE_KIND, x, 1);
        const Bytes left = lanes_at(row, PLANE_KIND, x - 1, 0);
        const Mask part_full = lanes_at(row, PLANE_AMOUNT_HIGH, x, 0) != AMOUNT_FULL >> 8;
        const Mask top = liquid & ((above < kind) | (part_full & (above != kind)));
        const Mask seam =
            (left != kind) & ~sinking & ((Speeds)lanes_at(row, PLANE_VY, x - 1, 0) != VY_SINKING);
        const Mask exposed = (left < kind) | (lanes_at(row, PLANE_KIND, x + 1, 0) < kind) |
                             (lanes_at(row, PLANE_KIND, x, -1) < kind);
        const uint64_t seed = (lane_bits(top | (liquid & exposed)) & pool) | vented;
        put_bits(bits + BITS_SEAM, x, lane_bits(seam));
        put_bits(bits + BITS_TOP, x, lane_bits(top));
        put_bits(bits + BITS_SEED, x, seed);
        seeds |= seed;
    }
    return seeds;
}

void IN_KERNEL(survey)(World *world) {
    Levelling *levelling = world->levelling;
    for (int y = 0; y < world->height; y++) {
        Span spans[MAX_SPANS];
        const int count = awake_vectors(world, y, spans);
        for (int i = 0; i < count; i++)
            levelling->seeded[y] |=
                survey_span(row_of(world, y), bits_at(levelling, 0, y), spans[i]);
    }
}
