// Building in a puzzle: only what it allows, where it allows, and no more than is left.
#pragma once

#include "io/puzzle.h"

typedef struct {
    int spent[PUZZLE_MAX_ITEMS]; // of each allowance
    int peak;                    // the most that was in use, in all, while the world ran
} Budget;

// Why an edit left a cell alone, from the least telling reason to the most.
typedef enum {
    REFUSAL_NONE,
    REFUSAL_OCCUPIED, // the cell is part of the puzzle
    REFUSAL_OUTSIDE,  // of every place to build
    REFUSAL_GOAL,     // a goal counts the cell
    REFUSAL_USED_UP,
    REFUSAL_MATERIAL,
    REFUSAL_TOOL,
} Refusal;

// Makes as much of an edit as the puzzle allows, and pays for it. Erasing a solid that a player
// built is free, and gives it back. As world_edit, false if it could change nothing.
bool budget_edit(Budget *budget, const Puzzle *puzzle, World *world, const Edit *edit,
                 Refusal *refusal);
// Call it for each tick, so that a correction made while paused costs nothing.
void budget_note_peak(Budget *budget);
// The number of the allowance for a material, or -1.
int budget_find(const Puzzle *puzzle, Kind kind);
// A line for the player.
const char *refusal_text(Refusal refusal);
