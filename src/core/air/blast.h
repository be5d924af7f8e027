// The wave of an explosion.
#pragma once

#include "core/cell.h"

typedef struct {
    int x, y;
    int power;    // the blast of all the cells that went off: the square of the wave's radius
    int violence; // the blast of one of them: what the wave breaks, for each cell it has left to go
    Kind flames;
    bool shatters; // otherwise it is a propellant, which a strong barrel and its shot withstand
} Blast;

// Waves overlap, so a world full of explosive could strike each of its cells fifty times at once.
// Past a limit, this is true, and further charges wait for the next tick.
bool blast_must_wait(const World *world);
// Counts toward that limit something else that costs as much as to strike so many cells.
void blast_count(World *world, int cells);
void blast_spread(World *world, const Blast *blast);
