#include "core/bodies/crowd.h"

#include "core/bodies/budget.h"
#include "core/bodies/drop.h"
#include "core/bodies/energy.h"
#include "core/bodies/fracture.h"
#include "core/bodies/grid.h"
#include "core/bodies/group.h"
#include "core/bodies/hinge.h"
#include "core/bodies/sleep.h"
#include "core/bodies/tie.h"
#include "core/bodies/work.h"

enum {
    FORGETTING_TICKS = 32, // what a body cost in its last turn counts for less and less
    HARD_LANDING = SPEED_UNIT / 2,
    BURYING_SPEED = CELL_PER_TICK / 2,
    SHORTEST_TURN = 6,   // ticks
    LONGEST_WAIT = 1200, // ticks
    MOST_TURNS = 6,      // for a body that goes nowhere
    LARGE_BODY = 32,     // cells
    SCATTER = 100003,    // a prime above MAX_BODIES, so its multiples come to every body
    SALT = 0xb0d4,
};

// Which groups leave the solver first. Within a rank, the lowest does.
enum { RANK_LOSES_NOTHING, RANK_SMALL = WORLD_MAX_SIDE, RANK_LARGE = 2 * WORLD_MAX_SIDE };

// Turns are given out, and taken back, up to this, so that it is some time before the next.
static int work_target(const Bodies *bodies) {
    return bodies->budget / 8 * 7;
}

static bool is_solved(const Body *body) {
    return body->structure && !body->sleep.asleep;
}

// By its first cell, and its last.
static bool is_wet(const World *world, const Body *body) {
    const Point first = place_of(body->members), last = place_of(&body->members[body->count - 1]);
    return phase_at(world, point_offset(first, -1, 0)) == TRAIT_LIQUID ||
           phase_at(world, point_offset(last, 1, 0)) == TRAIT_LIQUID;
}

// Without its joints.
static int likely_work(const World *world, const Body *body, bool landed) {
    const int rim = body->structure == STRUCTURE_BLOCK ? body->shape.rim_count : 1;
    // A ball that has just rounded itself may be wedged on all sides.
    const int bulk = body->structure == STRUCTURE_BALL ? min_int(body->count, 8) : 1;
    const int gaps = body->shape.width * body->shape.height - body->count;
    return body_least_work(body) + WORK_BOX_CELL * gaps +
           (is_wet(world, body) ? body_wet_work(body) : 0) +
           max_int(WORK_RIM_CELL * min_int(rim, MAX_OUTLINE_COUNTED),
                   landed ? WORK_LANDED * bulk : 0);
}

// Whether another solid is just above it or, with `by_crowd`, a body of the crowd is.
static bool is_covered(const World *world, const Body *body, bool by_crowd) {
    const int index = (int)(body - world->bodies->all.items);
    EACH_MEMBER(body, member) {
        const Point above = point_offset(place_of(member), 0, 1);
        const int owner = owner_at(world, above);
        if ((phase_at(world, above) == TRAIT_SOLID) & (owner != index) &&
            (!by_crowd || body_of(world, owner)->crowd.state))
            return true;
    }
    return false;
}

// Rope that lies on rope may all be in the air.
static bool has_landed(const World *world, const Body *body) {
    if (body->structure == STRUCTURE_ROPE) return false;
    EACH_MEMBER(body, member) {
        const Point below = point_offset(place_of(member), 0, -1);
        if (phase_at(world, below) >= TRAIT_POWDER &&
            body_of(world, owner_at(world, below)) != body)
            return true;
    }
    return false;
}

static bool is_newcomer(const Body *body) {
    return is_solved(body) && !body->sleep.awake_ticks;
}

// It stops counting once that is over the budget.
static int64_t newcomers_work(const World *world) {
    const Bodies *bodies = world->bodies;
    int64_t work = (int64_t)bodies->cells_waiting * (WORK_BODY + WORK_CELL + WORK_RIM_CELL);
    EACH_BODY(world, index, body) {
        if (work > bodies->budget) return work;
        // The last of a great many that were drawn at once fall with those that were made first.
        const bool goes_ahead =
            bodies->loose.count && body->crowd.state == CROWD_FALLING && !body->sleep.awake_ticks;
        if (is_newcomer(body) || goes_ahead)
            work += likely_work(world, body, has_landed(world, body));
    }
    for (int i = 0; i < bodies->pins.count; i++)
        work += is_newcomer(body_of(world, bodies->pins.items[i].body)) ? WORK_PIN : 0;
    return work;
}

static bool joins_crowd(const World *world, int a, int b) {
    const Body *first = body_of(world, a), *second = body_of(world, b);
    return (is_solved(first) && second->crowd.state) || (is_solved(second) && first->crowd.state);
}

