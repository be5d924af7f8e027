// One direction along which a contact or a pin moves two bodies.
#pragma once

#include "core/bodies/body.h"

typedef struct {
    Vec way;                // that `a` goes
    Fixed arm_a, arm_b;     // the turning that goes with a unit of that
    Fixed share_a, share_b; // of a correction
} ConstraintAxis;

// Returns the inverse of the mass that the pair has along it.
static inline int64_t make_axis(ConstraintAxis *axis, const Body *a, const Body *b, Vec way,
                                Vec arm_a, Vec arm_b) {
    axis->way = way;
    axis->arm_a = body_turns(a) ? fixed_div(vec_cross(arm_a, way), a->shape.gyration) : 0;
    axis->arm_b = body_turns(b) ? fixed_div(vec_cross(arm_b, way), b->shape.gyration) : 0;
    const int64_t inverse_mass =
        fixed_mul(a->forces.inverse_mass, ONE + fixed_mul(axis->arm_a, axis->arm_a)) +
        fixed_mul(b->forces.inverse_mass, ONE + fixed_mul(axis->arm_b, axis->arm_b));
    ASSERT(inverse_mass > 0);
    axis->share_a = fixed_div(a->forces.inverse_mass, inverse_mass);
    axis->share_b = fixed_div(b->forces.inverse_mass, inverse_mass);
    return inverse_mass;
}

static inline Fixed relative_motion(const ConstraintAxis *axis, const Motion *a, const Motion *b) {
    return (axis->way.x * (a->x - b->x) + axis->way.y * (a->y - b->y) + axis->arm_a * a->spin -
            axis->arm_b * b->spin) /
           ONE;
}

static inline void apply_correction(const ConstraintAxis *axis, Motion *a, Motion *b,
                                    Fixed distance) {
    const Fixed far_a = fixed_mul(distance, axis->share_a);
    a->x += fixed_mul(axis->way.x, far_a);
    a->y += fixed_mul(axis->way.y, far_a);
    a->spin += fixed_mul(axis->arm_a, far_a);
    if (!axis->share_b) return; // the ground
    const Fixed far_b = fixed_mul(distance, axis->share_b);
    b->x -= fixed_mul(axis->way.x, far_b);
    b->y -= fixed_mul(axis->way.y, far_b);
    b->spin -= fixed_mul(axis->arm_b, far_b);
}
