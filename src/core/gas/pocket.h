// The state of trapped gas, shared by the files of this folder.
//
// Open air comes down from the top of the world, through any gap that is wide enough. Each other
// connected space that has a solid roof is a pocket. One that touches no open air is sealed.
#pragma once

#include "core/cell_bits.h"
#include "core/kernel.h"

enum {
    SPONGE_ROWS = 16, // of a tile, which is one word wide
    MAX_GAS_PRESSURE = 100 * ATMOSPHERE,
    MIN_GAS_PRESSURE = ATMOSPHERE / 100 - ATMOSPHERE,
    DEGREE = 256,
    WHOLE_SHARE = 1 << 20,
    LEAST_VOLUME = 8, // a smaller pocket is not compressed by liquid, pumped or breathed
    // To what presses on it, a pocket is at least this deep. A thinner one would be too stiff a
    // spring for one step a tick.
    LIQUID_CUSHION = 3,
    PISTON_CUSHION = 5,
    SEVERAL_POCKETS = -1,
};

// A bit for each of 64 cells of a row.
typedef struct {
    CellMask is;
    uint64_t warm;   // gas or solid that is not at the ambient temperature
    uint64_t sky;    // open air
    uint64_t pocket; // belongs to a pocket
    // Only while walls are strained: liquid that was reached from a pocket, and of that, what is
    // known to be shut in, and what is known to have a way out.
    uint64_t reached, pressed, open;
    int label; // the one pocket that has cells here, or SEVERAL_POCKETS; stale if none has
} GasWord;

// Words of a row, from `from` up to `to`.
typedef struct {
    int from, to;
} WordRange;

// Only a sealed pocket feels heat, so `warm` is kept up only in the rows of those, and next to
// them.
typedef struct {
    int sealed_pockets;
    bool warm_is_outdated;
    WordRange moved; // during an update: where gas now passes other cells
} GasRow;

typedef struct {
    int faces; // sides between a solid cell and another
    bool is_sponge;
} SpongeTile;

// What a save holds of a pocket. All zeros is ordinary air.
typedef struct {
    int pressure; // above that of the open air
    int vapour;   // the share of the gas that can condense
    int spent;    // the share of the oxygen that is used up
    int warmth;   // what its walls have added to its temperature
} GasState;

// What a new pocket gets from the old ones that it overlaps, each weighted by the overlap.
typedef struct {
    int64_t pressure, vapour, spent, warmth, temperature;
    int cells, sealed_cells;
} GasMixture;

// The bodies that touch a pocket, while piston.c works on them.
typedef struct {
    int count;
    int last, piston, pressed; // numbers of bodies
    int faces, friction;
    int64_t swept; // the room that they take in this tick, as an amount
} PocketBodies;

typedef struct {
    CellBits *words; // NULL in a free slot
    int word_count;
    int rim_count; // the first so many include all that touch anything
    Point first;   // the lowest of its cells, and then the leftmost
    int top;       // its highest row
    Point roofed;  // a cell under its roof
    bool sorted;   // its rim is
    bool retired;
    bool outdated;   // its words and measures are: see floor.h
    bool feels_heat; // it is counted in each GasRow
    bool disturbed;  // its state has changed, and its cells are yet to be woken
    GasState state;

    // Measured from its cells.
    int volume, vents, surface; // cells of gas, sides on open air, and cells over liquid
    int temperature;            // of its gas, from absolute zero; 0 unless it is sealed
    int wall_warmth;            // what `state.warmth` tends to

    // Gathered during a tick, in amounts.
    int64_t displaced, breathed, pumped;
    PocketBodies bodies;
    GasMixture mixture;
} Pocket;

// A side of a cell of a pocket, and the step from that cell into the solid beyond it.
typedef struct {
    int x, y, dx, dy;
    Pocket *pocket;
} PocketFace;

typedef struct {
    Pocket *pocket;
    int body;
} PocketContact;

typedef struct {
    Pocket *pocket;
} PocketEntry;

typedef struct Gas {
    int words, height; // of the masks, which have a row of open air above the world
    GasWord *mask;
    GasRow *rows;
    SpongeTile *tiles;
    int fine_faces; // of the tiles that have many
    bool faces_changed, has_sponge;
    int *labels; // in a word with several: the pocket of each pair of cells, as two never touch
    int *flood_places; // for each word, where it is in `flood`
    LIST(Pocket) pockets;
    LIST(bool) stale; // for each of them, during an update
    LIST(int) free_slots;
    LIST(int) active; // those that are not ordinary air
    int count, sealed_count, spent_count;

    Edges edges; // that the pockets were found with
    bool rescan; // the masks and pockets may not match the cells anywhere
    bool unsettled, changed, surged;
    bool warming;      // some pocket may be short of its wall_warmth
    int cells_pressed; // see gas.h

    // Working lists.
    LIST(CellBits) reshaped, refilled, floors;
    LIST(int) retired, fresh, venting;
    LIST(CellBits) flood, frontier, reached, walled;
    LIST(PocketEntry) straining;
    LIST(PocketFace) faces;
    LIST(PocketContact) contacts;
} Gas;

// Like LIST_ADD, but notes a failure in the world.
#define GAS_ADD(world, list, ...)                                                                  \
    (LIST_ADD(list, __VA_ARGS__) || ((world)->out_of_memory = true, false))

