#include "core/bodies/spring.h"

#include "core/bodies/tie.h"

enum {
    WEIGHT_PER_STIFFNESS = 500, // stretches a tie by a whole cell
    DAMPING_SUBSTEPS = 8,       // it also resists the stretch that its speed would make in so long
    TRAVEL = ONE * 2 / 5,       // past this it is rigid
};

typedef struct SpringConstraint {
    Body *cell, *other;
    Vec stretch, arm; // the arm is in radii of gyration
    Fixed share_cell, share_other;
    Fixed softness; // the part of its stretch that a substep undoes
    // A block that stands on a spring is kept upright too.
    Fixed tilt, tilt_softness;
} SpringConstraint;

// An implicit step, which is stable however light the bodies are.
static Fixed softness_of(const Body *cell, int64_t inverse_mass) {
    const int64_t rate = (int64_t)cell->material->stiffness * WEIGHT_PER_STIFFNESS * GRAVITY;
    const Fixed step = rate * (inverse_mass / SUBSTEPS) / (INVERSE_MASS_UNIT / SUBSTEPS);
    return fixed_div(step, ONE + step * (1 + DAMPING_SUBSTEPS));
}

static SpringConstraint prepare_spring(const World *world, const Tie *tie) {
    Body *cell = body_of(world, tie->rope), *other = body_of(world, tie->other);
    SpringConstraint spring = {
        .cell = cell, .other = other, .stretch = vec_sub(tie_span(world, tie), tie->rest)};
    if (body_turns(other))
        spring.arm = vec_scale(tie_arm(world, tie), fixed_div(ONE, other->shape.gyration));
    const int64_t inverse_mass =
        cell->forces.inverse_mass +
        fixed_mul(other->forces.inverse_mass, ONE + vec_dot(spring.arm, spring.arm));
    spring.share_cell = fixed_div(cell->forces.inverse_mass, inverse_mass);
    spring.share_other = fixed_div(other->forces.inverse_mass, inverse_mass);
    spring.softness = softness_of(cell, inverse_mass);
    if (other->structure == STRUCTURE_BLOCK && body_turns(other) && tie->rest.y > 0 &&
        !other->joints.pinned) {
        const Fixed angle = other->pose.angle;
        spring.tilt =
            fixed_mul(angle - (Fixed)nearest_quarter(angle) * QUARTER_TURN, other->shape.gyration);
        spring.tilt_softness = softness_of(cell, other->forces.inverse_mass);
    }
    return spring;
}

void springs_prepare(World *world, const Island *island) {
    Bodies *bodies = world->bodies;
    bodies->spring_constraints.count = 0;
    EACH_INDEX(island->ties, index) {
        const Tie *tie = &bodies->ties.items[*index];
        if (tie_is_spring(tie) && !body_of(world, tie->rope)->sleep.packed)
            (void)APPEND(world, bodies->spring_constraints, prepare_spring(world, tie));
    }
}

static Vec stretch_of(const SpringConstraint *spring, const Motion *cell, const Motion *other) {
    const Vec swing = vec_scale(vec_perp(spring->arm), other->spin);
    return (Vec){spring->stretch.x + other->x + swing.x - cell->x,
                 spring->stretch.y + other->y + swing.y - cell->y};
}

static Fixed correction(Fixed now, Fixed before, Fixed softness) {
    return fixed_mul(now + DAMPING_SUBSTEPS * (now - before), softness);
}

static Fixed correction_with_stop(Fixed now, Fixed before, Fixed softness) {
    const Fixed soft = correction(now, before, softness);
    return soft + dead_zone(now - soft, TRAVEL) / 2;
}

static void solve_spring(const SpringConstraint *spring) {
    BodySolver *cell = &spring->cell->solver, *other = &spring->other->solver;
    const Vec now = stretch_of(spring, &cell->moved, &other->moved);
    const Vec before = stretch_of(spring, &cell->before, &other->before);
    const Vec excess = {correction_with_stop(now.x, before.x, spring->softness),
                        correction_with_stop(now.y, before.y, spring->softness)};
    const Vec drawn = vec_scale(excess, spring->share_other);
    cell->moved.x += fixed_mul(excess.x, spring->share_cell);
    cell->moved.y += fixed_mul(excess.y, spring->share_cell);
    other->moved.x -= drawn.x;
    other->moved.y -= drawn.y;
    other->moved.spin -= vec_cross(spring->arm, drawn) +
                         correction(spring->tilt + other->moved.spin,
                                    spring->tilt + other->before.spin, spring->tilt_softness);
}

void springs_solve(const Bodies *bodies) {
    for (int i = 0; i < bodies->spring_constraints.count; i++)
        solve_spring(&bodies->spring_constraints.items[i]);
}
