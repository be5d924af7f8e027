// Where loose matter goes when the cells of a body are put down on it.
#pragma once

#include "core/bodies/moving.h"

// Air that a carried cell has left, as near as may be to one of them in the list.
Point displace_vacancy(const World *world, int near);
void displace_all(World *world);
