// The cells that are joined to a place, nearest first, found at a bounded cost.
#pragma once

#include "core/rules/site.h"

enum { PATCH_REACH = 63, PATCH_CELLS = 512 };

// Offsets from a site.
typedef struct {
    int count;
    Offset cells[PATCH_CELLS];
    bool has_opening;
    Offset opening; // the nearest cell of air or gas beside the patch, but not in it
} Patch;

typedef bool PatchJoins(const Site *site, Offset at, Kind first);

// Spreads from `start` across the sides of cells, at most `reach` cells along each axis.
void patch_find(Patch *patch, Site *site, Offset start, int reach, PatchJoins *joins);
