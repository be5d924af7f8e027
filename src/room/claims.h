// Which stroke left each cell as it now is. A claim ends as soon as its cell changes, so a grain
// that falls to where another was painted is not taken for it.
#pragma once

#include "core/scree.h"

typedef uint32_t StrokeId; // 0 for none

// All zeros has no claims. Memory is taken only for rows of CHANGE_WIDTH cells that have some.
typedef struct {
    struct ClaimRun **runs; // of the whole world, row by row
    LIST(int) used;         // the places in `runs` that are not NULL
    int across;
    ChangeReader changes;
} Claims;

StrokeId claims_get(const Claims *claims, Point cell);
// Those of the row of CHANGE_WIDTH cells that holds this one. NULL if there are none.
const StrokeId *claims_get_run(const Claims *claims, Point cell);
// Claims the cell as it now is. False if memory ran out.
bool claims_set(Claims *claims, const World *world, Point cell, StrokeId stroke);
// Call after each tick, and after a change that no stroke made.
void claims_update(Claims *claims, const World *world);
// Call when the world has been resized or replaced.
void claims_clear(Claims *claims);
