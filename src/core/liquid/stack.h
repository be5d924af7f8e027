// Stacks of columns: making them, and working out what presses on each layer.
#pragma once

#include "core/liquid/network.h"

// These return an index, or NO_INDEX if memory ran out. They may move the lists that they add to.

// A stack with no cells or layers yet, which is in no list of an x.
int stack_new(Liquid *liquid, int bottom);
// An empty column, which is in no stack's list.
int column_new(Liquid *liquid, int stack, int x, int bottom, Kind kind);
// A measured stack's column of a kind. If it has none, an empty one is put in at its place.
int stack_layer(World *world, int stack, int x, Kind kind);
// Where a column's liquid can leave into the open cell at (x, y).
int outlet_new(World *world, int column, int x, int y);

// Finds the room above a stack, and the floor, volume, room and load of its columns.
void stack_measure(World *world, ColumnStack *stack, int x);
