// Cells of a structure that no body owns become bodies, once no brush has touched them for a
// moment.
#pragma once

#include "core/scree.h"

void bodies_create(World *world);
