// A pocket that touches open air loses its pressure as wind, at a rate that its openings allow.
#pragma once

#include "core/gas/pocket.h"

// Takes the active pockets.
void pockets_vent(World *world);
