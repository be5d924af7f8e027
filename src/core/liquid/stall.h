// Ends a current that nothing drives. Layers, roofs and trapped gas are modelled only to about a
// cell, and in rare shapes that error is enough to keep liquid going round for ever.
#pragma once

#include "core/world.h"

// Liquid has moved in this tick, or may in the next.
void stall_note_motion(World *world);
// Is all liquid to be left as it lies? It is, until something else changes a cell.
bool stall_holds(World *world);