// Whether any of the crowd is not at rest, or has been joined to a body that moves.
static bool crowd_stirs(const World *world) {
    const Bodies *bodies = world->bodies;
    bool rests = false, newcomers = false;
    EACH_BODY(world, index, body) {
        if (body_stirs_in_crowd(body)) return true;
        rests |= body->crowd.state != CROWD_NONE;
        newcomers |= is_newcomer(body);
    }
    for (int i = 0; rests && newcomers && i < bodies->ties.count; i++)
        if (joins_crowd(world, bodies->ties.items[i].rope, bodies->ties.items[i].other))
            return true;
    for (int i = 0; rests && newcomers && i < bodies->pins.count; i++) {
        const Pin *pin = &bodies->pins.items[i];
        if (joins_crowd(world, pin->body, pin->base) || joins_crowd(world, pin->body, pin->hinge))
            return true;
    }
    return false;
}

// Bodies that are new or newly woken have cost nothing yet. If they are likely to be too many, they
// start in the crowd. So do all, once their energy is spent.
static void admit_newcomers(World *world) {
    const int64_t work = newcomers_work(world);
    const bool spent = energy_is_spent(world);
    if (work + world->bodies->work <= world->bodies->budget && !spent) return;
    EACH_BODY(world, index, body) {
        if (spent ? is_solved(body) : is_newcomer(body)) body_enter_crowd(body, CROWD_FALLING);
    }
}

static bool has_settled(const Body *body) {
    return body->sleep.home_ticks >= SETTLING_TICKS;
}

static bool has_stopped_under_crowd(const World *world, const Body *body) {
    return body->sleep.home_ticks >= SHORTEST_TURN &&
           body_speed(body, body->velocity) < BURYING_SPEED && is_covered(world, body, true);
}

// What is joined to the crowd is part of it. So is what it has buried, and what has settled but is
// kept awake by the rest of its pile.
static void gather_groups(World *world) {
    const Bodies *bodies = world->bodies;
    EACH_BODY(world, index, body) {
        GroupMember *group = group_of(bodies, index);
        bodies->groups.items[index].in_crowd = body->crowd.state;
        group->chosen |= body->crowd.state != CROWD_NONE;
        group->unsettled |= !is_solved(body) || !has_settled(body);
    }
    EACH_BODY(world, index, body) {
        if (bodies->groups.items[index].in_crowd) continue;
        const GroupMember *group = group_of(bodies, index);
        if (!group->chosen && !is_solved(body)) continue;
        if (group->chosen) {
            body_enter_crowd(body, CROWD_WAITING);
        } else if (!group->unsettled && !body->pushes.guided) {
            body_enter_crowd(body, CROWD_SETTLED);
        } else if (!group->joined && has_stopped_under_crowd(world, body)) {
            body_enter_crowd(body, CROWD_FALLING);
        }
    }
}

// Whether it wants no turn: it is buried, or has been kept up too long.
static bool wants_rest(const World *world, const Body *body, const GroupMember *group) {
    return body->sleep.awake_ticks >= LONGEST_WAIT ||
           (!group->joined && is_covered(world, body, false));
}

// Finds what each group would cost, and chooses those that want a turn.
static void list_requests(World *world) {
    const Bodies *bodies = world->bodies;
    EACH_BODY(world, index, body) {
        GroupMember *group = group_of(bodies, index);
        if (group->leader == index) group->chosen = false;
        if (!body->crowd.state) continue;
        const int lost = (int)(-body->velocity.y / SPEED_STEP) - group->speed;
        if (body->crowd.state == CROWD_FALLING &&
            (lost > HARD_LANDING || (!group->speed && !wants_rest(world, body, group))))
            body->crowd.state = CROWD_WAITING;
        group->chosen |= body->crowd.state == CROWD_WAITING;
        if (group->joined || body->crowd.state == CROWD_WAITING ||
            (!group->speed && body->crowd.state != CROWD_RESTING))
            group->work += max_int64(likely_work(world, body, true), body->crowd.work);
    }
}

// For a body that has no turn in this tick.
static void stay_in_crowd(const World *world, Body *body, const GroupMember *group) {
    body->velocity = (Motion){.y = -(Fixed)group->speed * SPEED_STEP};
    body->damage.impact_speed = 0;
    body->crowd.work -= div_up((int)body->crowd.work, FORGETTING_TICKS);
    if (group->speed) {
        if (group->speed > HARD_LANDING) body->sleep.awake_ticks = body->sleep.home_ticks = 0;
        body->crowd.state = CROWD_FALLING;
    } else if (body->crowd.state != CROWD_RESTING) {
        const bool too_large = group->work > work_target(world->bodies) && !body->crowd.work;
        if (body->crowd.state == CROWD_SETTLED || too_large || wants_rest(world, body, group)) {
            body->crowd = (BodyCrowd){CROWD_RESTING, 0};
            body_fall_asleep(world, body);
        } else {
            body->sleep.awake_ticks++;
        }
    }
}

// In a scattered order, so that no side is favoured.
static void share_out(World *world, int64_t spare) {
    const Bodies *bodies = world->bodies;
    const int count = bodies_slots_used(bodies), step = SCATTER % count;
    int index = (int)(world_random(world, 0, 0, SALT) % (uint32_t)count);
    for (int i = 0; i < count; i++, index += step - (index + step < count ? 0 : count)) {
        GroupMember *group = &bodies->groups.items[index];
        group->chosen &= group->work <= spare;
        spare -= group->chosen ? group->work : 0;
    }
}

