// What acts on a body apart from contacts: gravity, a load, liquid and wind.
#pragma once

#include "core/scree.h"

void bodies_apply_forces(World *world);
