// Liquid that lies on something, as a network. Each upright run of one liquid is a column.
// Neighbouring columns share a face, which has a speed. The network is built afresh in each tick,
// and only the speeds are kept. Heights and volumes are in amounts: a cell is AMOUNT_FULL high.
#pragma once

#include "core/motion/motion.h"

enum {
    NO_INDEX = -1,
    WORD_BITS = 64,
    TILE_ROWS = 16,
    // How far above a surface air is looked for. It is less than a tile, so a change there wakes
    // it.
    MAX_COVER = 12,
    OPEN_SKY = 2 * WORLD_MAX_SIDE, // the row of a ceiling that is not there
    SLACK = AMOUNT_FULL / 32,      // a column with no more room than this is full
    FLOW_UNIT = 1 << 24,           // a face's speed of one cell a tick
    FLOW_MAX = FLOW_UNIT / SPEED_UNIT * SPEED_MAX,
};

enum { SALT_DIRECTION = 0x11d0, SALT_DRIP, SALT_SEDIMENT, SALT_SPRAY, SALT_FOAM };

// Indexes the two sides of a column, and the two ends of a face.
typedef enum { SIDE_LEFT, SIDE_RIGHT } Flank;

// A bit for each of 64 cells of a row. The others mean nothing without `pooled`.
typedef struct {
    uint64_t pooled;  // liquid that neither falls nor flies, or a grain that sinks through it
    uint64_t foreign; // is not of the same material as the cell below
    uint64_t pushed;  // liquid with sideways speed
    uint64_t mouth; // was running out of a hole in the last tick; set only while columns are found
} LiquidMask;

// A tile is one word wide and TILE_ROWS high.
typedef enum { TILE_ASLEEP, TILE_STIRRED, TILE_DRY, TILE_DUE } TileState;

// Columns that lie on each other, the heaviest first. With no cells, it is a dry place on a floor.
typedef struct {
    int16_t bottom, top; // rows: it has the first and not the second
    int16_t ceiling;     // the row that it cannot rise into
    int16_t air;         // cells that it can rise by
    bool hanging;        // over a hole, or in the mouth of a pipe
    bool vented;         // what is above it could come down
    bool under_gas;      // and there is no air to move the gas to
    int layer;           // its lowest column
    int next;            // the next stack up, at the same x
    int pressure;        // on its surface, as a height of water
    int stiffness;       // what that gains as the surface rises, in 256ths
} ColumnStack;

typedef struct {
    int16_t x, bottom, top;
    Kind kind;
    bool outlet; // not liquid but open space, where what arrives falls
    bool muddy;  // grains, or drops of another liquid, count as part of it
    bool vented; // air can reach it, so it may drain even if it is full
    bool rigid;  // full: its head is whatever keeps it so
    int stack;
    int above;    // the next column of its stack; of an outlet, the next of the same column
    int outlets;  // its first
    int under;    // of an outlet within a lighter liquid: the column that it drips into
    int faces[2]; // its first on each side
    int pool;     // leads to a column that stands for all that are joined to it

    int floor, volume, room;
    int load;            // what presses on it, as a height of its own liquid
    int pushed, impulse; // the amount that had sideways speed, and the sum of amount times speed

    int rank;   // its place in its pool
    int change; // of its volume, in this tick
    int source; // a column whose liquid it takes in
} Column;

// Between a left and a right column; or, if `down`, an upper and a lower one.
typedef struct {
    int ends[2];
    int next[2];         // the next face on the same side of each end
    int sill, lintel;    // the heights of the opening
    int16_t bottom, top; // the rows by which it is known in the next tick
    bool down;
    int speed;
    int area;    // the depth of the liquid that crosses it
    int flux;    // the amount that crosses in a tick
    int gain[2]; // the speed that inflow toward each side brings
    int yield;   // the share of a force that it answers to, in 65536ths
    int kick;    // the speed that pushed cells give it
} FlowFace;

// A face's speed, kept for the next tick. The face lies right of x, or under `bottom`.
typedef struct {
    int16_t x, bottom, top;
    int16_t density; // tells one layer from another, whatever the numbers of the materials
    int speed;
} Current;

// Columns of one liquid that are joined by faces, in order of x.
typedef struct {
    World *world;
    Column *all; // what indexes refer to
    FlowFace *all_faces;
    Column **columns;
    FlowFace **faces;
    int count, face_count;
    int friction;
    bool flowing; // it had momentum in this tick
    bool forward; // which end comes first, wherever one must: a coin for each tick
} Pool;

