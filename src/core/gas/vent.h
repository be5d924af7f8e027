// A pocket that touches open air loses its pressure as wind, at a rate that its openings allow.
#pragma once

#include "core/gas/pocket.h"

void pocket_vent(World *world, Pocket *pocket);
