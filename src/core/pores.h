// Where liquid only seeps: among a great many small solids, and in or on a great layer of mud. To
// follow every column and bubble there would cost as much as a sea 100,000 cells wide.
#pragma once

#include "core/kernel.h"

enum { PORE_TILE_ROWS = 16 };

typedef struct {
    PoreSurvey is; // with no ledges, if they are too few to make it porous
    bool layer;    // it is part of mud that fills its basin from side to side
    bool seeps;
    bool leaks; // its liquid lets gas through, as well
} PoreTile;

typedef struct Pores {
    int across, count;  // tiles in a row, and in all
    int ledges, muddy;  // of all tiles
    bool powder_floats; // see world_floats_powder
    bool seeping;       // some tile does
    bool vast;          // there is too much sponge to level in one tick
    PoreTile tiles[];
} Pores;

// Takes in the changes of this tick, and of the last too if `aged`. Wakes each tile that starts or
// stops seeping.
void pores_update(World *world, bool aged);

static inline bool world_seeps(const World *world) {
    return world->pores && world->pores->seeping;
}

// These take a cell inside the world.

static inline const PoreTile *pore_tile_at(const Pores *pores, int x, int y) {
    return &pores->tiles[y / PORE_TILE_ROWS * pores->across + x / PORE_TILE_WIDTH];
}

static inline bool seeps_at(const World *world, int x, int y) {
    return world_seeps(world) && pore_tile_at(world->pores, x, y)->seeps;
}

static inline bool leaks_at(const World *world, int x, int y) {
    return world_seeps(world) && pore_tile_at(world->pores, x, y)->leaks;
}
