#pragma once

#include "core/world.h"

// As cells_turn, for the cells of an area where they lie. It marks nothing.
void turn_contents(World *world, Rect area, Turn turn);
