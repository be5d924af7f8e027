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

// Is told of a cell that a later stroke has covered: what it was before the change, and its kind
// after.
typedef void CoveredCell(void *context, Point at, Cell before, Kind after);

typedef struct {
    StrokeId stroke;
    const Claims *claims;
    CoveredCell *note_covered;
    void *context;
} VastReversal;

// Puts back each cell that it changed, if that still looks as it was left and no later
// stroke claims it. Then it stands for the opposite change. Returns how many cells that was.
int vast_change_reverse(VastChange *change, World *world, VastReversal reversal);
void vast_change_free(VastChange *change);
