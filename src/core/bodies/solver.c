#include "core/bodies/solver.h"

#include "core/bodies/contact.h"
#include "core/bodies/grid.h"
#include "core/bodies/pin.h"
#include "core/bodies/spring.h"
#include "core/bodies/tie.h"

enum {
    LEAST_BOUNCE = CELL_PER_TICK / 4,
    IMPACT_SPEED = CELL_PER_TICK / 4,
    // An old overlap is undone at about this speed, or a stack would be a spring.
    SEPARATION_SPEED = CELL_PER_TICK / 16,
    // The first contact to be solved takes all of a blow. Further rounds share it out, so that a
    // block that lands flat stays flat.
    SHARING_ROUNDS = 6,
};

// A tie, made ready for the substeps.
typedef struct TieConstraint {
    Body *rope, *other;
    Vec span, arm; // the arm is in radii of gyration
    Fixed length_squared;
    Fixed share_rope, share_other;
    Fixed stiffness;
    bool boxed; // its ends must also stay in neighbouring cells, so that nothing leaks through
} TieConstraint;

static TieConstraint prepare_tie(const World *world, const Tie *tie) {
    Body *rope = body_of(world, tie->rope), *other = body_of(world, tie->other);
    ASSERT(rope->structure == STRUCTURE_ROPE && !other->sleep.asleep);
    TieConstraint constraint = {.rope = rope, .other = other, .span = tie_span(world, tie)};
    if (body_turns(other))
        constraint.arm = vec_scale(tie_arm(world, tie), fixed_div(ONE, other->shape.gyration));
    const int64_t inverse_mass =
        rope->forces.inverse_mass +
        fixed_mul(other->forces.inverse_mass, ONE + vec_dot(constraint.arm, constraint.arm));
    constraint.length_squared = fixed_mul(tie->length, tie->length);
    constraint.share_rope = fixed_div(rope->forces.inverse_mass, inverse_mass);
    constraint.share_other = fixed_div(other->forces.inverse_mass, inverse_mass);
    // Under a load it stretches as much as it would between two bare cells.
    constraint.stiffness =
        min_int64(fixed_div(inverse_mass, 2 * INVERSE_MASS_UNIT / rope->shape.mass), ONE);
    constraint.boxed =
        rope->nearby.count < CABLE_NEIGHBOURS && other->structure != STRUCTURE_BALL &&
        other->structure != STRUCTURE_HINGE &&
        (tie->length == ONE || rope->forces.load_height || other->forces.load_height);
    return constraint;
}

static void prepare_ties(World *world) {
    Bodies *bodies = world->bodies;
    bodies->tie_constraints.count = 0;
    for (int i = 0; i < bodies->ties.count; i++) {
        const Tie *tie = &bodies->ties.items[i];
        if (!tie_is_spring(tie) && !body_of(world, tie->rope)->sleep.asleep)
            (void)APPEND(world, bodies->tie_constraints, prepare_tie(world, tie));
    }
}

static void solve_tie(const TieConstraint *constraint) {
    Motion *rope = &constraint->rope->solver.moved, *other = &constraint->other->solver.moved;
    const Vec swing = vec_scale(vec_perp(constraint->arm), other->spin);
    const Vec span = {constraint->span.x + other->x + swing.x - rope->x,
                      constraint->span.y + other->y + swing.y - rope->y};
    const Fixed squared = vec_dot(span, span);
    if (squared <= constraint->length_squared && !constraint->boxed) return;
    // Close to the stretch over the length, with no square root.
    const Fixed strain = fixed_div(max_int64(squared - constraint->length_squared, 0),
                                   squared + constraint->length_squared);
    Vec excess = vec_scale(span, fixed_mul(strain, constraint->stiffness));
    if (constraint->boxed) {
        excess.x += dead_zone(span.x - excess.x, ONE);
        excess.y += dead_zone(span.y - excess.y, ONE);
    }
    rope->x += fixed_mul(excess.x, constraint->share_rope);
    rope->y += fixed_mul(excess.y, constraint->share_rope);
    const Vec drawn = vec_scale(excess, constraint->share_other);
    other->x -= drawn.x;
    other->y -= drawn.y;
    other->spin -= vec_cross(constraint->arm, drawn);
}

