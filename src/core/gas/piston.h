// Bodies at the edge of a sealed pocket: its pressure moves them, and their motion changes it.
#pragma once

#include "core/gas/pocket.h"

void pistons_press(World *world);
// Is the body at a face held against the ground? Gas seeps into such a contact, so it is not
// pressed down like a suction cup.
bool face_is_backed(const World *world, PocketFace face);
