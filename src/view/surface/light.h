// Keeps the light on a grid of dots up to date. It depends on the world alone, not on its past.
#pragma once

#include "view/surface/dot_grid.h"
#include "view/surface/light_grid.h"

// False if memory ran out.
bool light_reset(LightGrid *light, const DotGrid *grid, const World *world);
// Follows the patches flagged PATCH_NEW_DOTS, and flags as stale those whose light changes.
void light_update(LightGrid *light, DotGrid *grid, const World *world, const Tones *tones);
void light_free(LightGrid *light);
