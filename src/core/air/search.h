// The easiest ways through a few thousand cells from some starting places, by Dijkstra's method.
#pragma once

#include "core/world.h"

enum { SEARCH_LIMIT = 4096, NO_NODE = -1 };

typedef struct {
    int16_t x, y;
    int16_t parent; // the node that it was reached from, or NO_NODE
    int8_t dx, dy;  // the step by which it was reached
    int cost;       // of the whole way
} SearchNode;

typedef struct {
    const World *world;
    SearchNode nodes[SEARCH_LIMIT]; // each after its parent
    int count;
    uint16_t table[2 * SEARCH_LIMIT]; // one more than a node's number, by a hash of its place
    uint64_t heap[SEARCH_LIMIT];      // the cost, then the number, of each node yet to be taken
    int waiting;
} Search;

void search_begin(Search *search, const World *world);
// Is a cell inside the world and not reached yet, with room left for it?
bool search_is_new(const Search *search, int x, int y);
// Adds such a cell, reached by a step from a parent at so much more cost.
void search_add(Search *search, int x, int y, Point step, int parent, int cost);
// The cheapest node that has not been taken yet, or NO_NODE.
int search_take(Search *search);
// One of the four steps to a side. Left and right change places by chance, to favour neither.
Point search_step(const Search *search, int nth);
