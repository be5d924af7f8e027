// Bodies go with their cells when those are copied or turned. Made afresh from the cells, a stack
// would fuse into one, and a stretched rope would part.
#include "core/bodies/energy.h"
#include "core/bodies/fracture.h"
#include "core/bodies/grid.h"
#include "core/bodies/unwrap.h"

// A turn about the origin, and then a shift.
typedef struct {
    Turn turn;
    Point shift;
} Placement;

static Vec turn_vec(Vec v, Turn turn) {
    const Point right = point_turn((Point){1, 0}, turn), up = point_turn((Point){0, 1}, turn);
    return (Vec){right.x * v.x + up.x * v.y, right.y * v.x + up.y * v.y};
}

// A mirror reverses angles.
static Fixed turn_angle(Fixed angle, Turn turn) {
    return turn_mirrors(turn) ? -angle : angle;
}

static Motion turn_motion(Motion motion, Turn turn) {
    const Vec v = turn_vec((Vec){motion.x, motion.y}, turn);
    return (Motion){v.x, v.y, turn_angle(motion.spin, turn)};
}

static Placement placement_of(Rect area, Turn turn, Point corner) {
    const Point a = point_turn((Point){area.x, area.y}, turn);
    const Point b = point_turn((Point){area.x + area.width, area.y + area.height}, turn);
    return (Placement){turn, {corner.x - min_int(a.x, b.x), corner.y - min_int(a.y, b.y)}};
}

static Vec place_vec(Placement placement, Vec at) {
    return vec_add(turn_vec(at, placement.turn),
                   (Vec){to_fixed(placement.shift.x), to_fixed(placement.shift.y)});
}

static Point place_cell(Placement placement, Point cell) {
    return cell_of(place_vec(placement, cell_centre(cell)));
}

static void place_pose(Placement placement, Pose *pose) {
    *pose = (Pose){place_vec(placement, pose->at), turn_angle(pose->angle, placement.turn)};
}

// The body's own grid is turned too, so that its angle stays as small as it was.
static bool place_body(World *world, Placement placement, Body *body) {
    const Turn turn = placement.turn;
    const Placement own =
        placement_of((Rect){0, 0, body->shape.width, body->shape.height}, turn, (Point){0});
    EACH_MEMBER(body, member) {
        const Point at = place_cell(placement, place_of(member));
        const Point in_body = place_cell(own, (Point){member->column, member->row});
        *member = (Member){.x = (int16_t)wrap_x(world, at.x),
                           .y = (int16_t)at.y,
                           .column = (uint8_t)in_body.x,
                           .row = (uint8_t)in_body.y,
                           .weight = member->weight};
    }
    placement.shift.x += wrap_shift(world, place_vec(placement, body->pose.at));
    place_pose(placement, &body->pose);
    place_pose(placement, &body->drawn);
    place_pose(placement, &body->sleep.home);
    body->velocity = turn_motion(body->velocity, turn);
    const Rect watched = body->sleep.watched;
    body->sleep.watched = rect_including(
        rect_including((Rect){0}, place_cell(placement, (Point){watched.x, watched.y})),
        place_cell(placement,
                   (Point){watched.x + watched.width - 1, watched.y + watched.height - 1}));
    body->shape = (BodyShape){0};
    return body_build_shape(body) || note_no_memory(world);
}

static void place_tie(const World *world, Placement placement, Tie *tie) {
    tie->rest = turn_vec(tie->rest, placement.turn);
    if (tie->other != GROUND) return;
    tie->anchor = place_cell(placement, tie->anchor);
    tie->anchor.x = wrap_x(world, tie->anchor.x);
}

static void place_pin(Placement placement, Pin *pin) {
    pin->at = turn_vec(pin->at, placement.turn);
    pin->base_at = pin->base == GROUND ? place_vec(placement, pin->base_at)
                                       : turn_vec(pin->base_at, placement.turn);
    pin->lag = turn_angle(pin->lag, placement.turn);
}

// Is it all in the area, and on one side of a wrapped edge?
static bool is_within(const World *world, const Body *body, Rect area) {
    EACH_MEMBER(body, member) {
        const Point cell = place_of(member);
        if (!rect_holds(area, cell) || !point_equal(cell, cell_near(world, cell, body->pose.at)))
            return false;
    }
    return body->structure;
}

// Dissolves whatever owns the cells that a body is going to. False if one is outside the world.
static bool make_way(World *world, Placement placement, const Body *body) {
    EACH_MEMBER(body, member) {
        if (!in_world(world, place_cell(placement, place_of(member)))) return false;
    }
    for (int i = 0; i < body->count; i++) {
        const int owner = owner_at(world, place_cell(placement, place_of(&body->members[i])));
        if (owner != GROUND) body_dissolve(world, owner);
    }
    bodies_transfer_joints(world);
    return true;
}

