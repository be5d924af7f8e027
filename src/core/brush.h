// Painting on a world. Part of the public interface: include core/scree.h to get it.
#pragma once

#include "core/material.h"

typedef struct World World;

// One change by a player's hand, as a plain value: applied again at the same tick to the same
// world it does the same, which is how history replays it.
typedef struct {
    Kind kind;
    int x0, y0, x1, y1;
    int size;
} Edit;

void world_edit(World *world, const Edit *edit);
