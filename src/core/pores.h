// Where solids are so finely divided, over so large an area, that liquid and gas only seep between
// them. To follow every column and bubble there would cost as much as a sea 100,000 cells wide.
#pragma once

#include "core/world.h"

enum { PORE_TILE_WIDTH = 64, PORE_TILE_ROWS = 16 };

typedef struct {
    uint16_t ledges; // solid cells with no solid on them; 0 if they are too few to make it porous
    bool seeps;
} PoreTile;

typedef struct Pores {
    int across;   // tiles in a row
    int ledges;   // of all tiles
    bool seeping; // some tile does
    PoreTile tiles[];
} Pores;

// Takes in the changes of this tick, and of the last too if `aged`. Wakes each tile that starts or
// stops seeping.
void pores_update(World *world, bool aged);

static inline bool world_seeps(const World *world) {
    return world->pores && world->pores->seeping;
}

// Takes a cell inside the world.
static inline bool seeps_at(const World *world, int x, int y) {
    const Pores *pores = world->pores;
    return world_seeps(world) &&
           pores->tiles[y / PORE_TILE_ROWS * pores->across + x / PORE_TILE_WIDTH].seeps;
}
