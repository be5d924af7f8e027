#include "core/bodies/save.h"

#include "core/bodies/fracture.h"
#include "core/bodies/grid.h"
#include "core/bodies/hinge.h"
#include "core/bodies/push.h"
#include "core/bodies/tie.h"

#include <limits.h>

enum {
    FAR = WORLD_MAX_SIDE + 4 * MAX_BODY_SIDE,
    MAX_WEIGHT = INT16_MAX / DENSITY_PER_WEIGHT,
    MAX_COUNTER = 10000,
};

// Has either a writer or a reader, so that one walk over the state does both.
typedef struct {
    Writer *writer;
    Reader *reader;
    bool v1;
} SaveStream;

static int64_t transfer_number(SaveStream stream, int64_t value, int64_t low, int64_t high) {
    if (stream.reader) return read_number(stream.reader, low, high);
    write_number(stream.writer, value);
    return value;
}

#define TRANSFER(stream, field, low, high)                                                         \
    ((field) = (__typeof__(field))transfer_number(stream, field, low, high))

static void transfer_pose(SaveStream stream, Pose *pose) {
    TRANSFER(stream, pose->at.x, -to_fixed(FAR), to_fixed(FAR));
    TRANSFER(stream, pose->at.y, -to_fixed(FAR), to_fixed(FAR));
    TRANSFER(stream, pose->angle, -FULL_TURN, FULL_TURN);
}

static void transfer_vec(SaveStream stream, Vec *vec, Fixed limit) {
    TRANSFER(stream, vec->x, -limit, limit);
    TRANSFER(stream, vec->y, -limit, limit);
}

static void transfer_motion(SaveStream stream, Motion *motion, Fixed limit) {
    TRANSFER(stream, motion->x, -limit, limit);
    TRANSFER(stream, motion->y, -limit, limit);
    TRANSFER(stream, motion->spin, -limit, limit);
}

static void transfer_body(SaveStream stream, Body *body) {
    TRANSFER(stream, body->count, 1,
             body->structure == STRUCTURE_ROPE ? 1 : MAX_BODY_SIDE * MAX_BODY_SIDE);
    transfer_pose(stream, &body->pose);
    transfer_pose(stream, &body->drawn);
    transfer_pose(stream, &body->sleep.home);
    transfer_motion(stream, &body->velocity, TOP_SPEED);
    if (!stream.v1) {
        TRANSFER(stream, body->fallen, 0, body->structure == STRUCTURE_BLOCK);
        TRANSFER(stream, body->sleep.drawn_out, 0, 1);
        transfer_motion(stream, &body->pushes.pressure, MAX_PRESSURE);
    }
    TRANSFER(stream, body->sleep.home_ticks, 0, MAX_COUNTER);
    TRANSFER(stream, body->sleep.still_ticks, 0, MAX_COUNTER);
    TRANSFER(stream, body->sleep.awake_ticks, 0, MAX_COUNTER);
    if (!TRANSFER(stream, body->sleep.asleep, 0, 1)) return;
    if (!stream.v1 && TRANSFER(stream, body->sleep.packed, 0, body->structure == STRUCTURE_ROPE))
        return;
    TRANSFER(stream, body->sleep.watched.x, -FAR, FAR);
    TRANSFER(stream, body->sleep.watched.y, -FAR, FAR);
    TRANSFER(stream, body->sleep.watched.width, 0, MAX_WATCHED);
    TRANSFER(stream, body->sleep.watched.height, 0, MAX_WATCHED);
    TRANSFER(stream, body->sleep.digest.solids, 0, UINT32_MAX);
    TRANSFER(stream, body->sleep.digest.liquid, 0, INT_MAX);
    if (!stream.v1) transfer_motion(stream, &body->sleep.pressure, MAX_PRESSURE);
}

static void transfer_member(SaveStream stream, const World *world, Member *member) {
    TRANSFER(stream, member->x, 0, world->width - 1);
    TRANSFER(stream, member->y, 0, world->height - 1);
    TRANSFER(stream, member->column, 0, MAX_BODY_SIDE - 1);
    TRANSFER(stream, member->row, 0, MAX_BODY_SIDE - 1);
    TRANSFER(stream, member->weight, 1, MAX_WEIGHT);
}