#define EACH_OF_WORDS(pocket, count, cells)                                                        \
    for (const CellBits *(cells) = (pocket)->words;                                                \
         (cells) && (cells) < (pocket)->words + (pocket)->count; (cells)++)
#define EACH_WORD(pocket, cells) EACH_OF_WORDS(pocket, word_count, cells)
#define EACH_RIM_WORD(pocket, cells) EACH_OF_WORDS(pocket, rim_count, cells)

// Words one above another lie together, as a flood climbs and as threads divide the world.
static inline ptrdiff_t word_index(const Gas *gas, int word, int y) {
    return (ptrdiff_t)word * gas->height + y;
}

static inline GasWord *gas_word(const Gas *gas, int word, int y) {
    return gas->mask + word_index(gas, word, y);
}

static inline WordRange range_including(WordRange range, int word) {
    if (range.from >= range.to) return (WordRange){word, word + 1};
    return (WordRange){min_int(range.from, word), max_int(range.to, word + 1)};
}

// Sets or clears the bits that say cells belong to a pocket.
static inline void set_labelled(Gas *gas, CellBits cells, bool labelled) {
    uint64_t *bits = &gas_word(gas, cells.word, cells.y)->pocket;
    *bits = labelled ? *bits | cells.bits : *bits & ~cells.bits;
}

static inline bool is_ordinary(GasState state) {
    return !(state.pressure | state.vapour | state.spent | state.warmth);
}

static inline bool is_sealed(const Pocket *pocket) {
    return pocket && !pocket->vents;
}

// Nothing reads such a pocket's words or measures without pocket_refresh.
static inline bool is_idle(const Pocket *pocket) {
    return pocket->vents && is_ordinary(pocket->state) && !pocket->disturbed;
}

static inline int64_t absolute_pressure(const Pocket *pocket) {
    return pocket->state.pressure + ATMOSPHERE;
}

// Kept above zero, as pressures are divided by it.
static inline int64_t whole_temperature(const Pocket *pocket) {
    return pocket->temperature ? max_int(pocket->temperature + pocket->state.warmth, DEGREE) : 0;
}

// NULL if memory ran out.
Gas *gas_new(const World *world);
void gas_free(Gas *gas);

static inline int *labels_of(const Gas *gas, int word, int y) {
    return gas->labels + word_index(gas, word, y) * (MASK_BITS / 2);
}

// Takes a cell that is in a pocket.
static inline Pocket *pocket_of(const Gas *gas, int x, int y) {
    const int word = (int)((unsigned)x / MASK_BITS), label = gas_word(gas, word, y)->label;
    return &gas->pockets.items[label == SEVERAL_POCKETS
                                   ? labels_of(gas, word, y)[(unsigned)x % MASK_BITS / 2]
                                   : label];
}

// Gives a pocket cells whose bits are set.
void pocket_label(Gas *gas, const Pocket *pocket, CellBits cells);

// NULL in the open air, in matter, and outside the world.
static inline Pocket *pocket_at(const World *world, int x, int y) {
    const Gas *gas = world->gas;
    x = wrap_x(world, x);
    if (!gas || !is_inside(world, x, y)) return NULL;
    return has_bit(gas_word(gas, x / MASK_BITS, y)->pocket, x) ? pocket_of(gas, x, y) : NULL;
}

// The pocket at a cell, or the one below `top` that a bubble there would rise to. Moves `y` to it.
Pocket *pocket_above(const World *world, int x, int *y, int top);
// Is a cell open air, or beyond an open edge?
static inline bool is_open_air(const World *world, int x, int y) {
    x = wrap_x(world, x);
    if (!is_inside(world, x, y)) return y >= world->height || world->edges == EDGES_OPEN;
    return has_bit(gas_word(world->gas, x / MASK_BITS, y)->sky, x);
}

// A number by which cells are put in order of place.
static inline int place_key(Point cell) {
    return cell.y * WORLD_MAX_SIDE + cell.x;
}

// Makes a pocket of the cells in gas->flood, whose bits are set. NULL if memory ran out.
Pocket *pocket_add(World *world);
// Gives it those cells in place of its own. False if memory ran out.
bool pocket_take_flood(World *world, Pocket *pocket);
void pocket_remove(World *world, Pocket *pocket);
int pocket_count_cells(const Pocket *pocket);
// These put words, or those of a pocket's rim, in order of place. They are otherwise in an order
// that a save would change.
void words_sort(CellBits *words, int count);
void pocket_sort(Pocket *pocket);
// Lists the active pockets, and counts the rest.
void pockets_list(World *world);
// Puts the numbers of some pockets in order of place.
void pockets_sort(const Gas *gas, int *slots, int count);

void pocket_set_pressure(World *world, Pocket *pocket, int64_t absolute);
// Its temperature has changed from `before`.
void pocket_follow_temperature(World *world, Pocket *pocket, int64_t before);
// Adds an amount of gas, or takes it away.
void pocket_add_gas(World *world, Pocket *pocket, int64_t amount);
// Takes an amount from its room, which counts as at least `cushion` cells.
void pocket_compress(World *world, Pocket *pocket, int64_t amount, int cushion);
