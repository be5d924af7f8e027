#include "core/bodies/fracture.h"

#include "core/bodies/grid.h"
#include "core/bodies/hinge.h"
#include "core/bodies/piece.h"
#include "core/bodies/remnant.h"
#include "core/bodies/tie.h"

enum {
    BLOW_LEFT_PERCENT = 75,
    SMALLEST_TO_CRACK = 8,
    PARTING_SPEED = CELL_PER_TICK / 4,
    SALT = 0xb0d2
};

static bool cracks(const Body *body) {
    if (body->structure != STRUCTURE_BLOCK || body->count < SMALLEST_TO_CRACK) return false;
    return body->damage.impact_speed * 100 > (Fixed)TOP_SPEED * (100 - body->material->brittle);
}

// The way from a blow through the body, to one side or the other of its centre.
static Vec crack_line(const World *world, const Body *body) {
    const Point struck = cell_of(body->damage.impact_point);
    const Fixed slant = (Fixed)(world_random(world, struck.x, struck.y, SALT) % (ONE + 1)) - HALF;
    Vec way = vec_sub(body->pose.at, body->damage.impact_point);
    // A long body breaks across.
    if (body->shape.width > 2 * body->shape.height) way = vec_perp(body->rotation);
    if (body->shape.height > 2 * body->shape.width) way = body->rotation;
    way = vec_add(way, vec_scale(vec_perp(way), slant));
    return vec_scale(way, fixed_div(ONE, vec_length(way) + 1));
}

static int side_of(const World *world, const Body *body, const Member *member, Vec crack) {
    if (!crack.x && !crack.y) return OWNER_LEFT;
    const Fixed jag = (Fixed)(world_random(world, member->x, member->y, SALT) % ONE) - HALF;
    return vec_cross(crack, body_arm(body, member)) + jag > 0 ? OWNER_LEFT : OWNER_RIGHT;
}

static void inherit(const World *world, Body *piece, const Body *old, Vec parting) {
    if (old->damage.stuck) return;
    const Vec arm = vec_between(world, old->pose.at, piece->pose.at);
    const Vec velocity = vec_add(body_velocity_at(old, arm), parting);
    const Fixed spin = old->velocity.spin * piece->shape.gyration / old->shape.gyration;
    piece->velocity = (Motion){velocity.x, velocity.y, body_turns(piece) ? spin : 0};
    body_limit_speed(piece);
    // What is left of the blow may crack the piece again, so glass shatters.
    if (!parting.x && !parting.y) return;
    piece->material = old->material;
    body_strike(piece, min_int64(old->damage.impact_speed, TOP_SPEED) * BLOW_LEFT_PERCENT / 100,
                old->damage.impact_point);
}

// Joints still name a slot's first body, not any piece that has taken the slot and broken in turn.
static void hand_over(World *world, int index, Body *old) {
    Bodies *bodies = world->bodies;
    if (!bodies->broken[index]) {
        bodies->broken[index] = old->members;
        bodies->broken_end = max_int(bodies->broken_end, index + 1);
        old->members = NULL;
    }
    body_free(old);
}

void bodies_transfer_joints(World *world) {
    Bodies *bodies = world->bodies;
    if (!bodies->broken_end) return;
    ties_transfer(world);
    hinges_transfer(world);
    while (bodies->broken_end) {
        free(bodies->broken[--bodies->broken_end]);
        bodies->broken[bodies->broken_end] = NULL;
    }
}

void body_dissolve(World *world, int index) {
    Body old = body_take_out(world, index);
    EACH_MEMBER(&old, member) {
        if (!is_inside(world, member->x, member->y)) continue;
        *owner_slot(world, place_of(member)) = GROUND;
        marks_add(&world->marks, member->x, member->y, WAKE_MOTION);
    }
    hand_over(world, index, &old);
}

static void break_along(World *world, int index, Vec crack) {
    Body old = body_take_out(world, index);
    EACH_MEMBER(&old, member) {
        if (!is_inside(world, member->x, member->y)) continue;
        const bool whole = member_is_whole(world, &old, member);
        *owner_slot(world, place_of(member)) =
            (uint16_t)(whole ? side_of(world, &old, member, crack) : GROUND);
        // For a cell that no piece takes, and so is loose again.
        marks_add(&world->marks, member->x, member->y, WAKE_MOTION);
    }
    // A ball that was stuck would only round itself into the same trouble.
    const int across =
        old.damage.stuck && old.structure == STRUCTURE_BALL ? 1 : piece_side(old.structure);
    EACH_MEMBER(&old, member) {
        const int side =
            is_inside(world, member->x, member->y) ? owner_at(world, place_of(member)) : GROUND;
        if (side != OWNER_LEFT && side != OWNER_RIGHT) continue;
        Body *piece = piece_to_body(world, place_of(member), old.structure, across);
        const Fixed speed = side == OWNER_LEFT ? PARTING_SPEED : -PARTING_SPEED;
        if (piece && !crack.x && !crack.y) remnant_keep_shape(world, piece, &old);
        if (piece) inherit(world, piece, &old, vec_scale(vec_perp(crack), speed));
    }
    hand_over(world, index, &old);
}

void body_rebuild(World *world, int index) {
    // What is left of a hinge becomes a new one with the next loose cells, and finds its bodies
    // then.
    if (body_of(world, index)->structure == STRUCTURE_HINGE)
        body_dissolve(world, index);
    else
        break_along(world, index, (Vec){0});
}

void bodies_rebuild_cut(World *world) {
    EACH_BODY(world, index, body) {
        if (body->damage.lost_cells) body_rebuild(world, index);
    }
    bodies_transfer_joints(world);
}

// True if any cracked.
static bool crack_struck(World *world) {
    bool any = false;
    EACH_BODY(world, index, body) {
        if (!body->damage.impact_speed) continue;
        if (!cracks(body)) {
            body->damage.impact_speed = 0;
            continue;
        }
        break_along(world, index, crack_line(world, body));
        any = true;
    }
    return any;
}

void bodies_fracture(World *world) {
    const Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->awake.count; i++) {
        Body *body = body_of(world, bodies->awake.items[i]);
        // When hundreds jam at once, some are let off until they next move.
        body->damage.stuck &= bodies->making_work < MAX_MAKING_WORK;
        if (body->damage.lost_cells || body->damage.stuck)
            body_rebuild(world, bodies->awake.items[i]);
    }
    while (crack_struck(world)) continue;
    bodies_transfer_joints(world);
}