static void transfer_tie(SaveStream stream, const World *world, Tie *tie) {
    const int last = world->bodies->all.count - 1;
    TRANSFER(stream, tie->rope, GROUND, last);
    TRANSFER(stream, tie->other, GROUND, last);
    TRANSFER(stream, tie->member, 0, max_int(body_of(world, tie->other)->count - 1, 0));
    TRANSFER(stream, tie->anchor.x, -FAR, FAR);
    TRANSFER(stream, tie->anchor.y, -FAR, FAR);
    TRANSFER(stream, tie->length, HALF, 2 * MAX_TIE_LENGTH);
    TRANSFER(stream, tie->wear, 0, MAX_COUNTER);
    if (!stream.v1) transfer_vec(stream, &tie->rest, MAX_TIE_LENGTH);
}

static void transfer_pin(SaveStream stream, const World *world, Pin *pin) {
    const int last = world->bodies->all.count - 1;
    TRANSFER(stream, pin->hinge, GROUND, last);
    TRANSFER(stream, pin->body, GROUND, last);
    TRANSFER(stream, pin->base, GROUND, last);
    transfer_vec(stream, &pin->at, to_fixed(FAR));
    transfer_vec(stream, &pin->base_at, to_fixed(FAR));
    TRANSFER(stream, pin->axle, 0, 1);
    TRANSFER(stream, pin->lag, -MAX_MOTOR_LAG, MAX_MOTOR_LAG);
}

static void transfer_push(SaveStream stream, const World *world, BodyPush *push) {
    TRANSFER(stream, push->cell.x, 0, world->width - 1);
    TRANSFER(stream, push->cell.y, 0, world->height - 1);
    TRANSFER(stream, push->vx, -SPEED_MAX, SPEED_MAX);
    TRANSFER(stream, push->vy, -SPEED_MAX, SPEED_MAX);
}

// It ends the section, in a world that has one or is near to it.
static void transfer_crowd(SaveStream stream, const World *world, int last) {
    TRANSFER(stream, world->bodies->work, 0, WORK_BUDGET);
    for (int index = 1; index <= last; index++) {
        Body *body = body_of(world, index);
        const bool may_be = body->sleep.asleep && !body->sleep.packed;
        if (TRANSFER(stream, body->crowd.state, CROWD_NONE, may_be ? CROWD_RESTING : CROWD_NONE))
            TRANSFER(stream, body->crowd.work, 0, MAX_WORK);
    }
}

void bodies_write(const World *world, Writer *writer) {
    const SaveStream stream = {.writer = writer};
    const Bodies *bodies = world->bodies;
    const int last = bodies ? bodies_slots_used(bodies) - 1 : GROUND;
    if (last == GROUND && !(bodies && bodies->pushes.count)) return;
    write_number(writer, last + 1);
    bool crowded = false;
    for (int index = 1; index <= last; index++) {
        Body *body = body_of(world, index);
        crowded |= body->crowd.state != CROWD_NONE;
        write_number(writer, body->structure);
        if (body->structure) transfer_body(stream, body);
        for (int i = 0; i < body->count; i++) transfer_member(stream, world, &body->members[i]);
    }
    write_number(writer, bodies->ties.count);
    for (int i = 0; i < bodies->ties.count; i++)
        transfer_tie(stream, world, &bodies->ties.items[i]);
    write_number(writer, bodies->pushes.count);
    for (int i = 0; i < bodies->pushes.count; i++)
        transfer_push(stream, world, &bodies->pushes.items[i]);
    write_number(writer, bodies->pins.count);
    for (int i = 0; i < bodies->pins.count; i++)
        transfer_pin(stream, world, &bodies->pins.items[i]);
    if (crowded || bodies->work) transfer_crowd(stream, world, last);
}

// The cells need not be of the body's material: they may have changed since the last tick.
static bool read_members(World *world, Reader *reader, int index) {
    Body *body = body_of(world, index);
    if (reader->failed || (size_t)body->count > reader->left) return false;
    body->members = calloc((size_t)body->count, sizeof *body->members);
    if (!body->members) return note_no_memory(world);
    // Cells that hang together span no more than their number, and any hinges between them.
    const int side = body->structure == STRUCTURE_BALL ? MAX_BALL_SIDE + 4 : MAX_BODY_SIDE;
    EACH_MEMBER(body, member) {
        transfer_member((SaveStream){.reader = reader}, world, member);
        uint16_t *owner = owner_slot(world, place_of(member));
        if (*owner != GROUND ||
            max_int(member->column, member->row) >= min_int(body->count + MAX_BRIDGED, side))
            return false;
        *owner = (uint16_t)index;
    }
    return body_build_shape(body) || note_no_memory(world);
}