// Adds to a contact's total push, which never goes below zero.
static void accumulate(Contact *contact, Motion *a, Motion *b, Fixed more) {
    const Fixed pushed = min_int64(max_int64(contact->pushed + more, 0), contact->max_push);
    if (pushed != contact->pushed)
        apply_correction(&contact->normal, a, b, pushed - contact->pushed);
    contact->pushed = pushed;
}

static inline Fixed overlap_of(const Contact *contact) {
    return -contact->gap - contact->deferred -
           relative_motion(&contact->normal, &contact->a->solver.moved, &contact->b->solver.moved);
}

// True if it was an impact.
static bool solve_overlap(Contact *contact) {
    contact->pushed = contact->deferred = 0;
    Fixed overlap = overlap_of(contact);
    if (overlap <= 0) return false;
    if (overlap > SEPARATION_SPEED) {
        const Fixed old =
            -contact->gap - relative_motion(&contact->normal, &contact->a->solver.before,
                                            &contact->b->solver.before);
        contact->deferred =
            min_int64(max_int64(old - old / (2 * SUBSTEPS) - SEPARATION_SPEED, 0), overlap);
        overlap -= contact->deferred;
    }
    accumulate(contact, &contact->a->solver.moved, &contact->b->solver.moved, overlap);
    contact->gap += overlap - contact->pushed;
    if (contact->pushed < IMPACT_SPEED) return false;
    return contact->a->solver.hit = contact->b->solver.hit = true;
}

static void share_impact(Contact *contact) {
    if (contact->a->solver.hit || (contact->b->solver.hit && contact->b->structure))
        accumulate(contact, &contact->a->solver.moved, &contact->b->solver.moved,
                   overlap_of(contact));
}

static void solve_friction(Contact *contact) {
    Body *a = contact->a, *b = contact->b;
    if (!contact->approach) {
        contact->approach =
            max_int64(-relative_motion(&contact->normal, &a->velocity, &b->velocity), 1);
        contact->slipped = relative_motion(&contact->tangent, &a->solver.before, &b->solver.before);
    }
    const Fixed slip =
        relative_motion(&contact->tangent, &a->solver.moved, &b->solver.moved) - contact->slipped;
    const Fixed held = clamp_abs(slip, fixed_mul(contact->pushed, contact->grip));
    apply_correction(&contact->tangent, &a->solver.moved, &b->solver.moved, -held);
    contact->slipped += slip - held;
}

// The ground comes last, so that no other contact leaves a body inside it.
#define EACH_CONTACT(bodies, contact)                                                              \
    for (const Contacts *list = (bodies)->contacts; list < (bodies)->contacts + 2; list++)         \
        for (Contact * (contact) = list->items;                                                    \
             (contact) && (contact) < list->items + list->count; (contact)++)

static void solve_contacts(const Bodies *bodies) {
    bool jolted = false;
    EACH_CONTACT(bodies, contact) jolted |= solve_overlap(contact);
    for (int round = 0; jolted && round < SHARING_ROUNDS; round++)
        EACH_CONTACT(bodies, contact) share_impact(contact);
    EACH_CONTACT(bodies, contact) {
        if (contact->pushed) solve_friction(contact);
    }
}

static void integrate(Body *body) {
    body->solver.before = body->solver.moved;
    body->solver.hit = false;
    body->solver.moved.x += clamp_abs(body->velocity.x + body->forces.acceleration.x, TOP_SPEED);
    body->solver.moved.y += clamp_abs(body->velocity.y + body->forces.acceleration.y, TOP_SPEED);
    body->solver.moved.spin += body->velocity.spin + body->forces.acceleration.spin;
}

static bool has_moved(const Body *body, Fixed distance) {
    const Fixed left = distance - vec_max_abs((Vec){body->solver.moved.x, body->solver.moved.y});
    const Fixed spin = body->structure == STRUCTURE_BLOCK ? llabs(body->solver.moved.spin) : 0;
    return spin * body->shape.radius >= left * body->shape.gyration;
}

