// The solver and the liquid both make a little energy from nothing, which can keep bodies moving
// for ever. So the time that they may move is paid for: by a source of power, by a change from
// outside, or by matter that comes down. The last is finite, which gives law 6.
#pragma once

#include "core/scree.h"

// For whatever works on the world from outside.
void energy_renew(World *world);
// It will soon be spent, so every body is damped, and comes to hang or lie as it would at rest.
bool energy_is_low(const World *world);
// No body gets a turn in the solver. Each only falls straight down, as the crowd does, and sleeps.
bool energy_is_spent(const World *world);