// Gives the index of the copy, or GROUND if its cells must make do without one.
static int copy_body(World *to, Placement placement, const Body *body) {
    Body copy = {.structure = body->structure,
                 .fallen = body->fallen,
                 .count = body->count,
                 .shape = {.width = body->shape.width, .height = body->shape.height},
                 .pose = body->pose,
                 .drawn = body->drawn,
                 .velocity = body->velocity,
                 .sleep.home = body->pose};
    copy.members = malloc((size_t)body->count * sizeof *copy.members);
    if (!copy.members) return note_no_memory(to), GROUND;
    memcpy(copy.members, body->members, (size_t)body->count * sizeof *copy.members);
    const int index = place_body(to, placement, &copy) ? body_add(to, &copy) : GROUND;
    if (index == GROUND) body_free(&copy);
    return index;
}

static void copy_joints(const World *world, const int *copies, Placement placement, World *to) {
    const Bodies *from = world->bodies;
    const bool wraps = world->edges == EDGES_WRAP;
    for (int i = 0; i < from->ties.count; i++) {
        Tie tie = from->ties.items[i];
        if (!copies[tie.rope] || (tie.other != GROUND && !copies[tie.other])) continue;
        if (wraps && tie_crosses_edge(world, &tie)) continue;
        place_tie(to, placement, &tie);
        tie.rope = copies[tie.rope], tie.other = copies[tie.other];
        (void)APPEND(to, to->bodies->ties, tie);
    }
    for (int i = 0; i < from->pins.count; i++) {
        Pin pin = from->pins.items[i];
        if (!copies[pin.hinge] || !copies[pin.body] || (pin.base != GROUND && !copies[pin.base]))
            continue;
        if (wraps && pin_crosses_edge(world, &pin)) continue;
        place_pin(placement, &pin);
        pin.hinge = copies[pin.hinge], pin.body = copies[pin.body], pin.base = copies[pin.base];
        (void)APPEND(to, to->bodies->pins, pin);
    }
}

bool world_copy_bodies(const World *from, Rect area, Turn turn, World *to, Point corner) {
    const Bodies *bodies = from->bodies;
    energy_renew(to);
    // In a wrapped world that is too narrow, the copy would land on itself.
    const Point size = point_turn((Point){area.width, area.height}, turn);
    if (!bodies || (to->edges == EDGES_WRAP && abs(size.x) > to->width)) return true;
    int *copies = calloc((size_t)bodies->all.count, sizeof *copies);
    if (!copies) return false;
    const Placement placement = placement_of(area, turn, corner);
    EACH_BODY(from, index, body) {
        if (is_within(from, body, area) && bodies_init(to) && make_way(to, placement, body))
            copies[index] = copy_body(to, placement, body);
    }
    copy_joints(from, copies, placement, to);
    free(copies);
    return !to->out_of_memory;
}

// A hinge that would be parted from one of its bodies is left to find them again.
static void dissolve_split_hinges(World *world, bool *moves) {
    for (int i = 0; i < world->bodies->pins.count; i++) {
        const Pin pin = world->bodies->pins.items[i];
        if (moves[pin.hinge] == moves[pin.body] &&
            (pin.base == GROUND || moves[pin.hinge] == moves[pin.base]))
            continue;
        moves[pin.hinge] = false;
        body_dissolve(world, pin.hinge);
        bodies_transfer_joints(world);
        i = -1;
    }
}

static void set_owner(World *world, const Body *body, int owner) {
    EACH_MEMBER(body, member) * owner_slot(world, place_of(member)) = (uint16_t)owner;
}

// It has none if an earlier rotation moved them aside, and the opposite one will bring them back.
static bool has_cells_at(const World *world, Placement placement, const Body *body) {
    EACH_MEMBER(body, member) {
        const Point at = place_cell(placement, place_of(member));
        const Member moved = {.x = (int16_t)at.x, .y = (int16_t)at.y};
        if (member_is_whole(world, body, &moved)) return true;
    }
    return false;
}

// Each keeps its slot and its sleep, so that the opposite turn restores the very same world.
bool world_turn_bodies(World *world, Rect area, Turn turn, Point corner) {
    Bodies *bodies = world->bodies;
    if (!bodies) return true;
    energy_renew(world);
    const int count = bodies->all.count;
    bool *moves = calloc((size_t)count, sizeof *moves);
    if (!moves) return false;
    const Placement placement = placement_of(area, turn, corner);
    for (int index = 1; index < count; index++)
        moves[index] = is_within(world, body_of(world, index), area) &&
                       has_cells_at(world, placement, body_of(world, index));
    dissolve_split_hinges(world, moves);
    for (int index = 1; index < count; index++)
        if (moves[index]) set_owner(world, body_of(world, index), GROUND);
    for (int index = 1; index < count; index++) {
        if (!moves[index]) continue;
        Body *body = body_of(world, index);
        BodyShape old_shape = body->shape;
        make_way(world, placement, body);
        place_body(world, placement, body);
        shape_free(&old_shape);
        set_owner(world, body, index);
    }
    for (int i = 0; i < bodies->ties.count; i++)
        if (moves[bodies->ties.items[i].rope]) place_tie(world, placement, &bodies->ties.items[i]);
    for (int i = 0; i < bodies->pins.count; i++)
        if (moves[bodies->pins.items[i].hinge]) place_pin(placement, &bodies->pins.items[i]);
    free(moves);
    return !world->out_of_memory;
}