// False once the contacts are out of date.
static bool substep(World *world) {
    const Bodies *bodies = world->bodies;
    EACH_AWAKE(world, body) integrate(body);
    // There and back: a sweep one way feeds waves that run that way, and a long bridge flaps apart.
    for (int i = 0; i < bodies->tie_constraints.count; i++)
        solve_tie(&bodies->tie_constraints.items[i]);
    for (int i = bodies->tie_constraints.count - 1; i >= 0; i--)
        solve_tie(&bodies->tie_constraints.items[i]);
    springs_solve(bodies);
    pins_solve(bodies);
    solve_contacts(bodies);
    bool in_range = true;
    EACH_AWAKE(world, body) {
        body->velocity = (Motion){body->solver.moved.x - body->solver.before.x,
                                  body->solver.moved.y - body->solver.before.y,
                                  body->solver.moved.spin - body->solver.before.spin};
        body_limit_speed(body);
        in_range &= !has_moved(body, CONTACT_RANGE);
    }
    return in_range;
}

static bool is_stale(const Contact *contact) {
    return contact->a->solver.stale || contact->b->solver.stale;
}

// Contacts bounce as they end.
static bool bounces(const Contact *contact) {
    return contact->approach >= LEAST_BOUNCE && contact->max_push == ONE && is_stale(contact);
}

static void record_impact(Contact *contact) {
    Body *a = contact->a, *b = contact->b;
    const Fixed share =
        fixed_div(a->forces.inverse_mass, a->forces.inverse_mass + b->forces.inverse_mass);
    const Fixed speed = min_int64(contact->approach, TOP_SPEED);
    body_strike(a, fixed_mul(speed, share), contact->where);
    body_strike(b, fixed_mul(speed, ONE - share), contact->where);
    contact->pushed = 0;
}

static void bounce(Contact *contact) {
    Body *a = contact->a, *b = contact->b;
    const int percent = max_int(a->material->bounce, b->structure ? b->material->bounce : 0);
    const Fixed parting = relative_motion(&contact->normal, &a->velocity, &b->velocity);
    accumulate(contact, &a->velocity, &b->velocity, contact->approach * percent / 100 - parting);
}

static void update_pose(const World *world, Body *body) {
    Pose *pose = &body->pose;
    pose->at = vec_add(pose->at, (Vec){clamp_abs(body->solver.moved.x, ONE),
                                       clamp_abs(body->solver.moved.y, ONE)});
    pose->at.x += to_fixed(wrap_x(world, fixed_floor(pose->at.x)) - fixed_floor(pose->at.x));
    if (body_has_angle(body) && body->solver.moved.spin) {
        pose->angle =
            (pose->angle + fixed_div(body->solver.moved.spin, body->shape.gyration)) % FULL_TURN;
        body->rotation = rotation_of(pose->angle);
    }
    body->solver.moved = (Motion){0};
    body_limit_speed(body);
}

static void end_contacts(Bodies *bodies) {
    bool struck = false;
    EACH_CONTACT(bodies, contact) {
        if (!bounces(contact)) continue;
        record_impact(contact);
        struck = true;
    }
    for (int round = 0; struck && round < SHARING_ROUNDS; round++) EACH_CONTACT(bodies, contact) {
            if (bounces(contact)) bounce(contact);
        }
    for (Contacts *list = bodies->contacts; list < bodies->contacts + 2; list++) {
        int kept = 0;
        for (int i = 0; i < list->count; i++)
            if (!is_stale(&list->items[i]) && kept++ != i) list->items[kept - 1] = list->items[i];
        list->count = kept;
    }
}

void bodies_solve(World *world) {
    EACH_AWAKE(world, body) body->solver.stale = true;
    for (int left = SUBSTEPS; left > 0;) {
        contacts_find(world, left);
        prepare_ties(world);
        springs_prepare(world);
        pins_prepare(world);
        for (bool in_range = true; in_range && left > 0; left--) in_range = substep(world);
        EACH_AWAKE(world, body)
        body->solver.stale = !left || has_moved(body, CONTACT_RANGE * 2 / 3);
        end_contacts(world->bodies);
        EACH_AWAKE(world, body) {
            if (body->solver.stale) update_pose(world, body);
        }
    }
}
