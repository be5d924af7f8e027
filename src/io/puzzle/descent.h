// The puzzle `descent`: galleries that zigzag down through generated caves, with obstacles.
#pragma once

#include "io/error.h"

#include <stdio.h>

// Writes the part of a puzzle's file that depends on the seed: the allowances, the goal, a solution
// and the world. Each obstacle is made together with its way past, so every seed can be won.
bool descent_write(uint64_t seed, FILE *stream, Error *error);
