// The puzzles that are compiled in: data/puzzles/NN-NAME.puzzle, in the order of their numbers.
#pragma once

#include "io/puzzle.h"

// The seed matters only to `descent`, whose caves are made from it. NULL on failure.
Puzzle *puzzle_builtin(const char *name, uint64_t seed, Error *error);
// A built-in puzzle if there is one of that name, and otherwise the file.
Puzzle *puzzle_open(const char *name, uint64_t seed, Error *error);
