// A body that loses cells, cracks or sticks is replaced by new ones, made from its cells as they
// lie.
#pragma once

#include "core/scree.h"

// Makes new bodies of what is left of one.
void body_rebuild(World *world, int index);
// Leaves its cells loose.
void body_dissolve(World *world, int index);
// Hands the joints of all that those two have broken to their pieces, in one pass over the joints.
void bodies_transfer_joints(World *world);

// Rebuilds each body that has lost cells over an edge.
void bodies_rebuild_cut(World *world);
// Breaks the bodies that were damaged in this tick.
void bodies_fracture(World *world);
