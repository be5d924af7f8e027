// What acts on a body apart from contacts: gravity, a load, liquid and wind.
#pragma once

#include "core/bodies/body.h"

void bodies_apply_forces(World *world);
bool body_feels_wind(const World *world, const Body *body);
