// A clip is a copy of some cells, as a small world that never ticks, so a stamp on disk is an
// ordinary save.
#pragma once

#include "core/scree.h"

// A new world of the area's cells, turned. NULL if memory ran out.
World *clip_copy(const World *world, Rect area, Turn turn);
// Puts a clip's cells, except its air, into a world, across a wrapped edge too. Materials go by
// name.
void clip_paste(const World *clip, World *world, Point corner);
// Turns an area of a world, and puts it at `corner`. What was in the way goes where the area was,
// so nothing is lost, and the opposite turn brings everything back. False if memory ran out.
bool clip_turn(World *world, Rect area, Point corner, Turn turn);
// For each kind of a clip, the world's of the same name, or air.
void clip_kinds(const World *clip, const World *world, Kind kinds[MAX_KINDS + 1]);
