// What loses its support falls: a piece of solid that was joined to the ground, and has been cut
// off, becomes a body.
#pragma once

#include "core/scree.h"

// Notes each solid that is destroyed from now on, unless collapse is off.
void collapse_watch(World *world);
// Stops noting, and drops what those cells held up. After an edit, a wire that was joined to a
// machine stays where it is.
void collapse_apply(World *world, bool after_edit);
// Makes bodies of the solids in mid-air that touch these cells.
void collapse_release(World *world, const Point *cells, int count);
// The same for one cell, in the next collapse_apply, where all such share their searches.
void collapse_release_later(World *world, Point cell);
