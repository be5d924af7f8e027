// The simulation core: a grid of cells and the laws that move them.
// Integers only, and no files, clock, globals or exit. The floor is y = 0.
#pragma once

#include "core/circuits/machine.h"
#include "core/edit.h"
#include "core/hero.h"
#include "core/list.h"
#include "core/material.h"
#include "core/maths.h"
#include "core/stream.h"

#include <stddef.h>

enum {
    WORLD_MAX_SIDE = 8192,
    WORLD_MAX_CELLS = 1 << 25,
    WORLD_MAX_THREADS = 64,
    AMOUNT_FULL = 1024,
    SPEED_UNIT = 16,            // one cell a tick
    SPEED_MAX = 4 * SPEED_UNIT, // along each axis
    CELL_BYTES = 11,            // of a cell in world_export
};

typedef struct World World;

// Air is all zeros, but for its heat.
typedef struct {
    Kind kind;
    uint8_t shade;   // below SHADES
    int8_t vx, vy;   // rightward and upward
    uint16_t amount; // 1..AMOUNT_FULL; survives a change of state
    int16_t heat;    // degrees above ambient
    uint16_t aux;    // belongs to the material's behaviour: life, direction, body
    Kind holds;      // a material that the cell remembers, such as what a clone emits
    bool foam;       // white water: only of a liquid, and then its shade is 0
} Cell;

typedef struct {
    int x, y;
} Point;

typedef struct {
    int x, y, width, height;
} Rect;

// Open edges lose whatever crosses them. Wrapping is sideways only.
typedef enum { EDGES_SOLID, EDGES_OPEN, EDGES_WRAP } Edges;

// Life cycle. A new world is all air, and keeps its own copy of the table.

bool world_size_is_valid(int64_t width, int64_t height);
// NULL if the size is not valid or memory ran out.
World *world_new(const Materials *materials, int width, int height, uint64_t seed);
void world_free(World *world);
// Moves the cells `shift` to the right, on the same floor, and drops any that no longer fit.
bool world_resize(World *world, int width, int height, int shift);

const Materials *world_materials(const World *world);
int world_width(const World *world);
int world_height(const World *world);
uint64_t world_tick(const World *world);
uint64_t world_seed(const World *world);
void world_set_seed(World *world, uint64_t seed);
Edges world_edges(const World *world);
void world_set_edges(World *world, Edges edges);
// Whether solids fall when they are cut off from the ground. They do in a new world.
bool world_collapses(const World *world);
void world_set_collapse(World *world, bool on);

// Cells. Outside the world a get gives air and a set does nothing.

bool world_contains(const World *world, int x, int y);
Cell world_get(const World *world, int x, int y);
void world_set(World *world, int x, int y, Cell cell);
// A full, still cell of a material, as a brush would leave it at that place.
Cell world_fresh(const World *world, Kind kind, int x, int y);
// `count` cells from (x, y) rightward, which must all be inside.
void world_get_row(const World *world, int x, int y, int count, Cell *cells);
void world_set_row(World *world, int x, int y, int count, const Cell *cells);
// The same with copies of one cell, each in the shade of a fresh one at its place.
void world_fill_row(World *world, int x, int y, int count, Cell cell);

// Mirroring and rotating. TURN_TRANSPOSE swaps x and y.

typedef enum {
    TURN_NONE,
    TURN_MIRROR,
    TURN_UPSIDE_DOWN,
    TURN_CLOCKWISE,
    TURN_ANTICLOCKWISE,
    TURN_TRANSPOSE,
} Turn;

// About the origin.
Point point_turn(Point point, Turn turn);
bool turn_mirrors(Turn turn);
// Turns each cell's speed, and the way that it faces or is heading.
void cells_turn(const Materials *materials, Cell *cells, int count, Turn turn);
// A new world of an area's cells, turned, without bodies or heroes. NULL if memory ran out.
World *world_copy_cells(const World *world, Rect area, Turn turn);
// Puts back all the cells of such a copy, which must fit.
void world_put_cells(World *world, Point corner, const World *copy);
// Takes TURN_MIRROR or TURN_UPSIDE_DOWN.
void world_flip_cells(World *world, Rect area, Turn turn);
// Puts the cells of any other world into this one, except its air and what does not fit. `kinds`
// maps each of its numbers to this world's.
void world_paste_cells(World *world, Point corner, const World *clip, const Kind *kinds);
// Once an area's cells have been turned and put at `corner`, these bring along the bodies that were
// wholly in it, with their speeds and joints: into another world, or in place. False if memory ran
// out.
bool world_copy_bodies(const World *from, Rect area, Turn turn, World *to, Point corner);
bool world_turn_bodies(World *world, Rect area, Turn turn, Point corner);
// For each column of an area, which must be inside, the highest Kind in it: its firmest matter.
void world_highest_kinds(const World *world, Rect area, Kind *kinds);

// Heroes: see also core/hero.h.

