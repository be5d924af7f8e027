// The speeds of faces from one tick to the next: all the state that liquid has outside its cells.
#pragma once

#include "core/liquid/network.h"
#include "core/stream.h"

enum { ANY_DENSITY = -1 };

// The speed of this liquid in these rows, right of x, as the last tick left it.
int currents_recall(Liquid *liquid, int x, int bottom, int top, int density);
// The same for the face under a cell.
int currents_recall_mouth(const Liquid *liquid, int x, int y);
// Keeps the speeds of this tick's faces. False if memory ran out.
bool currents_keep(World *world);
void currents_clear(World *world);

void currents_write(const Liquid *liquid, Writer *writer);
void currents_read(World *world, Reader *reader);
