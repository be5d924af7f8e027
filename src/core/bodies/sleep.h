// When bodies come to rest, and what wakes them.
// A mark only makes a sleeping body compare its surroundings with their digest: a difference wakes
// it.
#pragma once

#include "core/bodies/body.h"

// Wakes the bodies whose surroundings have changed, and rebuilds those that have lost cells.
void bodies_check_changes(World *world);
void bodies_update_sleep(World *world);
// Stops a body, and notes what is round it.
void body_fall_asleep(const World *world, Body *body);
