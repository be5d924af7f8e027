// Pressure on the walls of a pocket, which burst where they are weakest.
#pragma once

#include "core/gas/pocket.h"

// Takes the active pockets.
void pockets_strain_walls(World *world);
