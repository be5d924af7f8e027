// A hero digging through ground and piles.
#pragma once

#include "core/world.h"

// A tick of digging along one axis. It steps into the hole when that is done. False if there is
// nothing there that it can dig.
bool hero_dig(World *world, Hero *hero, int dx, int dy);
