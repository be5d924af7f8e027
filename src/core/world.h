// The inside of a world, for the core's own systems.
#pragma once

#include "core/assert.h"
#include "core/list.h"
#include "core/marks.h"
#include "core/scree.h"

// A cell is one byte in each plane, so that a vector holds as many cells as it has bytes.
typedef enum {
    PLANE_KIND,
    PLANE_TRAITS,
    PLANE_VX,
    PLANE_VY,
    PLANE_AMOUNT_LOW,
    PLANE_AMOUNT_HIGH,
    PLANE_HEAT_LOW,
    PLANE_HEAT_HIGH,
    PLANE_AUX_LOW,
    PLANE_AUX_HIGH,
    PLANE_HOLDS,
    PLANE_COUNT,
    PLAIN_PLANES = PLANE_HEAT_LOW, // the rest are zero in cold, inert matter
} Plane;

// Lanes cannot look up a table, so each cell carries the facts that the kernels need.
enum {
    TRAIT_SHADE = 0x03,
    SHADE_FOAM = SHADES, // the one value of those bits that is no shade
    TRAIT_FRICTION = 0x0c,
    TRAIT_FRICTION_SHIFT = 2,
    TRAIT_LIVELY = 0x10,
    TRAIT_PHASE = 0xe0,
    TRAIT_AIR = 0x00,
    TRAIT_LIGHT_GAS = 0x20,
    TRAIT_HEAVY_GAS = 0x40,
    TRAIT_LIQUID = 0x60,
    TRAIT_POWDER = 0x80,
    TRAIT_SOLID = 0xc0,
};

enum {
    KIND_BORDER = MAX_KINDS, // what lies beyond a solid edge: a solid with no properties
    WIDEST_VECTOR = 64,
    NOISE_PERIOD = 2048,
    HALO = 32, // cells beside each row: border at a solid edge, and otherwise air
};

// A solid that has been destroyed, for the search for what it held up.
typedef struct {
    Point at;
    Kind kind, holds;
} RemovedCell;

// Gas that has been made, for the pocket that it ends up in. That may be the first of a world.
typedef struct {
    int x, y, amount;
    bool is_vapour;
} GasRelease;

struct World {
    int width, height;
    uint64_t seed, tick;
    Edges edges;
    const struct Kernel *kernel;

    uint8_t *origin; // cell (0, 0) of the first plane, aligned for any vector
    ptrdiff_t plane_stride, row_stride;
    void *storage;
    int planes_in_use; // PLAIN_PLANES until a cell needs more
    // What it holds or ever held. A system whose matter is not there costs nothing.
    bool present[MAX_KINDS + 1];
    uint8_t phases;
    bool has_charge;
    Marks marks;

    // See workers.h.
    int threads;
    int least_shared; // with less awake than this, a tick keeps to one thread
    int costly_runs;  // the last tick's work that few marks stood for, counted as so many more
    bool busy;        // this tick is shared
    struct Workers *workers;
    struct ChangeQueue *task_changes; // NULL but in a stand-in

    // Each system makes its own state when it first needs it.
    struct MotionState *motion;
    struct Liquid *liquid;
    struct Stall *stall;
    struct Pores *pores;
    struct Air *air;
    struct Search *search;
    struct Gas *gas;
    LIST(GasRelease) releases;
    struct Bodies *bodies;
    struct Support *support;
    LIST(RemovedCell) removed;
    LIST(Point) undermined;
    int16_t *heat_seams;
    struct Chemistry *chemistry;
    struct DeferredQueue *deferred;
    struct Pools *pools;
    struct Heroes *heroes;

    bool pressure_off, collapse_off;
    bool notes_removals; // during a tick or an edit, if solids may collapse
    bool notes_gas;      // between the two systems of trapped gas, if there is pressure
    bool out_of_memory;
    bool overflowed; // see world_take_overflow

    // From here on, nothing changes once the world is made.
    uint8_t traits[MAX_KINDS + 1];
    uint8_t noise[NOISE_PERIOD + WIDEST_VECTOR]; // random bytes, the same in every world
    Materials materials;
};

// Takes one of TRAIT_AIR to TRAIT_SOLID.
static inline uint8_t phase_bit(int traits) {
    return (uint8_t)(1 << traits / TRAIT_LIGHT_GAS);
}

// Has it a powder that is lighter than one of its liquids?
bool world_floats_powder(const World *world);

static inline uint8_t *plane_row(const World *world, Plane plane, int y) {
    return world->origin + y * world->row_stride + plane * world->plane_stride;
}

// Brings x inside a wrapped world. Within the halo, any other place can be read as it is.
static inline int wrap_x(const World *world, int x) {
    if (world->edges != EDGES_WRAP || (x >= 0 && x < world->width)) return x;
    ASSERT(world->width > 0);
    return (x % world->width + world->width) % world->width;
}

static inline Kind kind_at(const World *world, int x, int y) {
    return plane_row(world, PLANE_KIND, y)[wrap_x(world, x)];
}

static inline const Material *material_at(const World *world, int x, int y) {
    return &world->materials.of[kind_at(world, x, y)];
}

// Work that is limited in each tick has one budget for each 131,072 cells of the world, or part.
static inline int world_budgets(const World *world) {
    return div_up(world->width * world->height, 1 << 17);
}

static inline uint32_t scramble(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    bits = (bits ^ bits >> 15) * 0x846ca68bU;
    return bits ^ bits >> 16;
}

// Chance is a hash of seed, tick and place, so no draw depends on which others were made.
// `salt` tells apart the draws made for one cell in one tick.
static inline uint32_t world_random(const World *world, int x, int y, uint32_t salt) {
    const uint32_t seed = (uint32_t)(world->seed * 0x9e3779b97f4a7c15U >> 32);
    const uint32_t when = scramble(seed + (uint32_t)world->tick * 0x9e3779b9U) + salt * 0x85ebca6bU;
    return scramble(when ^ scramble((uint32_t)y << 16 ^ (uint32_t)x));
}
