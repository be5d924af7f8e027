// Moves the bodies through a tick in substeps. Each lets them coast, then moves them the least
// that satisfies every tie and contact in turn; how far they went is their new velocity.
#include "core/bodies/contact.h"
#include "core/bodies/grid.h"

enum {
    LEAST_BOUNCE = CELL_A_TICK / 4,
    JOLT = CELL_A_TICK / 4,
    // An old overlap is undone at about this speed, or a stack would be a spring.
    PARTING = CELL_A_TICK / 16,
    // The first contact to be solved takes all of a blow. Further rounds share it out, so that a
    // block that lands flat stays flat.
    SHARING_ROUNDS = 6,
};

// A tie, made ready for the substeps.
struct Pull {
    Body *rope, *other;
    Vec span, arm; // the arm is in radii of gyration
    Fixed length_squared;
    Fixed share_rope, share_other;
    Fixed stiffness;
    bool boxed; // its ends must also stay in neighbouring cells, so that nothing leaks through
};

static Pull make_pull(const World *world, const Tie *tie) {
    Body *rope = body_of(world, tie->rope), *other = body_of(world, tie->other);
    Pull pull = {.rope = rope, .other = other, .span = tie_span(world, tie)};
    if (body_turns(other)) pull.arm = scaled(tie_arm(world, tie), over(ONE, other->form.gyration));
    const int64_t lightness =
        rope->lightness + times(other->lightness, ONE + dot(pull.arm, pull.arm));
    pull.length_squared = times(tie->length, tie->length);
    pull.share_rope = over(rope->lightness, lightness);
    pull.share_other = over(other->lightness, lightness);
    // Under a load it stretches as much as it would between two bare cells.
    pull.stiffness = fixed_min(over(lightness, 2 * LIGHTEST / rope->form.mass), ONE);
    pull.boxed = rope->crowd < CABLE && other->structure != STRUCTURE_BALL &&
                 (tie->length == ONE || rope->load_height || other->load_height);
    return pull;
}

static void make_pulls(World *world) {
    Bodies *bodies = world->bodies;
    bodies->pulls.count = 0;
    for (int i = 0; i < bodies->ties.count; i++) {
        const Tie *tie = &bodies->ties.items[i];
        if (!body_of(world, tie->rope)->asleep)
            (void)APPEND(world, bodies->pulls, make_pull(world, tie));
    }
}

static void solve_pull(const Pull *pull) {
    Motion *rope = &pull->rope->moved, *other = &pull->other->moved;
    const Vec swing = scaled(left_of(pull->arm), other->spin);
    const Vec span = {pull->span.x + other->x + swing.x - rope->x,
                      pull->span.y + other->y + swing.y - rope->y};
    const Fixed squared = dot(span, span);
    if (squared <= pull->length_squared && !pull->boxed) return;
    // Close to the stretch over the length, with no square root.
    const Fixed strain =
        over(fixed_max(squared - pull->length_squared, 0), squared + pull->length_squared);
    Vec excess = scaled(span, times(strain, pull->stiffness));
    if (pull->boxed) {
        excess.x += beyond(span.x - excess.x, ONE);
        excess.y += beyond(span.y - excess.y, ONE);
    }
    rope->x += times(excess.x, pull->share_rope);
    rope->y += times(excess.y, pull->share_rope);
    const Vec drawn = scaled(excess, pull->share_other);
    other->x -= drawn.x;
    other->y -= drawn.y;
    other->spin -= cross(pull->arm, drawn);
}

static inline Fixed along(const Axis *axis, const Motion *a, const Motion *b) {
    return (axis->way.x * (a->x - b->x) + axis->way.y * (a->y - b->y) + axis->arm_a * a->spin -
            axis->arm_b * b->spin) /
           ONE;
}

static inline void shove(const Axis *axis, Motion *a, Motion *b, Fixed distance) {
    const Fixed far_a = times(distance, axis->share_a), far_b = times(distance, axis->share_b);
    a->x += times(axis->way.x, far_a);
    a->y += times(axis->way.y, far_a);
    a->spin += times(axis->arm_a, far_a);
    b->x -= times(axis->way.x, far_b);
    b->y -= times(axis->way.y, far_b);
    b->spin -= times(axis->arm_b, far_b);
}

// Adds to what a contact has pushed, which is never below nothing.
static void push_more(Contact *contact, Motion *a, Motion *b, Fixed more) {
    const Fixed pushed = fixed_min(fixed_max(contact->pushed + more, 0), contact->most);
    if (pushed != contact->pushed) shove(&contact->normal, a, b, pushed - contact->pushed);
    contact->pushed = pushed;
}

static inline Fixed overlap_of(const Contact *contact) {
    return -contact->gap - contact->excused -
           along(&contact->normal, &contact->a->moved, &contact->b->moved);
}

// True if it was a jolt.
static bool separate(Contact *contact) {
    contact->pushed = contact->excused = 0;
    Fixed overlap = overlap_of(contact);
    if (overlap <= 0) return false;
    if (overlap > PARTING) {
        const Fixed old =
            -contact->gap - along(&contact->normal, &contact->a->before, &contact->b->before);
        contact->excused = fixed_min(fixed_max(old - old / (2 * SUBSTEPS) - PARTING, 0), overlap);
        overlap -= contact->excused;
    }
    push_more(contact, &contact->a->moved, &contact->b->moved, overlap);
    contact->gap += overlap - contact->pushed;
    if (contact->pushed < JOLT) return false;
    return contact->a->jolted = contact->b->jolted = true;
}

