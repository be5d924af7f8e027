// A scratch copy of an area round one body, on which to work out its outline and its inside.
#pragma once

#include "core/bodies/grid.h"

typedef struct SheetCell {
    int number; // 0 if it is empty
    int from;   // the index that a search came from
    int search; // the last to have been here
    int cover;  // of outline.c; 0 until it is known

    // Of enclosure.c.
    uint8_t chamber; // whose hold it is in
    uint8_t beside;  // how many of its sides a hold touches
    bool blocked;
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
// How many separate groups the full cells round one make; see groups_around.
int sheet_groups_at(const Sheet *sheet, int index);
// Whether any cell within `reach` of a place is not blocked.
bool sheet_is_free_near(const Sheet *sheet, Point at, int reach);

// Whether a place has cells of the sheet all round it.
static inline bool sheet_is_inner(const Sheet *sheet, Point at) {
    return rect_holds(rect_grown(sheet->area, -1), at);
}

static inline int sheet_index(const Sheet *sheet, Point at) {
    return (at.y - sheet->area.y) * sheet->area.width + at.x - sheet->area.x;
}

#define EACH_SHEET_PLACE(sheet, index, at)                                                         \
    for (int(index) = 0, at##_y = 0; at##_y < (sheet)->area.height; at##_y++)                      \
        for (Point(at) = {(sheet)->area.x, (sheet)->area.y + at##_y};                              \
             (at).x < (sheet)->area.x + (sheet)->area.width; (at).x++, (index)++)

static inline Point sheet_place(const Sheet *sheet, int index) {
    return (Point){sheet->area.x + index % sheet->area.width,
                   sheet->area.y + index / sheet->area.width};
}
