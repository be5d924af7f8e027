// Searches of connected liquid, for pumps and valves. A search goes only as far as it must, and the
// next one to start in the same pool carries on from there. So all the searches of a tick together
// visit no cell twice, and a pipe may be of any length.
#pragma once

#include "core/cell.h"
#include "core/rules/intake.h"
#include "core/strips.h"

// Queues are linked through one array, so that two can be joined at no cost. Node 0 is the end.
typedef struct {
    int16_t x, y;
    int32_t next;
} PoolNode;

typedef struct {
    int32_t first, last;
} PoolQueue;

typedef struct {
    int32_t merged_into; // itself, until it meets another search
    int32_t top;         // the highest level yet found
    Point top_cell;
    PoolQueue liquid;   // cells whose neighbours are still to be looked at
    PoolQueue openings; // air or gas beside the pool, nearest first
    Kind kind;
} PoolSearch;

typedef struct Pools {
    World *world;
    int32_t *search_at; // for each cell: one more than the number of the search that found it
    LIST(PoolNode) nodes;
    LIST(PoolSearch) searches;
    FedMachines fed[MAX_STRIPS];
} Pools;

// How high the top of a cell's liquid stands, in parts of a cell. Anything else counts as full.
static inline int liquid_level_at(const World *world, Point at) {
    const uint8_t *cell = cell_at(world, at.x, at.y);
    return at.y * AMOUNT_FULL +
           (cell_phase(world, cell) == TRAIT_LIQUID ? cell_amount(world, cell) : AMOUNT_FULL);
}

// These take a cell of liquid inside the world, and are false if memory ran out.

// Finds air or gas beside its pool. Gives up if the search comes to `inlet` first, unless that is
// NULL.
bool pool_find_opening(Pools *pools, Point liquid, const Point *inlet, Point *opening);
// Finds a cell of its pool that stands above a level.
bool pool_find_above(Pools *pools, Point liquid, int level, Point *cell);

// Forgets the searches, as the pools will change.
void pools_clear(Pools *pools);
void pools_free(Pools *pools);
