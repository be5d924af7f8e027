// Finds the solids that are cut off from the ground: the world's edge, or a solid that holds.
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

typedef struct Support {
    uint16_t *labels;                           // for each cell, what each search has found
    uint8_t links[SEARCH_COUNT][MAX_KINDS + 1]; // what a fixed cell of each kind is to each
    LIST(Point) labelled, stack;
    int piece; // after a search that found no ground, its cells are those labelled from here on
} Support;

// Answers are remembered from here to support_end. False if memory ran out.
bool support_begin(World *world);
// The searches that put back the cells of world->removed need this first.
void support_note_removed(World *world);
void support_end(World *world);
void support_free(World *world);

// Whether a search would pass through a cell.
bool support_joins(const World *world, SupportSearch search, Point at);
// Whether any search of this kind has come to a cell.
bool support_has_seen(const World *world, SupportSearch search, Point at);
// A bit for each direction of point_around in which there is a cell that joins, and that no search
// of this kind has come to.
unsigned support_unseen_around(const World *world, SupportSearch search, Point at);
// Whether a cell that joins is connected to the ground.
bool support_is_grounded(World *world, SupportSearch search, Point from);
// Notes that these of Support.labelled are.
void support_set_grounded(World *world, SupportSearch search, int first, int end);
