#include "core/kernel/near.h"

enum { MARGIN = SET_BITS / 2, FURTHEST = 2 };

// The same as a CellSet, with MARGIN more cells on each side, and then a word of zeros.
typedef struct {
    uint64_t words[SET_WORDS + 2];
} WideSet;

// The halo does not show what lies across a wrapped edge.
static void mend_edges(const World *world, int y, Span span, const KindList *kinds, WideSet *set) {
    for (int i = -FURTHEST; i < FURTHEST; i++) {
        const int x = i < 0 ? i : world->width + i, bit = x - span.from + MARGIN;
        if (bit < 0 || x >= span.to + MARGIN) continue;
        const uint64_t found = memchr(kinds->of, kind_at(world, x, y), kinds->count) != NULL;
        uint64_t *word = &set->words[bit / SET_BITS];
        *word = (*word & ~(1ULL << bit % SET_BITS)) | found << bit % SET_BITS;
    }
}

// Two kinds at a time, as there are seldom more.
static inline void find_kinds(const World *world, int y, Span span, const KindList *kinds,
                              WideSet *restrict set) {
    const Kind *row = plane_row(world, PLANE_KIND, y) + span.from - MARGIN;
    *set = (WideSet){0};
    for (int i = 0; i < kinds->count; i += 2) {
        const Kind one = kinds->of[i], other = kinds->of[min_int(i + 1, kinds->count - 1)];
        for (int word = 0; word <= words_in(span); word++) EACH_VECTOR(lane) {
                const Bytes cells = load(row + word * SET_BITS + lane);
                set->words[word] |= lane_bits((cells == one) | (cells == other)) << lane;
            }
    }
    if (world->edges == EDGES_WRAP) mend_edges(world, y, span, kinds, set);
}

// The cells that are in or beside any of three rows.
static inline void widen(const WideSet rows[3], int words, WideSet *restrict set) {
    uint64_t left = 0, here = rows[0].words[0] | rows[1].words[0] | rows[2].words[0];
    for (int word = 0; word <= words; word++) {
        const uint64_t right =
            rows[0].words[word + 1] | rows[1].words[word + 1] | rows[2].words[word + 1];
        set->words[word] =
            here | here << 1 | here >> 1 | left >> (SET_BITS - 1) | right << (SET_BITS - 1);
        left = here;
        here = right;
    }
}

static inline bool keep_in(const WideSet *set, int words, CellSet *restrict cells) {
    uint64_t left = 0;
    for (int word = 0; word < words; word++)
        left |= cells->words[word] &= set->words[word] >> MARGIN | set->words[word + 1] << MARGIN;
    return left;
}

static bool keep_near_rows(const World *world, int y, Span span, const KindList *kinds,
                           WideSet rows[3], CellSet *cells) {
    if (!kinds->count) return false;
    WideSet near;
    for (int i = 0; i < 3; i++) find_kinds(world, y - 1 + i, span, kinds, &rows[i]);
    widen(rows, words_in(span), &near);
    return keep_in(&near, words_in(span), cells);
}

bool IN_KERNEL(keep_near)(const World *world, int y, Span span, const KindList *kinds,
                          CellSet *cells) {
    WideSet rows[3];
    return keep_near_rows(world, y, span, kinds, rows, cells);
}

bool IN_KERNEL(keep_near_fuel)(const World *world, int y, Span span, const KindList *fuels,
                               const KindList *airy, bool is_gas, CellSet *cells) {
    const int words = words_in(span);
    WideSet fuel[3], air[2 * FURTHEST + 1], breathing[3], near;
    if (!keep_near_rows(world, y, span, fuels, fuel, cells)) return false;
    for (int i = 0; i <= 2 * FURTHEST; i++)
        find_kinds(world, y - FURTHEST + i, span, airy, &air[i]);
    for (int i = 0; i < 3; i++) {
        widen(air + i, words, &breathing[i]);
        for (int word = 0; word <= words; word++) fuel[i].words[word] &= breathing[i].words[word];
    }
    widen(fuel, words, &near);
    for (int word = 0; is_gas && word <= words; word++)
        near.words[word] |= breathing[1].words[word];
    return keep_in(&near, words, cells);
}
