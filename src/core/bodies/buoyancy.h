// How liquid bears a body up, and presses it toward the side where it stands lower.
#pragma once

#include "core/bodies/body.h"
#include "core/bodies/loads.h"

void buoyancy_add(const World *world, const Body *body, BodyLoads *loads);
