// Undo in company for a change that is too large to log cell by cell. It is kept as a snapshot from
// each side, which costs no more than it does for one who plays alone.
#pragma once

#include "room/claims.h"
#include "room/history/snapshot.h"

// All zeros is none.
typedef struct {
    SnapshotStore *store;
    Snapshot *before, *after;
} VastChange;

// Puts back each cell that it changed, if that still looks as it was left and no stroke after
// `stroke` claims it. Then it stands for the opposite change. Returns how many cells that was.
int vast_change_reverse(VastChange *change, World *world, const Claims *claims, StrokeId stroke);
void vast_change_free(VastChange *change);
