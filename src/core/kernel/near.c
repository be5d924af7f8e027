#include "core/kernel/near.h"

// The halo does not show what lies across a wrapped edge.
static void mend_edges(const World *world, int y, Span span, const KindList *kinds, WideSet *set) {
    for (int i = -FURTHEST; i < FURTHEST; i++) {
        const int x = i < 0 ? i : world->width + i, bit = x - span.from + NEAR_MARGIN;
        if (bit < 0 || x >= span.to + NEAR_MARGIN) continue;
        const uint64_t found = memchr(kinds->of, kind_at(world, x, y), kinds->count) != NULL;
        uint64_t *word = &set->words[bit / SET_BITS];
        *word = (*word & ~(1ULL << bit % SET_BITS)) | found << bit % SET_BITS;
    }
}

// Two kinds at a time, as there are seldom more.
static inline void find_kinds(const World *world, int y, Span span, const KindList *kinds,
                              WideSet *restrict set) {
    const Kind *row = plane_row(world, PLANE_KIND, y) + span.from - NEAR_MARGIN;
    const int words = words_in(span);
    if (!kinds->count) *set = (WideSet){0};
    set->words[words + 1] = 0;
    for (int i = 0; i < kinds->count; i += 2) {
        const Bytes one = all_bytes(kinds->of[i]);
        const Bytes other = all_bytes(kinds->of[min_int(i + 1, kinds->count - 1)]);
        for (int word = 0; word <= words; word++) {
            uint64_t found = i ? set->words[word] : 0;
            EACH_VECTOR(lane) {
                const Bytes cells = load(row + word * SET_BITS + lane);
                found |= lane_bits((cells == one) | (cells == other)) << lane;
            }
            set->words[word] = found;
        }
    }
    if (world->edges == EDGES_WRAP) mend_edges(world, y, span, kinds, set);
}

// The cells that are in or beside any of three rows, over so many words and the margins.
static inline void widen(const uint64_t *low, const uint64_t *middle, const uint64_t *high,
                         int words, WideSet *restrict set) {
    uint64_t left = 0, here = low[0] | middle[0] | high[0];
    for (int word = 0; word <= words; word++) {
        const uint64_t right = low[word + 1] | middle[word + 1] | high[word + 1];
        set->words[word] =
            here | here << 1 | here >> 1 | left >> (SET_BITS - 1) | right << (SET_BITS - 1);
        left = here;
        here = right;
    }
}

static inline bool keep_in(const WideSet *set, int words, CellSet *restrict cells) {
    uint64_t left = 0;
    for (int word = 0; word < words; word++)
        left |= cells->words[word] &= set->words[word] >> NEAR_MARGIN | set->words[word + 1]
                                                                            << NEAR_MARGIN;
    return left;
}

bool IN_KERNEL(keep_near)(const World *world, int y, Span span, const KindList *kinds,
                          CellSet *cells) {
    WideSet rows[3], near;
    for (int i = 0; i < 3; i++) find_kinds(world, y - 1 + i, span, kinds, &rows[i]);
    widen(rows[0].words, rows[1].words, rows[2].words, words_in(span), &near);
    return keep_in(&near, words_in(span), cells);
}

static inline unsigned slot(int y) {
    return (unsigned)y % FUEL_ROWS;
}

void IN_KERNEL(read_fuel)(const World *world, int y, const RulePlans *plans, FuelRows *rows) {
    for (int row = max_int(rows->read + 1, y - FURTHEST); row <= y + FURTHEST; row++) {
        find_kinds(world, row, rows->span, &plans->fuels, &rows->fuel[slot(row)]);
        find_kinds(world, row, rows->span, &plans->airy, &rows->airy[slot(row)]);
    }
    rows->read = y + FURTHEST;
}

static inline void widen_at(const WideSet *rows, int y, int first, int words, WideSet *set) {
    widen(rows[slot(y - 1)].words + first, rows[slot(y)].words + first,
          rows[slot(y + 1)].words + first, words, set);
}

bool IN_KERNEL(keep_near_fuel)(const FuelRows *rows, int y, Span span, bool is_gas,
                               CellSet *cells) {
    const int first = words_in((Span){rows->span.from, span.from}), words = words_in(span);
    WideSet near, breathing, open_fuel[3];
    widen_at(rows->fuel, y, first, words, &near);
    if (!keep_in(&near, words, cells)) return false;
    for (int i = 0; i < 3; i++) {
        const uint64_t *fuel = rows->fuel[slot(y - 1 + i)].words + first;
        widen_at(rows->airy, y - 1 + i, first, words, &open_fuel[i]);
        if (i == 1) breathing = open_fuel[i];
        for (int word = 0; word <= words; word++) open_fuel[i].words[word] &= fuel[word];
        open_fuel[i].words[words + 1] = 0;
    }
    widen(open_fuel[0].words, open_fuel[1].words, open_fuel[2].words, words, &near);
    for (int word = 0; is_gas && word <= words; word++) near.words[word] |= breathing.words[word];
    return keep_in(&near, words, cells);
}
