// What a player's edits do to heroes. Each returns false if it changed nothing.
#pragma once

#include "core/world.h"

// EFFECT_STEER.
bool hero_steer(World *world, const Edit *edit);
// EFFECT_THROW.
bool hero_throw(World *world, const Edit *edit);
// Removes any hero whose middle is in these cells of a row, unless the edit spares it.
bool heroes_erase(World *world, const Edit *edit, int y, int left, int right);
