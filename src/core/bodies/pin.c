#include "core/bodies/pin.h"

#include "core/bodies/axis.h"
#include "core/bodies/hinge.h"

enum {
    ROUNDS = 2,
    MAX_LEVERAGE = 7,
    MENDING_SPEED = CELL_PER_TICK /
                    16, // of a joint that has been forced apart; any faster would throw its bodies
    LEAST_LOAD = 4000,  // a motor is as strong as if it joined this much more weight
};

typedef struct PinConstraint {
    Body *body, *base;
    Vec arm, base_arm, gap; // before either has moved

    // Of a motor. One that is off is a brake.
    Fixed speed, *lag;
    Fixed max_turn; // the most that it can change the speed by in a substep
    Fixed share;    // of that change, the body's
} PinConstraint;

// Radians a substep, for one unit of weight at a distance of one cell, times INVERSE_MASS_UNIT.
static int64_t inverse_inertia(const Body *body) {
    if (!body_turns(body)) return 0;
    return fixed_div(fixed_div(body->forces.inverse_mass, body->shape.gyration),
                     body->shape.gyration);
}

static void prepare_motor(const World *world, const Body *hinge, PinConstraint *constraint) {
    const Body *body = constraint->body, *base = constraint->base;
    const int64_t both = inverse_inertia(body) + inverse_inertia(base);
    if (!both) return;
    const int64_t weight = body->shape.mass + base->shape.mass + LEAST_LOAD;
    const int64_t torque = fixed_mul(weight, body->shape.radius) * hinge->material->torque / 100;
    constraint->speed = hinge_speed(world, hinge);
    constraint->max_turn =
        min_int64(torque, INT64_MAX / both) * both / (INVERSE_MASS_UNIT / GRAVITY);
    constraint->share = fixed_div(inverse_inertia(body), both);
}

static PinConstraint prepare_pin(const World *world, Pin *pin) {
    Body *body = body_of(world, pin->body), *base = body_of(world, pin->base);
    PinConstraint constraint = {.body = body, .base = base, .lag = &pin->lag};
    constraint.arm = vec_rotate(pin->at, body->rotation);
    constraint.base_arm = vec_rotate(pin->base_at, base->rotation);
    const Vec base_at =
        pin->base == GROUND ? pin->base_at : vec_add(base->pose.at, constraint.base_arm);
    constraint.gap = vec_between(world, base_at, vec_add(body->pose.at, constraint.arm));
    const Body *hinge = body_of(world, pin->hinge);
    if (body != hinge && hinge->material->rpm) prepare_motor(world, hinge, &constraint);
    return constraint;
}

void pins_prepare(World *world, const Island *island) {
    Bodies *bodies = world->bodies;
    bodies->pin_constraints.count = 0;
    EACH_INDEX(island->pins, index) {
        (void)APPEND(world, bodies->pin_constraints,
                     prepare_pin(world, &bodies->pins.items[*index]));
    }
}

// Radians a substep, of the body on its base.
static Fixed relative_turn(const PinConstraint *motor, Fixed body_spin, Fixed base_spin) {
    const Body *body = motor->body, *base = motor->base;
    return (body_turns(body) ? fixed_div(body_spin, body->shape.gyration) : 0) -
           (body_turns(base) ? fixed_div(base_spin, base->shape.gyration) : 0);
}

// It also makes up what it has lost to other constraints, or a brake would creep.
static void solve_motor(const PinConstraint *motor) {
    Body *body = motor->body, *base = motor->base;
    const Fixed lost =
        motor->speed - relative_turn(motor, body->velocity.spin, base->velocity.spin);
    *motor->lag = clamp_abs(*motor->lag + lost, min_int64(motor->max_turn, MAX_MOTOR_LAG));
    const Fixed now = relative_turn(motor, body->solver.moved.spin - body->solver.before.spin,
                                    base->solver.moved.spin - base->solver.before.spin);
    const Fixed turn = clamp_abs(motor->speed - now + *motor->lag, motor->max_turn);
    const Fixed own = fixed_mul(turn, motor->share);
    body->solver.moved.spin += fixed_mul(own, body->shape.gyration);
    base->solver.moved.spin -= fixed_mul(turn - own, base->shape.gyration);
}

// How far the end of an arm has swung since the pose was brought up to date. To use the arm as it
// was then would delay each force, and that feeds a swing.
static Vec swing_of(const Body *body, const Motion *moved, Vec arm) {
    if (!body_turns(body)) return (Vec){0};
    const Fixed angle = clamp_abs(fixed_div(moved->spin, body->shape.gyration), ONE);
    return vec_sub(vec_scale(vec_perp(arm), angle), vec_scale(arm, fixed_mul(angle, angle) / 2));
}

// Keeps the sums in range when a tiny body is pinned far from itself.
static Vec bounded_arm(const Body *body, Vec arm) {
    const Fixed limit = MAX_LEVERAGE * body->shape.gyration;
    return vec_clamp_abs(arm, limit);
}

static Vec gap_of(const PinConstraint *pin, const Motion *body, const Motion *base) {
    const Vec swings =
        vec_sub(swing_of(pin->body, body, pin->arm), swing_of(pin->base, base, pin->base_arm));
    return (Vec){pin->gap.x + swings.x + body->x - base->x,
                 pin->gap.y + swings.y + body->y - base->y};
}

// It closes the gap along an arm and then across it, as those two do not disturb each other.
static void solve_pin(const PinConstraint *pin) {
    Motion *body = &pin->body->solver.moved, *base = &pin->base->solver.moved;
    const Vec arm = bounded_arm(pin->body, vec_add(pin->arm, swing_of(pin->body, body, pin->arm)));
    const Vec base_arm =
        bounded_arm(pin->base, vec_add(pin->base_arm, swing_of(pin->base, base, pin->base_arm)));
    const Vec old = gap_of(pin, &pin->body->solver.before, &pin->base->solver.before);
    const Vec deferred = {dead_zone(old.x, MENDING_SPEED), dead_zone(old.y, MENDING_SPEED)};
    const Vec gap = vec_sub(gap_of(pin, body, base), deferred);
    const Vec lever = vec_max_abs(arm) > HALF ? arm : base_arm;
    Vec way = vec_max_abs(lever) > HALF ? vec_scale(lever, fixed_div(ONE, vec_length(lever) + 1))
                                        : (Vec){ONE, 0};
    const Motion body_was = *body, base_was = *base;
    for (int i = 0; i < 2; i++, way = vec_perp(way)) {
        ConstraintAxis axis;
        make_axis(&axis, pin->body, pin->base, way, arm, base_arm);
        const Fixed closed =
            relative_motion(&axis, body, base) - relative_motion(&axis, &body_was, &base_was);
        apply_correction(&axis, body, base, -vec_dot(gap, way) - closed);
    }
}

void pins_solve_pivots(const Bodies *bodies) {
    for (int i = 0; i < bodies->pin_constraints.count; i++) {
        const PinConstraint *pin = &bodies->pin_constraints.items[i];
        if (!pin->base->structure && pin->body->nearby.count) solve_pin(pin);
    }
}

void pins_solve(const Bodies *bodies) {
    const PinConstraint *items = bodies->pin_constraints.items;
    const int count = bodies->pin_constraints.count;
    for (int i = 0; i < count; i++)
        if (items[i].max_turn) solve_motor(&items[i]);
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < count; i++) solve_pin(&items[round % 2 ? count - 1 - i : i]);
}
