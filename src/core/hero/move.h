// How a hero moves: walking, jumping, swimming and climbing.
#pragma once

#include "core/world.h"

enum { JUMP_GRACE = 6 }; // ticks by which a jump may be asked for too early or too late

// One tick. A hero at rest is left exactly as it is.
void hero_move(World *world, Hero *hero);
