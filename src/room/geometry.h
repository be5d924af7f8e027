// Points and rectangles of cells.
#pragma once

#include "core/scree.h"

bool rect_contains(Rect rect, Point cell);
// The smallest rectangle that holds both cells.
Rect rect_between(Point a, Point b);
// What two have in common; if that is nothing, it has no width or no height.
Rect rect_overlap(Rect a, Rect b);
Rect rect_of_world(const World *world);
// Erases a thin shape that has these bounds.
Edit rect_as_edit(Rect rect, Shape shape);
// The nearest cell of the world.
Point point_within(const World *world, Point cell);

// Does it put a material in the cells that it covers, or erase them?
bool edit_paints(const Edit *edit);
