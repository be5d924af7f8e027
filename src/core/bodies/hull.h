// The outline of a body's cells as they lie, which tells what it has aboard.
#pragma once

#include "core/bodies/body.h"

enum { HULL_MARGIN = 8 }; // takes in the cells of a body that has just moved at the top speed
enum { MAX_HULL_SIDE = 3 * MAX_BODY_SIDE / 2 + 32 }; // of the largest body, turned any way

// The first and last of a body's cells along a row or column. With none, `first` is the greater.
typedef struct {
    int first, last;
} CellRange;

// Places are counted from the side of a wrapped edge that the pose is on.
typedef struct {
    Rect area;
    CellRange rows[MAX_HULL_SIDE], columns[MAX_HULL_SIDE];
} Hull;

// Cells that lie more than `margin` outside the bounds of the pose are left out.
void hull_trace(const World *world, const Body *body, int margin, Hull *hull);
// Whether a cell is one of the body's, or between two of them in its row.
bool hull_spans(const Hull *hull, Point at);
// Whether the body lies to the left of a cell, to its right and below it.
bool hull_holds(const Hull *hull, Point at);
