// The speeds of faces from one tick to the next: all the state that liquid has outside its cells.
#pragma once

#include "core/liquid/network.h"
#include "core/stream.h"

enum { ANY_DENSITY = -1 };

// The whole of currents_recall, for an x that has currents.
int currents_search(Liquid *liquid, int x, int bottom, int top, int density);

// Does a current cover a face? One row is let off, since a part-full cell is a whole row.
static inline bool current_covers(const Current *current, int bottom, int top) {
    return current->bottom <= bottom && current->top > max_int(bottom, top - 2);
}

// The speed of this liquid in these rows, right of x, as the last tick left it.
static inline int currents_recall(Liquid *liquid, int x, int bottom, int top, int density) {
    const int first = liquid->current_starts[x + 1], count = liquid->current_starts[x + 2] - first;
    if (!count) return 0;
    const Current *only = liquid->currents.items + first;
    if (count == 1 && only->density == density && current_covers(only, bottom, top))
        return only->speed;
    return currents_search(liquid, x, bottom, top, density);
}

// The same for the face under a cell.
int currents_recall_mouth(const Liquid *liquid, int x, int y);
// Keeps the speeds of this tick's faces. False if memory ran out.
bool currents_keep(World *world);
void currents_clear(World *world);

void currents_write(const Liquid *liquid, Writer *writer);
void currents_read(World *world, Reader *reader);
