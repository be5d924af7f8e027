// What the cells around a hero are to it.
#pragma once

#include "core/cell.h"

enum {
    HERO_CELL = 256, // a hero's speeds are in such parts of a cell a tick
    HERO_TOP_SPEED = SPEED_MAX * HERO_CELL / SPEED_UNIT,
    HERO_HEAD = HERO_HEIGHT - 1, // rows above its feet
    HERO_CHEST = HERO_HEIGHT - 2,
};

// A set of these is what an area holds.
typedef enum {
    TERRAIN_OPEN = 1,     // air, gas, and what is only falling past
    TERRAIN_LIQUID = 2,   // at least half a cell of it
    TERRAIN_HANDHOLD = 4, // rope and foliage, which it passes through and can climb
    TERRAIN_PILE = 8,     // powder at rest
    TERRAIN_SOLID = 16,
    TERRAIN_BLOCKS = TERRAIN_PILE | TERRAIN_SOLID,
} HeroTerrain;

// These take any place. Beyond a solid edge is solid, and beyond an open one is open.

HeroTerrain terrain_at(const World *world, int x, int y);
unsigned terrain_in(const World *world, Rect area);
// NULL outside the world.
const Material *terrain_material(const World *world, int x, int y);

static inline Rect hero_box_at(int x, int y) {
    return (Rect){x - HERO_WIDTH / 2, y, HERO_WIDTH, HERO_HEIGHT};
}

// The cells that a hero would enter by a step along one axis.
Rect hero_edge(const Hero *hero, int dx, int dy);

// Is it the top of a rope that runs sideways, which can be walked on?
bool terrain_is_rope_bridge(const World *world, int x, int y);
// Moves a place for a hero's feet to one nearby where it fits. False if there is none.
bool terrain_find_room(const World *world, Point *feet);
// From one column to another, the short way round a wrapped world.
int terrain_dx(const World *world, int from, int to);
