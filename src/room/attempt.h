// A room's try at a puzzle.
#pragma once

#include "room/budget.h"
#include "room/judge.h"

enum { PUZZLES_KEPT = 8 }; // undo into an earlier one brings back its world alone

typedef struct {
    const Puzzle *puzzle; // NULL in free play
    int number;           // counts the puzzles that the room has opened; 0 in free play
    Budget budget;
    Verdict verdict;
    bool judged;     // since the last edit
    Refusal refusal; // of the last edit
} Attempt;

// The puzzles that undo may lead back to. All zeros is an empty store.
typedef struct {
    Puzzle *puzzles[PUZZLES_KEPT];
    int count;
} PuzzleStore;

// Takes the puzzle, and gives its number.
int puzzle_store_add(PuzzleStore *store, Puzzle *puzzle);
void puzzle_store_free(PuzzleStore *store);
// An attempt at the puzzle of that number, or free play if there is none.
Attempt attempt_at(const PuzzleStore *store, int number, Budget budget);

// Must the next tick be judged by itself, even if nothing moves?
bool attempt_needs_tick(const Attempt *attempt, const World *world);
// Call it after each tick, or each run of ticks at rest. True when that solves the puzzle.
bool attempt_judge(Attempt *attempt, const World *world);
