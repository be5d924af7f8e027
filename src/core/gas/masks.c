#include "core/gas/masks.h"

#include "core/gas/sponge.h"
#include "core/pores.h"
#include "core/workers.h"

enum {
    // Open air goes down a gap only if it is wider than twice this. Under a narrower one a vessel
    // is still one pocket, which loses its gas no faster than the gap allows.
    SKY_MARGIN = 3,
    HALF_WORD = MASK_BITS / 2,
};

static inline bool row_is_marked(const Gas *gas, const Marks *marks, int y) {
    return gas->rescan || marks->rows[y] & (WAKE_MOTION | WAKE_HEAT);
}

static inline bool is_marked(const Gas *gas, const Marks *marks, int word, int y) {
    const uint8_t *runs = marks_at(marks, word * MASK_BITS, y);
    return gas->rescan || (runs[0] | runs[MARK_COLUMN]) & (WAKE_MOTION | WAKE_HEAT);
}

// Returns the cells that are warm, or were.
static uint64_t read_warm(World *world, int word, int y) {
    GasWord *bits = gas_word(world->gas, word, y);
    const uint64_t old = bits->warm;
    bits->warm =
        world->kernel->mask_warm(world, word * MASK_BITS, y) & (bits->is.gas | bits->is.solid);
    return bits->warm | old;
}

void masks_follow_heat(World *world, Pocket *pocket, bool follows) {
    if (pocket->feels_heat == follows) return;
    pocket->feels_heat = follows;
    for (int y = max_int(pocket->first.y - 1, 0); y <= pocket->top + 1; y++) {
        GasRow *row = &world->gas->rows[y];
        row->sealed_pockets += follows ? 1 : -1;
        for (int word = 0; row->warm_is_outdated && word < world->gas->words; word++)
            read_warm(world, word, y);
        row->warm_is_outdated = false;
    }
}

typedef struct {
    int y, word, faces;
    uint64_t moved, outline, contents;
} WordChange;

static void list_change(World *world, const void *argument) {
    const WordChange *change = argument;
    Gas *gas = world->gas;
    const int y = change->y, word = change->word;
    if (change->moved) gas->rows[y].moved = range_including(gas->rows[y].moved, word);
    if (change->faces) sponge_add_faces(world, word, y, change->faces);
    if (change->outline) (void)GAS_ADD(world, gas->reshaped, (CellBits){y, word, change->outline});
    if (change->contents)
        (void)GAS_ADD(world, gas->refilled, (CellBits){y, word, change->contents});
}

static inline void compare_word(World *world, int word, int y, CellMask new, bool feels_heat) {
    GasWord *bits = gas_word(world->gas, word, y);
    const uint64_t moved = new.porous ^ bits->is.porous;
    const uint64_t outline = moved | (new.solid ^ bits->is.solid);
    uint64_t contents = (new.gas ^ bits->is.gas) & bits->pocket & ~outline;
    const int faces =
        new.solid == bits->is.solid ? 0 : sponge_faces_gained(world, word, y, new.solid);
    bits->is = new;
    if (feels_heat) contents |= read_warm(world, word, y);
    if (!(outline | contents)) return;
    const WordChange change = {y, word, faces, moved, outline, contents};
    CHANGE_SHARED(world, list_change, change);
}

static inline void read_words(World *world, int y, int from, int to) {
    CellMask masks[WIDEST_STRIP / MASK_BITS];
    world->kernel->mask_cells(world, y, (Span){from * MASK_BITS, to * MASK_BITS}, masks);
    // Among pores, liquid holds no gas back.
    for (int i = 0; world_seeps(world) && i < to - from; i++)
        if (leaks_at(world, (from + i) * MASK_BITS, y)) masks[i].porous = ~masks[i].solid;
    CellMask *last = &masks[to - from - 1];
    const uint64_t inside = inside_bits(world, to - 1);
    *last = (CellMask){last->porous & inside, last->gas & inside, last->solid & inside};
    const bool feels_heat = world->gas->rows[y].sealed_pockets;
    for (int word = from; word < to; word++)
        compare_word(world, word, y, masks[word - from], feels_heat);
}

