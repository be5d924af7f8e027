// Whether a world meets a puzzle's goals.
#pragma once

#include "io/puzzle.h"

typedef struct {
    int cells; // that the goal counts: of its material, of lit lamp, or heroes
    bool met;
} GoalProgress;

typedef struct {
    int held; // ticks for which all goals have been met
    bool solved;
} Verdict;

GoalProgress judge_goal(const Goal *goal, const World *world);
// Call it after each tick. True when that tick solves the puzzle.
bool judge_tick(Verdict *verdict, const Puzzle *puzzle, const World *world);
