// Moves the bodies through a tick in substeps. Each moves them by their velocity, then by the least
// that satisfies every tie and contact in turn; how far they went is their new velocity.
#pragma once

#include "core/scree.h"

void bodies_solve(World *world);
