// Which cells a rectangle of characters shows, at any scale.
#pragma once

#include "player/camera.h"

// So many cells to so many characters.
typedef struct {
    int cells, characters;
    int phase; // how far into its cell the origin is, in parts of which a cell has `characters`
} CellRatio;

typedef struct {
    int cols, rows;
    Point origin; // the cell at the bottom left, which may be outside the world
    CellRatio across, up;
    bool smooth; // if it enlarges: cells need not look square
} Projection;

Projection projection_of_camera(const Camera *camera);
// Centres an area, as large as it fits. One side may be stretched up to `distortion` times as much
// as the other.
Projection projection_fitting(Rect area, int cols, int rows, int distortion);

// Part of the way, from 0 to 1, through a steady pan and zoom from one to the other.
Projection projection_between(const Projection *from, const Projection *to, double progress);

bool projection_equals(const Projection *a, const Projection *b);
// The cells along each side of a dot, so that every cell is under one: 1 unless it shrinks.
int projection_span(const Projection *projection, int density);
bool projection_is_enlarged(const Projection *projection, int density);
// The cell, counted from the origin, under a dot counted from the bottom left. `dots` are to a
// character along that axis.
int ratio_cell(CellRatio ratio, int dots, int dot);
// The reverse: the first dot that shows this cell or a later one.
int ratio_dot(CellRatio ratio, int dots, int cell);
// The character, as (col, row) from the top left, that shows the middle of a cell.
Point projection_character(const Projection *projection, Point cell);
