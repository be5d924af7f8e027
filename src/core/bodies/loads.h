// The forces on a body in one tick, as they are summed.
#pragma once

#include "core/bodies/vec.h"

// Weights and forces are in the units of Member.
typedef struct {
    int64_t load, lift;
    int64_t waterline; // the lift that one row deeper would add
    Vec thrust;        // of what flows against it
    int64_t swept;     // the weight of that, in a tick: it cannot drive the body faster than itself
    Fixed torque;
    Fixed flow; // sideways, of the liquid, summed over `samples`
    int samples, viscosity;
    bool windy;
} BodyLoads;

static inline void loads_add_thrust(BodyLoads *loads, Vec arm, Vec thrust) {
    loads->thrust = vec_add(loads->thrust, thrust);
    loads->torque += arm.x * thrust.y - arm.y * thrust.x;
}