// Puts one cell of a hero's material into a row from world_get_row for each hero there, which is
// how drawings and copies hold them.
void world_show_heroes(const World *world, int x, int y, int count, Cell *cells);
// The same for a copy from world_copy_cells.
void world_copy_heroes(const World *from, Rect area, Turn turn, World *copy);
// Moves the heroes in an area as its cells move when they are turned and put at `corner`.
void world_turn_heroes(World *world, Rect area, Point corner, Turn turn);

// Time. Ticks of a world at rest cost nothing, however many.

// False if memory ran out; the world is still whole.
bool world_step(World *world, uint64_t ticks);
bool world_is_still(const World *world);
// How many runs of cells may yet change: 0 at rest.
int world_awake(const World *world);
void world_wake_all(World *world);
// Has a structure been left fixed, as past the limits of bodies, since this was last asked?
bool world_take_overflow(World *world);

// Kernels: "base", "avx2" or "avx512". A new world uses the best that the processor runs.

const char *world_kernel(const World *world);
// False if there is no such kernel here.
bool world_use_kernel(World *world, const char *name);

// Threads. A new world has one. The rest start when it is first busy, and never change a result.
// After a fork, each process has its own.

int world_threads(const World *world);
void world_set_threads(World *world, int threads);

// Air: one value for each square of a coarse grid.

typedef struct {
    int16_t pressure, vx, vy;
} Wind;

Wind world_wind(const World *world, int x, int y);
// Pushes the air within `radius` of a cell, at a speed in the units of Cell.
void world_blow(World *world, int x, int y, int radius, int vx, int vy);

// Of the matter at a cell, in the units of Cell. A body's cells have none of their own.
Point world_velocity(const World *world, int x, int y);

// Trapped gas.

// Pressures count in density times cells, so a hundred cells of water weigh one atmosphere.
enum { ATMOSPHERE = 100000 };

// Of the gas at a cell, above that of the open air. 0 in a liquid or a solid.
int world_pressure(const World *world, int x, int y);
// How much of the oxygen there is left, in percent.
int world_oxygen(const World *world, int x, int y);
// Without pressure, every space is like the open air.
bool world_has_pressure(const World *world);
void world_set_pressure(World *world, bool on);

// Generated worlds.

// The name of each kind of landscape, then NULL.
const char *landscape_name(int index);
// Fills an empty world from its seed. False if the name is unknown or memory ran out.
bool world_generate(World *world, const char *landscape);

// Summaries.

typedef struct {
    int64_t cells[MAX_KINDS + 1];
    int64_t amount[MAX_KINDS + 1];
} Census;

// Is every cell air?
bool world_is_all_air(const World *world);
void world_census(const World *world, Census *census);
// Covers all that an export holds but the tick and the seed, with materials by name.
uint64_t world_hash(const World *world);

// Whole state, as bytes that are the same on every machine: the cells, area by area, then the rest.
// On import, `kinds` maps each of the 256 exported numbers to this world's. NULL is for bytes that
// were exported with the same materials and have not left memory: they are not checked.

// Fills CELL_BYTES planes of the area, each from its bottom row up.
void world_export(const World *world, Rect area, uint8_t *bytes);
// False if a value is out of range, and then the world is fit only to be freed.
bool world_import(World *world, Rect area, const uint8_t *bytes, const Kind *kinds);

enum { SECTION_TAG_SIZE = 4 };
typedef enum { STATE_IMPORTED, STATE_DAMAGED, STATE_UNKNOWN_SECTION } StateImport;

// The state outside the cells, as a tagged section for each system that has any. Like snprintf,
// returns the size that it needs.
size_t world_export_state(const World *world, uint8_t *bytes, size_t capacity);
// Call it after the cells are in. A system with no section is left calm. An unknown section is from
// a later version: its tag, of capitals and digits, goes in `unknown_tag` unless that is NULL.
StateImport world_import_state(World *world, const uint8_t *bytes, size_t size,
                               char unknown_tag[SECTION_TAG_SIZE + 1]);
// The same for the untagged state in a save of version 1. False if it is damaged.
bool world_import_state_v1(World *world, const uint8_t *bytes, size_t size);

// Following what changes. Any number of readers may follow a world, and none affects another.

enum { CHANGE_WIDTH = 32 };

// All zeros is ready for use.
typedef struct {
    struct ChangeCounts *counts; // of the world that it follows
    uint32_t *seen;
} ChangeReader;

// May a cell of the area have changed since this reader last asked about it? In a world that is new
// to the reader, or was resized, all have. Changes are counted for CHANGE_WIDTH cells of a row at a
// time, so areas should start and end on multiples of that.
bool changes_take(ChangeReader *reader, const World *world, Rect area);
// Was it this very world, not resized since, that the reader last asked about?
bool changes_follows(const ChangeReader *reader, const World *world);
// The world may be freed before or after this.
void changes_close(ChangeReader *reader);
