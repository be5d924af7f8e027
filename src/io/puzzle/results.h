// Which puzzles have been solved, and with how little material.
#pragma once

#include "io/puzzle/rules.h"

typedef struct {
    char id[PUZZLE_ID_SIZE];
    int cells; // the least that was spent
} PuzzleResult;

typedef LIST(PuzzleResult) PuzzleResults;

// -1 if it has not been solved.
int puzzle_results_find(const PuzzleResults *results, const char *id);
// True if that is a first solution or a better one.
bool puzzle_results_note(PuzzleResults *results, const char *id, int cells);
// Adds those in the user's file, if there is one.
void puzzle_results_load(PuzzleResults *results);
// Merges them with the file, which another game may have added to.
bool puzzle_results_save(PuzzleResults *results, Error *error);
