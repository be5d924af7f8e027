// Pressure on the walls of a pocket, which burst where they are weakest.
#pragma once

#include "core/gas/pocket.h"

void pocket_strain_walls(World *world, Pocket *pocket);
