// A cell of rope that has stopped in a heap is packed: it sleeps by itself, and is ground to
// whatever still moves. So only the skin of a heap costs anything, and its depth cannot crush it.
#pragma once

#include "core/bodies/body.h"

// Packs the awake cells that have stopped.
void heaps_pack(World *world);
// Whether a packed cell can stay so.
bool heap_holds(const World *world, const Body *body);
// Wakes a packed cell, and those that stand on it.
void heap_release(World *world, Body *body);
// Whether a cell lies under so much rope that no pull can draw it out.
bool heap_buries(const World *world, const Body *body);
