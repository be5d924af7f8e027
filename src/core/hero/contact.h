// A hero against bodies and machines: riding, pushing, being pushed, and flipping switches.
#pragma once

#include "core/world.h"

// The speed of what a hero stands or hangs on, which it also presses down with its weight.
Point hero_ride(World *world, const Hero *hero, Rect support);
// Leans on whatever bodies are in the cells ahead.
void hero_push(World *world, const Hero *hero, Rect ahead, int way);
// Moves a hero out of any solid or closed edge that has come into its box, or crushes it if there
// is no way out.
void hero_give_way(World *world, Hero *hero);
// Flips a switch in the cells ahead, once for each time that it walks into one.
void hero_bump_switch(World *world, Hero *hero, Rect ahead);
// Flips the nearest switch or valve that it can reach. False if there is none.
bool hero_use(World *world, const Hero *hero);
