// Spreads the light of whatever glows, in straight lines, so that what is opaque casts a shadow.
#pragma once

#include "view/surface/light_grid.h"

// Sets the exact glow of some nodes, which it returns. All others have none.
Rect glow_spread(LightGrid *light);
