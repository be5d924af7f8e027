// Lighting what burns, whether by a flame, by heat, by a spark or by a blast.
#pragma once

#include "core/rules/site.h"

// Can a fire here get air?
bool cell_breathes(const World *world, int x, int y);
// Sets a cell alight if it can burn, air or no air: it turns into its material's `burns_into`,
// with `fuel` as its aux, and `holds` what it was.
bool cell_ignite(World *world, int x, int y);
