#include "core/bodies/unwrap.h"

#include "core/bodies/fracture.h"
#include "core/bodies/set.h"

static bool are_apart(const World *world, int x, int other_x) {
    return abs(x - other_x) > world->width / 2;
}

static bool is_apart_from(const World *world, int index, const Member *member) {
    return index != GROUND &&
           are_apart(world, fixed_floor(body_of(world, index)->pose.at.x), member->x);
}

bool tie_crosses_edge(const World *world, const Tie *tie) {
    const int x =
        tie->other == GROUND ? tie->anchor.x : body_of(world, tie->other)->members[tie->member].x;
    return are_apart(world, body_of(world, tie->rope)->members->x, x);
}

bool pin_crosses_edge(const World *world, const Pin *pin) {
    const Member *hinge = body_of(world, pin->hinge)->members;
    return is_apart_from(world, pin->body, hinge) || is_apart_from(world, pin->base, hinge);
}

static bool is_on_one_side(const World *world, Tie *tie) {
    return !tie_crosses_edge(world, tie);
}

void bodies_unwrapped(World *world) {
    const Bodies *bodies = world->bodies;
    if (!bodies) return;
    ties_keep(world, is_on_one_side);
    for (const Pin *pin = bodies->pins.items; pin && pin < bodies->pins.items + bodies->pins.count;
         pin++)
        body_of(world, pin->hinge)->damage.lost_cells |= pin_crosses_edge(world, pin);
    EACH_BODY(world, index, body) {
        EACH_MEMBER(body, member) {
            body->damage.lost_cells |= is_apart_from(world, index, member);
        }
        // Its far piece would take its spin as a great speed.
        if (body->damage.lost_cells) body->velocity.spin = 0;
    }
    bodies_rebuild_cut(world);
}
