// Pressure on the walls of a pocket, which burst where they are weakest.
#pragma once

#include "core/gas/pocket.h"

// Is its pressure more than the weakest wall holds?
bool pocket_may_burst(const Pocket *pocket);
void pocket_strain_walls(World *world, Pocket *pocket);
