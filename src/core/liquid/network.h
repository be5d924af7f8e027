// Liquid that lies on something, as a network. Each upright run of one liquid is a column, and
// neighbouring columns share a face, which has a speed. The network is built afresh in each tick:
// only the speeds are kept. Heights and volumes are in amounts, so a cell is AMOUNT_FULL high.
#pragma once

#include "core/arena.h"
#include "core/motion/motion.h"
#include "core/pores.h"
#include "core/strips.h"
#include "core/thread_pool.h"

enum {
    WORD_BITS = PORE_TILE_WIDTH,
    TILE_ROWS = PORE_TILE_ROWS,
    MAX_COVER =
        12, // how far above a surface air is sought; under a tile, so a change there wakes it
    OPEN_SKY = 2 * WORLD_MAX_SIDE, // the row of a ceiling that is not there
    SLACK = AMOUNT_FULL / 32,      // a column with no more room than this is full
    FLOW_UNIT = 1 << 24,           // a face's speed of one cell a tick
    FLOW_MAX = FLOW_UNIT / SPEED_UNIT * SPEED_MAX,
    SHARE_ONE = 1 << 16, // all, as a share
};

enum { SALT_DIRECTION = 0x11d0, SALT_DRIP, SALT_SEDIMENT, SALT_SPRAY, SALT_FOAM };

// Indexes the two sides of a column, and the two ends of a face.
typedef enum { SIDE_LEFT, SIDE_RIGHT } Flank;

// For code that runs for every column: each side gets a copy of its own, with no calls in it.
#define ALWAYS_INLINE __attribute__((always_inline))
#define INLINE_CALLS __attribute__((flatten))

typedef struct Column Column;
typedef struct FlowFace FlowFace;
typedef struct NetworkPart NetworkPart;

// Columns that lie on each other, the heaviest first. With no cells, it is a dry place on a floor.
typedef struct ColumnStack {
    Column *layer;            // its lowest
    FlowFace *mouth;          // the face under it
    struct ColumnStack *next; // the next stack up, at the same x
    int16_t x, bottom, top;   // of its rows, it has the first and not the second
    int16_t ceiling;          // the row that it cannot rise into
    int16_t air;              // cells that it can rise by
    int16_t gas;              // the row of the gas that presses on it
    bool hanging;             // over a hole, or in the mouth of a pipe
    bool vented;              // what is above it could come down
    bool under_gas;           // and there is no air to move the gas to
    bool muddy;               // grains, or drops of another liquid, count as part of it
    int pressure;             // on its surface, as a height of water
    int stiffness;            // what that gains as the surface rises, in 256ths
} ColumnStack;

// Between two columns in the solve for pressure. It belongs to the one that is eliminated first.
typedef struct PressureLink {
    int64_t conductance;
    int64_t share; // of its owner's total, once that is eliminated
    Column *to;
    struct PressureLink *next;
} PressureLink;

// A column's part in that solve.
typedef struct {
    int64_t head;       // a guess, and in the end the answer
    int64_t compliance; // the inflow that raises its head by one
    union {
        int64_t inflow; // what it would take in beyond that, at the guessed heads
        int64_t change; // of the guess, once it is eliminated
    };
    PressureLink *links;
    int rank;   // its place in the order of elimination
    int damped; // the share of its resistance that is not inertia, in 1024ths
} PressureNode;

struct Column {
    ColumnStack *stack;
    Column *above;      // in its stack; of an outlet, the next outlet of the same column
    Column *outlets;    // its first
    Column *under;      // of an outlet within a lighter liquid: the column that it drips into
    FlowFace *faces[2]; // its first on each side
    Column *joined;     // leads to the column that stands for its pool; NULL for that one
    struct Pool *pool;
    Column *along[2];   // its neighbours in its pool's list
    Column *next_alike; // in its pool: the next that is full; later, that gives or takes as it does
    const Column *source; // where the liquid that it takes in comes from

    int16_t x, bottom, top;
    Kind kind;
    bool outlet;  // not liquid but open space, where what arrives falls
    bool vented;  // air can reach it, so it may drain even if it is full
    bool paired;  // its one face on the left has been found
    bool rigid;   // full, so that its head is whatever keeps it so
    bool crosses; // it stands, or once stood, for a pool that may lie in more than one strip
    bool linked;  // through a sponge: see links.c
    int floor, volume, room;
    int head;            // how high it would rise in an open tube, unless it is full
    int pushed, impulse; // the amount that had sideways speed; the sum of amount times speed
    int discharge[2];    // the amount that its own depth carries rightward, on each side
    int speed;           // the mean over its depth, in 256ths of a cell a tick, once it flows
    int change;          // of its volume, in this tick
    PressureNode node;
};

