// A clip is a copy of some cells, as a small world that never ticks, so a stamp on disk is an
// ordinary save.
#pragma once

#include "core/scree.h"

// A new world of the area's cells, turned. NULL if memory ran out.
World *clip_copy(const World *world, Rect area, Turn turn);
// Puts a clip's cells, except its air, into a world. Materials go by name.
void clip_paste(const World *clip, World *world, Point corner);
// For each kind of a clip, the world's of the same name, or air.
void clip_kinds(const World *clip, const World *world, Kind kinds[MAX_KINDS + 1]);