static void give_turns(World *world) {
    EACH_BODY(world, index, body) {
        if (!body->crowd.state) continue;
        const GroupMember *group = group_of(world->bodies, index);
        if (group->chosen) {
            // A turn that was cut short does not count.
            if (!body->crowd.work) body->sleep.awake_ticks += LONGEST_WAIT / MOST_TURNS;
            body->crowd = (BodyCrowd){0};
            body->sleep.asleep = false;
            body->sleep.home_ticks = 0;
        } else {
            stay_in_crowd(world, body, group);
        }
    }
}

// With no energy for turns, what has landed sleeps as any body does, to be woken as readily.
static void stop_landed(World *world) {
    EACH_BODY(world, index, body) {
        if (!body->crowd.state) continue;
        const GroupMember *group = group_of(world->bodies, index);
        if (group->speed) {
            stay_in_crowd(world, body, group);
        } else if (body->crowd.state != CROWD_RESTING || group->joined) {
            body->crowd = (BodyCrowd){0};
            body_fall_asleep(world, body);
        }
    }
}

void crowd_step(World *world) {
    Bodies *bodies = world->bodies;
    admit_newcomers(world);
    const bool stirring = crowd_stirs(world);
    const int spare = work_target(bodies) - bodies->work;
    bodies->crowded = stirring;
    bodies->work = 0;
    if (!stirring) return;
    ties_drop_unanchored(world);
    if (!groups_find(world)) return;
    gather_groups(world);
    const bool cut = drop_crowd(world);
    if (energy_is_spent(world)) {
        stop_landed(world);
    } else {
        list_requests(world);
        share_out(world, spare);
        give_turns(world);
    }
    if (!cut) return;
    bodies_rebuild_cut(world);
    // That has renumbered the pins.
    hinges_prepare(world);
}

static int rank_of(const Body *body) {
    // Rope that has yet to land loses least.
    if (body->structure == STRUCTURE_ROPE && !has_settled(body))
        return RANK_LARGE - 1 - body->members->y;
    const bool falls_straight = !body->velocity.x && !body->velocity.spin && !body->nearby.count &&
                                !body->nearby.ground.width && body->velocity.y < 0;
    const int rank = falls_straight || has_settled(body) ? RANK_LOSES_NOTHING
                     : body->count < LARGE_BODY          ? RANK_SMALL
                                                         : RANK_LARGE;
    return rank + body->members->y;
}

// Chooses groups until the work of the rest is within the target, and returns that.
static int64_t choose_excess(World *world, int64_t work) {
    Bodies *bodies = world->bodies;
    bodies->ranked.count = 0;
    for (int index = 1; index < bodies->all.count; index++) {
        const GroupMember *group = &bodies->groups.items[index];
        if (group->chosen) (void)APPEND(world, bodies->ranked, (Ranked){group->rank, index});
    }
    ranked_sort(bodies->ranked.items, bodies->ranked.count);
    for (int i = 0; i < bodies->ranked.count; i++) {
        GroupMember *group = &bodies->groups.items[bodies->ranked.items[i].index];
        group->chosen = work > work_target(bodies);
        work -= group->chosen ? group->work : 0;
    }
    return work;
}

void crowd_take_all(World *world) {
    EACH_AWAKE(world, body) body_enter_crowd(body, CROWD_FALLING);
    world->bodies->awake.count = 0;
    world->bodies->crowded = true;
}

void crowd_take_excess(World *world) {
    Bodies *bodies = world->bodies;
    EACH_AWAKE(world, body) {
        if (!body->solver.skipped) continue;
        const int64_t whole = max_int64(likely_work(world, body, true), body->crowd.work);
        body->crowd.work += whole * body->solver.skipped / SUBSTEPS;
    }
    int64_t work = budget_spent(world);
    const int64_t excused = budget_excused(world);
    const bool overran = work - excused > bodies->budget;
    if (overran && groups_find(world)) {
        EACH_BODY(world, index, body) {
            if (!is_solved(body)) continue;
            GroupMember *group = group_of(bodies, index);
            group->chosen = true;
            group->work += body->crowd.work;
            group->rank = max_int(group->rank, rank_of(body));
        }
        work = choose_excess(world, work);
        EACH_BODY(world, index, body) {
            if (!is_solved(body) || !group_of(bodies, index)->chosen) continue;
            const int64_t own = min_int64(body->crowd.work, MAX_WORK);
            body_enter_crowd(body, has_settled(body) ? CROWD_SETTLED : CROWD_FALLING);
            body->crowd.work = own;
        }
    }
    // A slight load is forgotten, so that it need not be saved. So is one that has fallen asleep.
    bool goes_on = false;
    EACH_AWAKE(world, body) goes_on |= body_is_active(body);
    work = min_int64(work - (overran ? 0 : excused), work_target(bodies));
    bodies->work = goes_on && work >= WORK_BUDGET / 10 ? (int)work : 0;
}
