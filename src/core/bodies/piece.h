// Gathering connected cells, and making a body of them.
#pragma once

#include "core/bodies/set.h"

// Fills `piece` with the cells of the seed's structure and owner that join it, even by a corner,
// as far as they fit in a square of `side`, and gives them to `new_owner`.
void piece_gather(World *world, Point seed, int side, int new_owner);

Rect piece_bounds(const Bodies *bodies);
void piece_give(World *world, int owner);

// Cells of no structure make a fallen block.
// Makes a body at rest from the cells that join the seed, at most `side` across.
// Returns it, or NULL if there is no room for it, and then its cells are left to the ground.
Body *piece_to_body(World *world, Point seed, Structure structure, int side);
// The most that a body may be across.
int piece_side(Structure structure);