// A column, in the solve for pressure.
typedef struct {
    int64_t head;       // a guess, and in the end the answer; in 1024ths of an amount
    int64_t compliance; // the inflow that raises its head by one
    int64_t inflow;     // what it would take in beyond that, at the guessed heads
    int64_t total, change;
    int damped; // the share of its resistance that is not inertia, in 1024ths
    int links;  // the first of those to nodes that are eliminated later
    int slot;   // the link that leads here from the node being eliminated
} PressureNode;

typedef struct {
    int64_t conductance;
    int to, next;
} PressureLink;

typedef struct {
    int16_t x, y;
    int8_t dx, dy;
} GrainMove;

typedef struct Liquid {
    // The state. Each list is in order of x, and then of bottom.
    LIST(Current) currents, mouths;
    int *current_starts; // where each x begins in `currents`, from -1 on

    // A cache, kept up to date wherever the world is awake.
    int words, bands;  // the world's size in tiles
    LiquidMask *masks; // each word's rows together
    uint8_t *tiles;    // a TileState each

    // Work space for one tick.
    bool layered; // the world has more than one liquid
    LIST(int) waking;
    int *lowest, *cursors; // for each x: its first stack, and the last that was looked up
    LIST(ColumnStack) stacks;
    LIST(Column) columns;
    LIST(FlowFace) faces;
    LIST(Column *) in_order, by_pool;
    LIST(FlowFace *) faces_by_pool;
    LIST(Pool) pools;
    LIST(PressureNode) nodes;
    LIST(PressureLink) links;
    LIST(GrainMove) grain_moves;
} Liquid;

static inline LiquidMask *mask_at(const Liquid *liquid, int word, int y) {
    return liquid->masks + (ptrdiff_t)word * liquid->bands * TILE_ROWS + y;
}

// Liquid that neither falls nor flies.
static inline bool cell_is_pooled(const World *world, const uint8_t *cell) {
    return cell_phase(world, cell) == TRAIT_LIQUID && cell_vy(world, cell) >= VY_SINKING &&
           cell_vy(world, cell) <= VY_LIFTED;
}

static inline int side_step(Flank side) {
    return side == SIDE_RIGHT ? 1 : -1;
}

static inline int column_surface(const Column *column) {
    return column->floor + column->volume;
}

// The height to which its liquid would rise in an open tube, unless it is full.
static inline int column_head(const Column *column) {
    return column_surface(column) + column->load;
}

static inline bool column_is_full(const Column *column) {
    return column->room <= SLACK;
}

static inline bool column_can_give(const Column *column) {
    return column->volume && (column->vented || !column_is_full(column));
}

static inline ColumnStack *column_stack(const World *world, const Column *column) {
    return &world->liquid->stacks.items[column->stack];
}

// How deep a column's liquid stands in the opening of a face.
static inline int face_depth(const FlowFace *face, const Column *column) {
    if (face->down) return AMOUNT_FULL;
    return max_int(min_int(column_surface(column), face->lintel) - face->sill, 0);
}

static inline FlowFace *face_at(const Pool *pool, int index) {
    return index == NO_INDEX ? NULL : &pool->all_faces[index];
}

// Visits the faces on one side of a column.
#define EACH_FACE(pool, column, side, face)                                                        \
    for (FlowFace * (face) = face_at(pool, (column)->faces[side]); (face);                         \
         (face) = face_at(pool, (face)->next[!(side)]))

// The mean speed of a column's faces.
static inline int column_speed(const Pool *pool, const Column *column) {
    int64_t sum = 0;
    int count = 0;
    for (Flank side = SIDE_LEFT; side <= SIDE_RIGHT; side++)
        EACH_FACE(pool, column, side, face) sum += face->speed, count++;
    return (int)(count == 2 ? sum / 2 : count ? sum / count : 0);
}

// The stages of a tick, in order. Those that return false have run out of memory.

// Makes due the tiles with liquid that are near a stirred one, or joined to such. False if none
// are.
bool tiles_wake(World *world);
// Cuts the liquid of the due tiles into stacks and columns.
bool columns_find(World *world);
// Joins the columns to each other, to dry floors and to outlets.
bool faces_find(World *world);
bool pools_group(World *world);
void pool_step(Pool *pool);
// Moves whole cells, which leaves the columns out of date. It comes after every pool's step.
void pool_finish(const Pool *pool);