static void share_jolt(Contact *contact) {
    if (contact->a->jolted || (contact->b->jolted && contact->b->structure))
        push_more(contact, &contact->a->moved, &contact->b->moved, overlap_of(contact));
}

static void rub(Contact *contact) {
    Body *a = contact->a, *b = contact->b;
    if (!contact->approach) {
        contact->approach = fixed_max(-along(&contact->normal, &a->velocity, &b->velocity), 1);
        contact->slipped = along(&contact->tangent, &a->before, &b->before);
    }
    const Fixed slip = along(&contact->tangent, &a->moved, &b->moved) - contact->slipped;
    const Fixed held = within(slip, times(contact->pushed, contact->grip));
    shove(&contact->tangent, &a->moved, &b->moved, -held);
    contact->slipped += slip - held;
}

// The ground comes last, and so has the last word.
#define EACH_CONTACT(bodies, contact)                                                              \
    for (const Contacts *list = (bodies)->contacts; list < (bodies)->contacts + 2; list++)         \
        for (Contact * (contact) = list->items;                                                    \
             (contact) && (contact) < list->items + list->count; (contact)++)

static void solve_contacts(const Bodies *bodies) {
    bool jolted = false;
    EACH_CONTACT(bodies, contact) jolted |= separate(contact);
    for (int round = 0; jolted && round < SHARING_ROUNDS; round++)
        EACH_CONTACT(bodies, contact) share_jolt(contact);
    EACH_CONTACT(bodies, contact) {
        if (contact->pushed) rub(contact);
    }
}

static void coast(Body *body) {
    body->before = body->moved;
    body->jolted = false;
    body->moved.x += within(body->velocity.x + body->acceleration.x, TOP_SPEED);
    body->moved.y += within(body->velocity.y + body->acceleration.y, TOP_SPEED);
    body->moved.spin += body->velocity.spin + body->acceleration.spin;
}

static bool has_moved(const Body *body, Fixed distance) {
    const Fixed left = distance - extent_of((Vec){body->moved.x, body->moved.y});
    const Fixed spin = body->structure == STRUCTURE_BLOCK ? llabs(body->moved.spin) : 0;
    return spin * body->form.radius >= left * body->form.gyration;
}

// False once the contacts are out of date.
static bool substep(World *world) {
    const Bodies *bodies = world->bodies;
    EACH_AWAKE(world, body) coast(body);
    // There and back: a sweep one way feeds waves that run that way, and a long bridge flaps apart.
    for (int i = 0; i < bodies->pulls.count; i++) solve_pull(&bodies->pulls.items[i]);
    for (int i = bodies->pulls.count - 1; i >= 0; i--) solve_pull(&bodies->pulls.items[i]);
    solve_contacts(bodies);
    bool in_range = true;
    EACH_AWAKE(world, body) {
        body->velocity = (Motion){body->moved.x - body->before.x, body->moved.y - body->before.y,
                                  body->moved.spin - body->before.spin};
        body_limit_speed(body);
        in_range &= !has_moved(body, CONTACT_RANGE);
    }
    return in_range;
}

static bool is_stale(const Contact *contact) {
    return contact->a->stale || contact->b->stale;
}

// Contacts bounce as they end.
static bool bounces(const Contact *contact) {
    return contact->approach >= LEAST_BOUNCE && contact->most == ONE && is_stale(contact);
}

static void strike(Contact *contact) {
    Body *a = contact->a, *b = contact->b;
    const Fixed share = over(a->lightness, a->lightness + b->lightness);
    const Fixed speed = fixed_min(contact->approach, TOP_SPEED);
    body_strike(a, times(speed, share), contact->where);
    body_strike(b, times(speed, ONE - share), contact->where);
    contact->pushed = 0;
}

static void bounce(Contact *contact) {
    Body *a = contact->a, *b = contact->b;
    const int percent = max_int(a->material->bounce, b->structure ? b->material->bounce : 0);
    const Fixed parting = along(&contact->normal, &a->velocity, &b->velocity);
    push_more(contact, &a->velocity, &b->velocity, contact->approach * percent / 100 - parting);
}

static void update_pose(const World *world, Body *body) {
    Pose *pose = &body->pose;
    pose->at = plus(pose->at, (Vec){within(body->moved.x, ONE), within(body->moved.y, ONE)});
    pose->at.x += fixed_of(wrap_x(world, floor_of(pose->at.x)) - floor_of(pose->at.x));
    if (body->structure == STRUCTURE_BLOCK && body->moved.spin) {
        pose->angle = (pose->angle + over(body->moved.spin, body->form.gyration)) % FULL_TURN;
        body->turn = turn_of(pose->angle);
    }
    body->moved = (Motion){0};
    body_limit_speed(body);
}

static void end_contacts(Bodies *bodies) {
    bool struck = false;
    EACH_CONTACT(bodies, contact) {
        if (!bounces(contact)) continue;
        strike(contact);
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
    EACH_AWAKE(world, body) body->stale = true;
    for (int left = SUBSTEPS; left > 0;) {
        contacts_find(world, left);
        make_pulls(world);
        for (bool in_range = true; in_range && left > 0; left--) in_range = substep(world);
        EACH_AWAKE(world, body) body->stale = !left || has_moved(body, CONTACT_RANGE * 2 / 3);
        end_contacts(world->bodies);
        EACH_AWAKE(world, body) {
            if (body->stale) update_pose(world, body);
        }
    }
}