// Between a left and a right column; or, if `down`, an upper and a lower one.
struct FlowFace {
    Column *ends[2];
    FlowFace *next[2]; // the next face of each end, on the same side of it
    FlowFace *next_in_pool;
    int sill, lintel; // the heights of the opening
    int depths[2];    // of each end's liquid in the opening
    int16_t bottom;   // its lowest row
    bool down;
    int speed;
    int area;    // the depth of the liquid that crosses it
    int flux;    // the amount that crosses in a tick
    int gain[2]; // the speed that inflow toward each side brings
    int yield;   // the share of a force that it answers to
    int kick;    // what it gains in this tick, besides by pressure
    PressureLink link;
};

// Columns of one liquid that are joined by faces.
typedef struct Pool {
    World *world; // that of its part, once it has its turn
    NetworkPart *part;
    struct Pool *next;
    Column *ends[2]; // of its list, which runs from left to right
    Column *rigid;   // the first that is full
    FlowFace *faces, **last_face;
    int count, friction;
    Flank lead;     // the way that its list is taken, wherever it matters: a coin for each tick
    bool has_mouth; // a face that leads down
    bool flowing;   // it had momentum in this tick
    int open_head;  // see pool_lowest_open_head; set only with faces and trapped gas
    int mean_head;  // of the columns that are not full
} Pool;

// A face's speed, kept for the next tick. The face lies right of x; or, of a mouth, under `bottom`.
typedef struct {
    int16_t x, bottom, top;
    int16_t density; // tells one layer from another, whatever the numbers of the materials
    int speed;
} Current;

typedef LIST(Current) Currents;

// A bit for each of 64 cells of a row. The others mean nothing without `pooled`.
typedef struct {
    uint64_t pooled;  // liquid that neither falls nor flies, or a grain that sinks through it
    uint64_t foreign; // not of the same material as the cell below
    uint64_t pushed;  // has sideways speed
    uint64_t mouth;   // ran out of a hole in the last tick; set only while columns are found
} LiquidMask;

// One word wide and TILE_ROWS high.
typedef struct {
    uint64_t passed_lanes;  // that have no columns in this turn
    uint64_t falling_lanes; // where any loose cell has air under it
    uint16_t falling;       // how many have
    bool burning;           // some of its liquid is alight
    bool slick;             // its liquid is a thin sheet on fire
    bool held;              // its liquid seeps, and this is not its turn
    bool flowing;           // it has a current
    bool stirred;           // something in it is awake
    bool seen, due;         // it has been looked at; and it has liquid
} LiquidTile;

// Which masks of a band of tiles are to be made.
typedef enum { SCAN_AWAKE, SCAN_ALL, SCAN_NONE } BandScan;

typedef struct {
    int16_t x, y;
    int8_t dx, dy;
} GrainMove;

typedef struct {
    FlowFace *face;
} FaceEntry;

typedef enum { RUN_STARTS, RUN_STARTS_HANGING, RUN_VISIT, RUN_ENDS, RUN_ENDS_MUDDY } RunEventKind;

// What a run of pooled cells does in a row.
typedef struct {
    int16_t y;
    int16_t kind; // a RunEventKind
} RunEvent;

typedef struct {
    const ColumnStack *stack;
} StackEntry;

// Each strip of the world builds a part of the network, and steps the pools that lie wholly in it.
// A last part has the faces at the seams, and the pools that cross them.
struct NetworkPart {
    char padding[CACHE_LINES];
    World *world; // of the task that works on it
    bool crosses; // it is that last part
    bool moved;   // some of its liquid has, or may in the next tick
    int columns;  // of its pools
    Arena arena;
    RunEvent *events;          // for each lane of one word
    LIST(FaceEntry) fronts;    // faces that lead to an empty column
    LIST(FaceEntry) faces;     // all in its strip, in order of x
    LIST(StackEntry) crossing; // those with a column of the last part's pools
    Currents currents, mouths; // of those faces
    Pool *pools;
    LIST(GrainMove) grain_moves;
};

typedef struct Liquid {
    // The state. Each list is in order of x, and then of bottom.
    Currents currents, mouths;
    int *current_starts; // where each x begins in `currents`, from -1 on

    // A cache, kept up to date wherever the world is awake.
    int words, bands;    // the world's size in tiles
    LiquidMask *masks;   // each word's rows together
    bool *plain;         // for each tile: no run starts, ends or changes above its first row
    uint8_t *waits;      // for each tile: see turns.c
    int waiting;         // how many do
    uint32_t turns_owed; // a bit for each that a vast sponge must have before it may sleep

    // For one tick.
    bool stalled;                // see stall.h
    unsigned levelled;           // the sets of slices that have a turn, if only some do
    bool layered;                // the world has more than one liquid
    Kind burning[MAX_KINDS + 1]; // those of its liquids that are alight
    int burning_count;
    LiquidTile *tiles;
    BandScan *scans;
    LIST(Point) waking;
    ColumnStack **lowest, **cursors; // for each x: its first stack, and the last that was looked up
    int *current_cursors;            // for each x from -1 on: where the last face found its current
    LIST(Point) plugs;               // see plugs_set

    // See parts.c.
    int small_turns; // in a row, whose network was not worth sharing
    int strips;
    NetworkPart parts[];
} Liquid;

