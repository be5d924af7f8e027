// Puzzles: a world, what a player may build in it, and the goals. scree-formats(5) has the text.
#pragma once

#include "io/puzzle/rules.h"

enum { PUZZLE_MAX_BYTES = 1 << 24 };

// Its materials are the built-in ones, so that it is the same for everyone. NULL on failure.
Puzzle *puzzle_read(const Document *document, Error *error);
void puzzle_free(Puzzle *puzzle);
// A copy of its world, to play in. NULL if memory ran out.
World *puzzle_new_world(const Puzzle *puzzle);
