#include "core/bodies/solver.h"

#include "core/bodies/budget.h"
#include "core/bodies/contact.h"
#include "core/bodies/grid.h"
#include "core/bodies/pin.h"
#include "core/bodies/rope.h"
#include "core/bodies/spring.h"

enum {
    LEAST_BOUNCE = CELL_PER_TICK / 4,
    IMPACT_SPEED = CELL_PER_TICK / 4,
    // An old overlap is undone at about this speed, or a stack would be a spring.
    SEPARATION_SPEED = CELL_PER_TICK / 16,
    // The first contact to be solved takes all of a blow. Further rounds share it out, so that a
    // block that lands flat stays flat.
    SHARING_ROUNDS = 6,
    LARGEST_MACHINE = 32,               // bodies
    STOPPING_PERCENT = 115,             // of the budget
    LEAST_SHARED = CELL_PER_TICK / 256, // in a round, for there to be another
};

// Adds to a contact's total push, which never goes below zero. Returns the size of the change.
static inline Fixed accumulate(Contact *contact, Motion *a, Motion *b, Fixed more) {
    const Fixed change =
        clamp_int64(contact->pushed + more, 0, contact->max_push) - contact->pushed;
    if (change) apply_correction(&contact->normal, a, b, change);
    contact->pushed += change;
    return llabs(change);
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

static void share_impacts(Bodies *bodies) {
    Contact *first = NULL, **last = &first;
    EACH_CONTACT(bodies, contact) {
        if (!contact->a->solver.hit && !(contact->b->solver.hit && contact->b->structure)) continue;
        *last = contact;
        last = &contact->next_hit;
    }
    *last = NULL;
    bool shared = false;
    for (int round = 0; round < SHARING_ROUNDS && !shared; round++) {
        shared = true;
        for (Contact *contact = first; contact; contact = contact->next_hit) {
            Body *a = contact->a, *b = contact->b;
            body_charge(bodies, a, WORK_SHARING);
            shared &= accumulate(contact, &a->solver.moved, &b->solver.moved, overlap_of(contact)) <
                      LEAST_SHARED;
        }
    }
}

static void solve_contacts(Bodies *bodies) {
    bool hit = false;
    EACH_CONTACT(bodies, contact) hit |= solve_overlap(contact);
    if (hit) share_impacts(bodies);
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
static bool substep(World *world, const Island *island) {
    Bodies *bodies = world->bodies;
    bodies->work_left -=
        (int64_t)(bodies->contacts[0].count + bodies->contacts[1].count) * WORK_CONTACT_STEP;
    EACH_OF_ISLAND(world, island, body) integrate(body);
    ropes_solve(bodies);
    springs_solve(bodies);
    pins_solve(bodies);
    solve_contacts(bodies);
    pins_solve_pivots(bodies);
    bool in_range = true;
    EACH_OF_ISLAND(world, island, body) {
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

static void update_pose(const World *world, Body *body, Fixed limit) {
    Pose *pose = &body->pose;
    const Vec moved = {body->solver.moved.x, body->solver.moved.y};
    pose->at = vec_add(pose->at, vec_clamp_abs(moved, limit));
    pose->at.x += to_fixed(wrap_x(world, fixed_floor(pose->at.x)) - fixed_floor(pose->at.x));
    if (body_has_angle(body) && body->solver.moved.spin) {
        pose->angle =
            (pose->angle + fixed_div(body->solver.moved.spin, body->shape.gyration)) % FULL_TURN;
        body->rotation = rotation_of(pose->angle);
    }
    body->solver.moved = (Motion){0};
    body_limit_speed(body);
}

static void end_contacts(Bodies *bodies, int substeps) {
    Contact *first = NULL, **last = &first;
    EACH_CONTACT(bodies, contact) {
        contact->a->crowd.work += (int64_t)substeps * WORK_CONTACT_STEP;
        if (!bounces(contact)) continue;
        record_impact(contact);
        *last = contact;
        last = &contact->next_hit;
    }
    *last = NULL;
    for (int round = 0; round < SHARING_ROUNDS; round++)
        for (Contact *contact = first; contact; contact = contact->next_hit) bounce(contact);
    for (Contacts *list = bodies->contacts; list < bodies->contacts + 2; list++) {
        int kept = 0;
        for (int i = 0; i < list->count; i++)
            if (!is_stale(&list->items[i]) && kept++ != i) list->items[kept - 1] = list->items[i];
        list->count = kept;
    }
}

// Whether it has contacts that can go out of date, or arms that turn.
static bool needs_updates(const World *world, const Island *island) {
    const bool joined =
        island->ties.first < island->ties.end || island->pins.first < island->pins.end;
    EACH_OF_ISLAND(world, island, body) {
        if (body->nearby.ground.width || (joined && body_turns(body))) return true;
    }
    return island->pairs.first < island->pairs.end;
}

// Once a tick has cost too much, its bodies lose what is left of it, and crowd.c then thins them
// out. A machine keeps its pace.
static bool must_stop(const Bodies *bodies, const Island *island) {
    const bool is_machine = island->pins.first < island->pins.end &&
                            island->bodies.end - island->bodies.first <= LARGEST_MACHINE;
    return bodies->work_left < 0 && !is_machine;
}

// Returns how many substeps it left out.
static int solve_island(World *world, const Island *island) {
    const bool updates = needs_updates(world, island);
    EACH_OF_ISLAND(world, island, body) body->solver.stale = true;
    int left = SUBSTEPS;
    for (bool done = updates && must_stop(world->bodies, island); !done;) {
        if (updates) contacts_find(world, island, left);
        ropes_prepare(world, island);
        springs_prepare(world, island);
        pins_prepare(world, island);
        const int had = left;
        for (bool in_range = true; in_range && !done;) {
            in_range = substep(world, island) || !updates;
            done = !--left || (updates && must_stop(world->bodies, island));
        }
        EACH_OF_ISLAND(world, island, body) {
            body->solver.stale = done || has_moved(body, CONTACT_RANGE * 2 / 3);
        }
        end_contacts(world->bodies, had - left);
        EACH_OF_ISLAND(world, island, body) {
            if (body->solver.stale) update_pose(world, body, updates ? ONE : SUBSTEPS * TOP_SPEED);
        }
    }
    return left;
}

void bodies_solve(World *world) {
    Bodies *bodies = world->bodies;
    const int count = islands_sort(world);
    bodies->ties_solved = bodies->pins_solved = 0;
    for (int number = 0; number < count; number++) {
        const Island island = island_get(bodies, number);
        bodies->ties_solved += (int)(island.ties.end - island.ties.first);
        bodies->pins_solved += (int)(island.pins.end - island.pins.first);
    }
    bodies->work_left = ((int64_t)bodies->budget * STOPPING_PERCENT / 100) + budget_excused(world) -
                        budget_spent(world);
    for (int number = 0; number < count; number++) {
        const Island island = island_get(bodies, number);
        const int skipped = solve_island(world, &island);
        EACH_OF_ISLAND(world, &island, body) body->solver.skipped = skipped;
    }
}
