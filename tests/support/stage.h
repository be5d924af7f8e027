// One experiment at several sizes, and mirrored. It is laid out once, in units that a Stage scales.
#pragma once

#include "support/picture.h"

enum { STAGES = 6 }; // three sizes, each both ways

typedef struct {
    World *world;
    int scale;
    bool mirrored;
} Stage;

Stage stage_new(int width, int height, int number);
// The cells that an area of the layout covers.
Rect stage_area(const Stage *stage, Rect area);
void stage_fill(const Stage *stage, const char *material, Rect area);
// As a player would paint it: air erases, and a directed material faces right, or left if mirrored.
void stage_paint(const Stage *stage, const char *material, Rect area);
// In cells, as if it were not mirrored.
Rect stage_bounds(const Stage *stage, const char *material);
int stage_cells(const Stage *stage, const char *material, Rect area);
