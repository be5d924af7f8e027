// Finds the pockets again where cells have changed, and passes the old ones' gas on to the new.
#pragma once

#include "core/gas/pocket.h"

// A pocket keeps its pressure as cells come and go, since a bubble takes its gas along. Only
// what pushes on it compresses it: see gas_displace, and piston.c.
typedef enum {
    // The change may be older than the masks, as after a load. All that is new is ordinary air.
    CHANGE_UNKNOWN,
    // Cells that were cleared take the pressure of the pocket that they join.
    CHANGE_EDIT,
    // The same, and pressure follows temperature.
    CHANGE_TICK,
} ChangeCause;

void pockets_update(World *world, ChangeCause cause);
