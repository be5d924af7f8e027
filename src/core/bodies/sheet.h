// A scratch copy of an area round one body, on which to work out its outline and its inside.
#pragma once

#include "core/bodies/set.h"

typedef struct SheetCell {
    int number; // 0 if it is empty
    int from;   // the index that a search came from
    int search; // the last to have been here
    int cover;  // of outline.c; 0 until it is known
} SheetCell;

typedef struct {
    Rect area;
    SheetCell *cells;
    int *queue; // with room for every cell
    int search;
} Sheet;

// All empty. There is one at a time. False if memory ran out.
bool sheet_open(World *world, Rect area, Sheet *sheet);
// Gives the number of the present search to each empty cell that an empty path joins to this one.
void sheet_spread(Sheet *sheet, int from);
// Starts a search, and spreads it from the edges.
// Returns how many empty cells are left, walled in.
int sheet_mark_outside(Sheet *sheet);

static inline int sheet_index(const Sheet *sheet, Point at) {
    return (at.y - sheet->area.y) * sheet->area.width + at.x - sheet->area.x;
}

static inline Point sheet_place(const Sheet *sheet, int index) {
    return (Point){sheet->area.x + index % sheet->area.width,
                   sheet->area.y + index / sheet->area.width};
}