static bool read_pins(World *world, Reader *reader) {
    for (int64_t left = read_number(reader, 0, INT_MAX / 2); left > 0; left--) {
        Pin pin = {0};
        transfer_pin((SaveStream){.reader = reader}, world, &pin);
        const bool carried = pin.body == pin.hinge && pin.base != GROUND;
        if (reader->failed || body_of(world, pin.hinge)->structure != STRUCTURE_HINGE ||
            pin.body == pin.base || !(carried || body_can_be_pinned(body_of(world, pin.body))) ||
            !(pin.base == GROUND || body_can_be_pinned(body_of(world, pin.base))) ||
            !APPEND(world, world->bodies->pins, pin))
            return false;
    }
    return true;
}

static bool read_all(World *world, SaveStream stream, int last) {
    Reader *reader = stream.reader;
    if (!bodies_init(world)) return false;
    Bodies *bodies = world->bodies;
    bodies->pressed = true;
    for (int index = 1; index <= last; index++) {
        Body body = {.structure = (Structure)read_number(reader, STRUCTURE_NONE, STRUCTURE_HINGE)};
        if (body.structure) transfer_body(stream, &body);
        if (!APPEND(world, bodies->all, body)) return false;
        if (!body.structure) continue;
        bodies_note_added(bodies, index);
        if (!read_members(world, reader, index)) return false;
    }
    for (int64_t left = read_number(reader, 0, INT_MAX / 2); left > 0; left--) {
        Tie tie = {0};
        transfer_tie(stream, world, &tie);
        if (reader->failed || body_of(world, tie.rope)->structure != STRUCTURE_ROPE ||
            tie.rope == tie.other || (tie.other != GROUND && !body_of(world, tie.other)->structure))
            return false;
        if (!APPEND(world, bodies->ties, tie)) return false;
    }
    for (int64_t left = read_number(reader, 0, INT_MAX / 2); left > 0; left--) {
        BodyPush push = {0};
        transfer_push(stream, world, &push);
        if (reader->failed || !APPEND(world, bodies->pushes, push)) return false;
    }
    if (stream.v1) return true;
    if (!read_pins(world, reader)) return false;
    if (reader->left) transfer_crowd(stream, world, last);
    return true;
}

static void read_from(World *world, SaveStream stream) {
    const int slots = (int)read_number(stream.reader, 0, MAX_BODIES + 1);
    if (!slots || read_all(world, stream, slots - 1)) return;
    stream.reader->failed = true;
    bodies_free(world);
}

void bodies_read(World *world, Reader *reader) {
    read_from(world, (SaveStream){.reader = reader});
}

void bodies_read_v1(World *world, Reader *reader) {
    read_from(world, (SaveStream){.reader = reader, .v1 = true});
}

static void shift_body(World *world, int index, int shift) {
    Body *body = body_of(world, index);
    body->pose.at.x += to_fixed(shift);
    body->drawn.at.x += to_fixed(shift);
    body->sleep.home = body->pose;
    body_wake(body);
    EACH_MEMBER(body, member) {
        member->x = (int16_t)(member->x + shift);
        if (is_inside(world, member->x, member->y))
            *owner_slot(world, place_of(member)) = (uint16_t)index;
        else
            body->damage.lost_cells = true;
    }
}

void bodies_resized(World *world, int shift) {
    Bodies *bodies = world->bodies;
    if (!bodies) return;
    if (!bodies_init_owners(world)) {
        // The cells are loose again, and will become bodies anew.
        bodies_free(world);
        return;
    }
    bodies->pushes.count = 0;
    for (int i = 0; i < bodies->ties.count; i++)
        if (bodies->ties.items[i].other == GROUND) bodies->ties.items[i].anchor.x += shift;
    for (int i = 0; i < bodies->pins.count; i++)
        if (bodies->pins.items[i].base == GROUND)
            bodies->pins.items[i].base_at.x += to_fixed(shift);
    EACH_BODY(world, index, body) {
        if (body->structure) shift_body(world, index, shift);
    }
    bodies_rebuild_cut(world);
}
