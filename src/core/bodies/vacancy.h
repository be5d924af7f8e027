// Finding a place for a cell whose own is taken. No search passes through a wall.
#pragma once

#include "core/bodies/hull.h"

// The nearest cell to `from` of `phase` or thinner, in one hold or in none. Ties go to the side of
// its cell that `from` is on. False if there is none close by.
bool vacancy_nearby(const World *world, Vec from, int phase, int hold, Point *found);

// The same for air, among the cells that a hull holds.
bool vacancy_aboard(const World *world, const Hull *hull, Point from, Point *found);

// Air at the waterline outside a hull, for a cell that is under it.
bool vacancy_beside_hull(const World *world, const Hull *hull, Point from, Point *found);

// A cell of air for what a body has pushed out of `from`: in its wake, or thrown up at the
// surface, and then the cell is given its speed.
bool vacancy_for_displaced(const World *world, const Body *body, Point from, Cell *cell,
                           Point *found);
