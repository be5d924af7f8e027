// What becomes of one part of a circuit in a tick.
#pragma once

#include "core/circuits/net.h"

typedef struct {
    PartStates changes, losses;
    PartStates later; // sparks and crossings, which change cells that another strip may read
    int updated;
} CircuitFinds;

typedef struct {
    Parts parts;
    CircuitFinds found;
} CircuitPass;

// The crossings that are done.
typedef struct {
    int16_t below[WORLD_MAX_SIDE]; // in each column, those below this row
    Point last;
} CrossingsMet;

// Lists its next state, and changes no cell. A spark or a crossing is only listed for later.
void part_update(CircuitPass *pass, CircuitCell at);
// Takes those, row by row from the floor up, within each strip.
void part_update_later(CircuitPass *pass, CircuitCell at, CrossingsMet *met);
