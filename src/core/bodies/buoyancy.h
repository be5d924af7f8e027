// How liquid bears a body up.
#pragma once

#include "core/bodies/body.h"

// What weighs on a body and lifts it. Weights are in the units of Member.
typedef struct {
    int64_t load, lift;
    int64_t waterline; // the lift that one row deeper would add
    Fixed torque;
    Fixed flow; // sideways, of the liquid, summed over `samples`
    int samples, viscosity;
} BodyLoads;

void buoyancy_add(const World *world, const Body *body, BodyLoads *loads);