// Visits the faces on one side of a column, the columns of a pool toward one side, or its faces.
#define EACH_FACE(column, side, face)                                                              \
    for (FlowFace * (face) = (column)->faces[side]; (face); (face) = (face)->next[!(side)])
#define EACH_COLUMN(pool, side, column)                                                            \
    for (Column * (column) = (pool)->ends[!(side)]; (column); (column) = (column)->along[side])
#define EACH_POOL_FACE(pool, face)                                                                 \
    for (FlowFace * (face) = (pool)->faces; (face); (face) = (face)->next_in_pool)

#define EACH_PART(liquid, part)                                                                    \
    for (NetworkPart * (part) = (liquid)->parts; (part) <= seam_part(liquid); (part)++)

static inline NetworkPart *seam_part(Liquid *liquid) {
    return &liquid->parts[liquid->strips];
}

// The spare rows keep the words of one row from competing for the same place in the cache.
static inline ptrdiff_t masks_per_word(const Liquid *liquid) {
    return (ptrdiff_t)liquid->bands * TILE_ROWS + 6;
}

// Room for an end, a start and a visit in each row, and an odd number of cache lines.
static inline ptrdiff_t events_per_lane(const World *world) {
    return round_up(3 * world->height, 32) + 16;
}

static inline LiquidMask *mask_at(const Liquid *liquid, int word, int y) {
    return liquid->masks + word * masks_per_word(liquid) + y;
}

static inline LiquidTile *tile_at(const Liquid *liquid, int word, int band) {
    return liquid->tiles + (ptrdiff_t)band * liquid->words + word;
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

static inline bool column_is_full(const Column *column) {
    return column->room <= SLACK;
}

static inline bool column_can_give(const Column *column) {
    return column->volume && (column->vented || !column_is_full(column));
}

// Is there room for air between it and the top of an opening?
static inline bool column_leaves_gap(const Column *column, int lintel) {
    return !column_is_full(column) && column_surface(column) + SLACK < lintel;
}

// The row above the highest that a face's liquid is in.
static inline int face_top(const FlowFace *face) {
    const int top = min_int(max_int(face->ends[0]->top, face->ends[1]->top),
                            (int)((unsigned)face->lintel / AMOUNT_FULL));
    return max_int(top, face->bottom + 1);
}

// That of the fastest face that leads down; 0 if none runs.
static inline int pool_mouth_speed(const Pool *pool) {
    int speed = 0;
    for (const FlowFace *face = pool->has_mouth ? pool->faces : NULL; face;
         face = face->next_in_pool)
        if (face->down) speed = max_int(speed, face->speed);
    return speed;
}

// The column that stands for all those joined to one.
static inline Column *pool_root(Column *column) {
    for (; column->joined; column = column->joined)
        if (column->joined->joined) column->joined = column->joined->joined;
    return column;
}

static inline void join_pools(const NetworkPart *part, Column *first, Column *second) {
    Column *root = pool_root(first), *other = pool_root(second);
    if (root == other) return;
    other->joined = root;
    if (part->crosses) root->crosses = other->crosses = true;
}

// The stages of a tick, in order. Those that build the network return false if memory ran out.

// Makes due the tiles with liquid that are near a stirred one, or joined to such. False if none
// are.
bool tiles_wake(World *world);
// Sets or clears the bits `mouth`.
void mouths_flip(const Liquid *liquid);
// Cuts the liquid of the due tiles in some whole words into stacks and columns.
bool columns_find(NetworkPart *part, Span span);
// Joins the columns of a span to each other, to dry floors and to outlets. It changes the stacks
// just beyond each end too.
bool faces_find(NetworkPart *part, Span span);
// Adds empty columns ahead of a part's fronts. They may cross a seam.
bool fronts_extend(NetworkPart *seams, const NetworkPart *part);
// Joins the columns that are one liquid by way of the sponge that a turn passes over.
bool links_find(NetworkPart *seams);
// Sorts the columns of a strip into pools, but for those of pools that cross a seam.
bool pools_group(NetworkPart *part, Span span);
bool pools_group_crossing(NetworkPart *seams);
// Has the list of a pool that lies across a wrapped edge run from one shore to the other.
void pool_unwrap(Pool *pool);
void pool_step(Pool *pool);
// Moves whole cells, which leaves the columns out of date. It comes after every pool's step.
void pool_finish(Pool *pool);
