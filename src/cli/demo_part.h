// A demo that a player asks for from inside the game.
#pragma once

#include "cli/start.h"

// A run's `open_demo`. The context is a Start, all zeros at first, which the caller frees.
bool demo_part_open(void *context, const Player *viewer, RunPart *part, Error *error);