static void read_strip(World *world, Strip strip, void *context) {
    (void)context;
    const Marks *marks = &world->marks;
    const Gas *gas = world->gas;
    const int end = strip.span.to / MASK_BITS;
    for (int y = world->height - 1; y >= 0; y--) {
        if (!row_is_marked(gas, marks, y)) continue;
        for (int from = strip.span.from / MASK_BITS, to; from < end; from = to + 1) {
            for (to = from; to < end && is_marked(gas, marks, to, y);) to++;
            if (from < to) read_words(world, y, from, to);
        }
    }
}

// The cells that open air could come down to. Beyond the world's sides, all are.
static uint64_t below_sky(const World *world, int word, int y) {
    const Gas *gas = world->gas;
    if (word < 0 || word >= gas->words) return UINT64_MAX;
    return (gas_word(gas, word, y + 1)->sky & gas_word(gas, word, y)->is.porous) |
           ~inside_bits(world, word);
}

// Drops the narrow runs of bits. Only the middle half of the result is sound.
static uint64_t wide_runs(uint64_t bits) {
    for (int i = 0; i < SKY_MARGIN; i++) bits &= bits << 1 & bits >> 1;
    for (int i = 0; i < SKY_MARGIN; i++) bits |= bits << 1 | bits >> 1;
    return bits >> HALF_WORD / 2 & UINT32_MAX;
}

static uint64_t find_sky(const World *world, int word, int y) {
    enum { SHIFT = HALF_WORD / 2 };
    if (is_sponge(world->gas, word, y)) return gas_word(world->gas, word, y)->is.porous;
    const uint64_t bits = below_sky(world, word, y);
    if (bits == 0 || bits == UINT64_MAX) return bits & inside_bits(world, word);
    const uint64_t low = bits << SHIFT | below_sky(world, word - 1, y) >> (MASK_BITS - SHIFT);
    const uint64_t high = bits >> SHIFT | below_sky(world, word + 1, y) << (MASK_BITS - SHIFT);
    return (wide_runs(low) | wide_runs(high) << HALF_WORD) & inside_bits(world, word);
}

// Returns the words in which the open air has changed.
static WordRange update_sky(World *world, int y, WordRange range) {
    Gas *gas = world->gas;
    WordRange changed = {0};
    for (int word = max_int(range.from - 1, 0); word < min_int(range.to + 1, gas->words); word++) {
        GasWord *bits = gas_word(gas, word, y);
        const uint64_t difference = bits->sky ^ find_sky(world, word, y);
        if (!difference) continue;
        bits->sky ^= difference;
        changed = range_including(changed, word);
        (void)GAS_ADD(world, gas->reshaped, (CellBits){y, word, difference});
    }
    return changed;
}

void masks_update(World *world) {
    Gas *gas = world->gas;
    pores_update(world, gas->rescan);
    gas->reshaped.count = gas->refilled.count = 0;
    int y = world->height - 1;
    while (y >= 0 && !row_is_marked(gas, &world->marks, y)) y--;
    if (y >= 0) strips_at_once(world, read_strip, NULL);
    if (sponges_update(world)) y = world->height - 1;
    for (WordRange range = {0}; y >= 0; y--) {
        GasRow *row = &gas->rows[y];
        if (row_is_marked(gas, &world->marks, y)) row->warm_is_outdated = !row->sealed_pockets;
        if (row->moved.to)
            range = range_including(range_including(range, row->moved.from), row->moved.to - 1);
        row->moved = (WordRange){0};
        if (gas->rescan) range = (WordRange){0, gas->words};
        if (range.from < range.to) range = update_sky(world, y, range);
    }
}
