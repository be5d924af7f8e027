// The easiest ways through a few thousand cells from some starting places, by Dijkstra's method.
#pragma once

#include "core/cell.h"

enum { SEARCH_LIMIT = 4096, NO_NODE = -1 };

typedef struct {
    int16_t x, y;
    int16_t parent; // the node that it was reached from, or NO_NODE
    int8_t dx, dy;  // the step by which it was reached
    int cost;       // of the whole way
} SearchNode;

// A world has one, which each search uses in turn.
typedef struct Search {
    const World *world;
    SearchNode nodes[SEARCH_LIMIT]; // each after its parent
    int count;
    uint64_t heap[SEARCH_LIMIT]; // the cost, then the number, of each node yet to be taken
    int waiting;
    Point steps[4];     // to each side. Left and right change places by chance, to favour neither
    uint32_t round;     // counts the calls of search_begin
    uint32_t reached[]; // for each cell, the last round that reached it
} Search;

// Starts with no cell reached. NULL if memory ran out.
Search *search_begin(World *world);
// Starts again with no nodes, but does not go where it has been.
static inline void search_restart(Search *search) {
    search->count = search->waiting = 0;
}

// Is a cell inside the world and not reached yet, with room left for it?
static inline bool search_is_new(const Search *search, int x, int y) {
    const World *world = search->world;
    x = wrap_x(world, x);
    return search->count < SEARCH_LIMIT && is_inside(world, x, y) &&
           search->reached[y * world->width + x] != search->round;
}

// Adds such a cell, reached by a step from a parent at so much more cost.
void search_add(Search *search, int x, int y, Point step, int parent, int cost);
// The cheapest node that has not been taken yet, or NO_NODE.
int search_take(Search *search);
