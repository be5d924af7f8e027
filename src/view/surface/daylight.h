// Spreads the light of the sky: down, round corners, and a little way into the ground.
#pragma once

#include "view/surface/light_grid.h"

// Sets the exact `sky` and `daylight` of every node.
void daylight_spread(LightGrid *light);
