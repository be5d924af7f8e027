// A landscape while it is generated: a map of materials, and the steps that shape it. Each step
// leaves everything at rest.
#pragma once

#include "core/generate/noise.h"
#include "core/scree.h"

// Cells of a row, from `left` up to `end`.
typedef struct {
    int y, left, end;
} LandSpan;

typedef struct {
    int width, height;
    int unit;         // the size of a cave or a pocket, which grows more slowly than the world
    uint32_t rng;     // the state of land_random
    Kind *map;        // from the bottom row up
    int stride;       // from each of its rows to the next
    int *ground;      // the height of each column
    int *bend;        // how far the strata are lifted in each column
    int *scratch;     // a row for a step's own use
    uint32_t *strata; // for each height above the bend, its stratum as a number that looks random
    LandSpan *queue;
    int queue_size;
    Kind stone, dirt, sand, basalt, coal, metal, water, oil, gas, lava, wood, plant, flower;
} Land;

// A number below `limit`, or 0 if there is none.
int land_random(Land *land, int limit);
// How many to make of something, for one in each `rarity` squares of the unit. At least one.
int land_count(const Land *land, int rarity);
// Noise of its own, unlike any other.
Noise land_noise(Land *land, int period_x, int period_y, int octaves);

static inline bool land_contains(const Land *land, int x, int y) {
    return x >= 0 && x < land->width && y >= 0 && y < land->height;
}

// Outside the map a get gives stone and a set does nothing.
static inline Kind land_get(const Land *land, int x, int y) {
    return land_contains(land, x, y) ? land->map[y * land->stride + x] : land->stone;
}

static inline void land_set(Land *land, int x, int y, Kind kind) {
    if (land_contains(land, x, y)) land->map[y * land->stride + x] = kind;
}

// Sets the cells of a column from `bottom` up to `top`.
void land_column(Land *land, int x, int bottom, int top, Kind kind);

// How many numbers `strata` holds.
static inline int land_strata_size(int height, int unit) {
    return 2 * (height + unit);
}

static inline uint32_t land_stratum(const Land *land, int x, int y) {
    return land->strata[y - land->bend[x]];
}

// How far an oval reaches above and below its middle, `dx` from its centre.
int ellipse_half_height(int dx, int rx, int ry);

// Ground.

// Hills about `period` wide, whose lowest and highest points are these percents of the height.
void land_raise_hills(Land *land, int period, int low, int high);
// Fills the ground with strata and veins of ore.
void land_lay_rock(Land *land);
// Turns the top of a column to another material.
void land_cover(Land *land, int x, int depth, Kind kind);
// Turns to dirt any powder that would slide or fall.
void land_fix_loose_sand(Land *land);

// Hollows, and what fills them.

// Tunnels and caverns, which stay `crust` cells below the surface.
void land_dig_caves(Land *land, int crust, int rarity);
// Fills the air that a cell drains into, up to that cell's row, unless that takes more than `most`
// cells or meets another fluid.
bool land_flood(Land *land, int x, int y, int most, Kind liquid);
// Lakes on the floors of caves.
void land_pool_caves(Land *land, int rarity);
// Fills everything above the ground up to a level.
void land_fill_sea(Land *land, int level);
// Sealed pockets of oil under gas, of water and, deep down, of lava.
void land_bury_pockets(Land *land, int rarity);
// Lines lava with basalt, in which it stays molten.
void land_seal_lava(Land *land);

// Life.

typedef enum { TREE_LEAFY, TREE_PALM, TREE_PINE, TREE_CACTUS } Tree;

// Trees on dry ground of one material, about `spacing` trees apart; on dirt, grass and flowers too.
void land_grow(Land *land, Kind soil, Tree tree, int spacing);

// Turns the map into the cells of an empty world. `planes` has room for the export of a row.
void land_write(const Land *land, World *world, uint8_t *planes);
