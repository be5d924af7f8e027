// Finds the solids that are cut off from the ground: the world's edge, or a solid that holds.
// A search spreads through tiles of 8 by 8 cells, each of which is one word of bits.
#pragma once

#include "core/bodies/vec.h"
#include "core/world.h"

// The searches differ in which cells join, and in what counts as ground.
typedef enum {
    SEARCH_NOW,    // the solids as they are
    SEARCH_BEFORE, // with those in world->removed put back
    SEARCH_WIRING, // the same, but only conductors; the ground is any machine
    SEARCH_RIDERS, // solids that ride; the ground is any other fixed solid
    SEARCH_COUNT,
} SupportSearch;

// A tile, as one search knows it. Its bits go row by row from the lower left.
typedef struct {
    uint64_t joins, seen;
    uint64_t ground; // with the cells that are known to be connected to it
    bool used, read; // since support_begin: at all, and from the world's cells
} SupportTile;

// Cells of one tile that a search has come to.
typedef struct {
    Point tile;
    uint64_t cells;
} SupportPatch;

typedef struct Support {
    uint32_t links[SEARCH_COUNT][MAX_KINDS + 1]; // what a fixed cell of each kind is to each
    int columns, rows;                           // of tiles
    LIST(int) used;
    LIST(SupportPatch) patches, stack;
    LIST(Point) piece;
    SupportTile tiles[]; // for each search, row by row
} Support;

// The cells round one, with a bit for each direction of point_around.
typedef struct {
    unsigned joined, unseen; // to SEARCH_NOW, and those of them that it has not come to
    unsigned others;         // that are solid, or have just been removed
    unsigned outside;        // of the world
} SupportAround;

// Answers are remembered from here to support_end. False if memory ran out.
bool support_begin(World *world);
// The searches that put back the cells of world->removed need this first.
void support_note_removed(World *world);
void support_end(World *world);
void support_free(World *world);

// Whether a search would pass through a cell.
bool support_joins(World *world, SupportSearch search, Point at);
SupportAround support_look_around(World *world, Point cell);
// Whether any search of this kind has come to a cell.
bool support_has_seen(const World *world, SupportSearch search, Point at);
// Whether a cell that joins is connected to the ground.
bool support_is_grounded(World *world, SupportSearch search, Point from);
// A new search, from a cell that joins and is yet to be seen. If it finds no ground, it lists the
// cells that it came to in Support.piece, and returns true.
bool support_find_piece(World *world, SupportSearch search, Point from);
// Makes the cells of Support.piece ground to a search.
void support_ground_piece(World *world, SupportSearch search);
