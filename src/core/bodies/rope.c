#include "core/bodies/rope.h"

#include "core/bodies/tie.h"

enum {
    THICKNESS_SQUARED = (Fixed)ROPE_THICKNESS * ROPE_THICKNESS / ONE,
    CRUSH_PARTS = 8, // tied cells that overlap are parted gently
};

typedef struct TieConstraint {
    Motion *rope, *other; // how far each has moved
    Vec span, arm;        // the arm is in radii of gyration
    Fixed length_squared, least_squared;
    Fixed share_rope, share_other;
    Fixed stiffness;
    bool boxed; // its ends must also stay in neighbouring cells, so that nothing leaks through
    bool turns;
} TieConstraint;

static TieConstraint prepare_tie(const World *world, const Tie *tie) {
    Body *rope = body_of(world, tie->rope), *other = body_of(world, tie->other);
    ASSERT(rope->structure == STRUCTURE_ROPE && (!other->sleep.asleep || other->sleep.packed));
    TieConstraint constraint = {
        .rope = &rope->solver.moved,
        .other = &other->solver.moved,
        .span = tie_span(world, tie),
        .length_squared = fixed_mul(tie->length, tie->length),
        .least_squared = other->structure == STRUCTURE_ROPE && rope->nearby.count >= HEAP_NEIGHBOURS
                             ? THICKNESS_SQUARED
                             : 0,
        .share_rope = HALF,
        .share_other = HALF,
        .stiffness = ONE,
        .boxed = rope->nearby.count < CABLE_NEIGHBOURS && other->structure != STRUCTURE_BALL &&
                 other->structure != STRUCTURE_HINGE &&
                 (tie->length == ONE || rope->forces.load_height || other->forces.load_height),
        .turns = other->structure == STRUCTURE_BLOCK && body_turns(other),
    };
    if (constraint.turns)
        constraint.arm = vec_scale(tie_arm(world, tie), fixed_div(ONE, other->shape.gyration));
    else if (rope->forces.inverse_mass == other->forces.inverse_mass &&
             rope->forces.inverse_mass * (rope->shape.mass + 1) > INVERSE_MASS_UNIT)
        return constraint;
    const int64_t inverse_mass = max_int64(
        1, rope->forces.inverse_mass + fixed_mul(other->forces.inverse_mass,
                                                 ONE + vec_dot(constraint.arm, constraint.arm)));
    constraint.share_rope = fixed_div(rope->forces.inverse_mass, inverse_mass);
    constraint.share_other = fixed_div(other->forces.inverse_mass, inverse_mass);
    // Under a load it stretches as much as it would between two bare cells.
    constraint.stiffness =
        min_int64(fixed_div(inverse_mass, 2 * INVERSE_MASS_UNIT / rope->shape.mass), ONE);
    return constraint;
}

void ropes_prepare(World *world, const Island *island) {
    Bodies *bodies = world->bodies;
    bodies->tie_constraints.count = 0;
    EACH_INDEX(island->ties, index) {
        const Tie *tie = &bodies->ties.items[*index];
        if (!tie_is_spring(tie))
            (void)APPEND(world, bodies->tie_constraints, prepare_tie(world, tie));
    }
}

// False if it was slack.
static inline bool solve_tie(const TieConstraint *tie) {
    Motion *rope = tie->rope, *other = tie->other;
    Vec span = {tie->span.x + other->x - rope->x, tie->span.y + other->y - rope->y};
    if (tie->turns) span = vec_add(span, vec_scale(vec_perp(tie->arm), other->spin));
    const Fixed squared = vec_dot(span, span);
    const bool taut = squared > tie->length_squared;
    if (!taut && squared >= tie->least_squared && (!tie->boxed || vec_max_abs(span) <= ONE))
        return false;
    // Close to the stretch over the length, with no square root.
    const Fixed wanted = clamp_int64(squared, tie->least_squared, tie->length_squared);
    const Fixed strain = fixed_div(squared - wanted, squared + wanted);
    Vec excess = vec_scale(span, taut ? fixed_mul(strain, tie->stiffness) : strain / CRUSH_PARTS);
    if (tie->boxed) {
        excess.x += dead_zone(span.x - excess.x, ONE);
        excess.y += dead_zone(span.y - excess.y, ONE);
    }
    rope->x += fixed_mul(excess.x, tie->share_rope);
    rope->y += fixed_mul(excess.y, tie->share_rope);
    const Vec drawn = vec_scale(excess, tie->share_other);
    other->x -= drawn.x;
    other->y -= drawn.y;
    if (tie->turns) other->spin -= vec_cross(tie->arm, drawn);
    return true;
}

// There and back: a sweep one way feeds waves that run that way, and a long bridge flaps apart.
void ropes_solve(const Bodies *bodies) {
    const TieConstraint *ties = bodies->tie_constraints.items;
    const int count = bodies->tie_constraints.count;
    bool moved = false;
    for (int i = 0; i < count; i++) moved |= solve_tie(&ties[i]);
    for (int i = count - 1; moved && i >= 0; i--) solve_tie(&ties[i]);
}
