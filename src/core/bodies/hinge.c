#include "core/bodies/hinge.h"

#include "core/bodies/collapse.h"
#include "core/bodies/grid.h"

enum {
    MAX_PINNED = 8,         // by one hinge
    MAX_HINGE_CELLS = 2048, // a larger one, such as a flood fill makes, pins nothing
    SMALLEST_WHEEL = 5,
    CENTRING = ONE * 3 / 2, // a hinge this near the middle of a squat shape is meant to be at it
    WHEEL_CLEARANCE = ONE * 3 / 4,
    BENDING_ROOM = 3 * ONE,
    TICKS_A_MINUTE = 3600,
};

typedef struct {
    int bodies[MAX_PINNED];
    int count;
} PinnedBodies;

static void add_body(const World *world, PinnedBodies *pinned, int index) {
    if (!body_can_be_pinned(body_of(world, index)) || pinned->count == MAX_PINNED) return;
    for (int i = 0; i < pinned->count; i++)
        if (pinned->bodies[i] == index) return;
    pinned->bodies[pinned->count++] = index;
}

static void add_touching(const World *world, PinnedBodies *pinned, const Body *body, int reach) {
    EACH_MEMBER(body, member) {
        for (int dy = -reach; dy <= reach; dy++)
            for (int dx = -reach; dx <= reach; dx++)
                add_body(world, pinned, owner_at(world, point_offset(place_of(member), dx, dy)));
    }
}

// A hinge whose pins have been taken out.
typedef struct LooseHinge {
    int hinge, pins;
    PinnedBodies held; // those that are still there
} LooseHinge;

typedef bool PinTest(const World *world, const Pin *pin);

static void take_out(World *world, const Pin *first, const Pin *end) {
    Bodies *bodies = world->bodies;
    LooseHinge loose = {.hinge = first->hinge, .pins = (int)(end - first)};
    for (const Pin *pin = first; pin < end; pin++) {
        if (!bodies->broken[pin->body]) add_body(world, &loose.held, pin->body);
        if (!bodies->broken[pin->base]) add_body(world, &loose.held, pin->base);
    }
    for (int i = 0; i < loose.held.count; i++) body_wake(body_of(world, loose.held.bodies[i]));
    if (!bodies->broken[loose.hinge]) (void)APPEND(world, bodies->loose_hinges, loose);
}

// Takes out all the pins of each hinge that has such a pin, and lists those that are still whole in
// Bodies.loose_hinges. The pins of a hinge lie together.
static void unpin(World *world, PinTest *is_outdated) {
    Bodies *bodies = world->bodies;
    Pin *pins = bodies->pins.items;
    int kept = bodies->loose_hinges.count = 0;
    for (int first = 0, end = 0; first < bodies->pins.count; first = end) {
        bool outdated = false;
        for (; end < bodies->pins.count && pins[end].hinge == pins[first].hinge; end++)
            outdated |= is_outdated(world, &pins[end]);
        if (outdated) take_out(world, pins + first, pins + end);
        while (!outdated && first < end) pins[kept++] = pins[first++];
    }
    bodies->pins.count = kept;
}

static bool is_squat(const BodyShape *shape) {
    return abs(shape->width - shape->height) <= 1 + shape->width / 8;
}

// From the centre of mass to the middle of its box.
static Vec middle_arm(const BodyShape *shape) {
    return vec_sub((Vec){to_fixed(shape->width) / 2, to_fixed(shape->height) / 2}, shape->centre);
}

// A ball, or a block that reaches as far along its diagonals as along its sides.
static bool is_wheel(const Body *body) {
    const BodyShape *shape = &body->shape;
    if (body->structure == STRUCTURE_BALL) return true;
    if (shape->width < SMALLEST_WHEEL || !is_squat(shape)) return false;
    const Fixed radius = to_fixed(shape->width + shape->height - 2) / 4;
    Fixed diagonal = 0;
    for (int i = 0; i < shape->rim_count; i++) {
        const Vec arm = vec_sub(shape->rim[i], middle_arm(shape));
        diagonal = max_int64(diagonal, (llabs(arm.x) + llabs(arm.y)) * 7 / 10);
    }
    return llabs(diagonal - radius) < radius / 8 + HALF;
}

// A cross or a star. On a motor, it is a paddle wheel or a propeller.
static bool has_spokes(const Body *body) {
    const BodyShape *shape = &body->shape;
    return shape->width >= SMALLEST_WHEEL && is_squat(shape) && !shape->chamber_count &&
           3 * body->count < 2 * shape->width * shape->height &&
           vec_max_abs(middle_arm(shape)) < ONE &&
           shape_row(shape, shape->width / 2, shape->height / 2) & 1;
}

static bool is_motor(const World *world, const Body *hinge) {
    return matter_at(world, place_of(hinge->members))->rpm;
}

// A place in the world, as a point of a body or of the ground.
static Vec local_point(const World *world, int index, Vec at) {
    const Body *body = body_of(world, index);
    if (index == GROUND) return at;
    return vec_unrotate(vec_between(world, body->pose.at, at), body->rotation);
}

// Moves the middle of a wheel, as a point of its base, until the wheel turns clear of the base.
static Vec clear_of(const Body *base, const Body *wheel, Vec middle) {
    Vec nearest = {0};
    for (int i = 0; i < base->shape.rim_count; i++) {
        const Vec away = vec_sub(middle, base->shape.rim[i]);
        if (!i || vec_dot(away, away) < vec_dot(nearest, nearest)) nearest = away;
    }
    const Fixed distance = vec_length(nearest);
    const Fixed overlap =
        to_fixed(wheel->shape.width + wheel->shape.height) / 4 + WHEEL_CLEARANCE - distance;
    if (overlap <= 0 || distance < HALF) return middle;
    return vec_add(middle, vec_scale(nearest, fixed_div(overlap, distance)));
}

static void add_pin(World *world, int hinge, int index, int base) {
    Body *body = body_of(world, index);
    Pin pin = {.hinge = hinge, .body = index, .base = base, .axle = is_wheel(body)};
    if (base != GROUND && is_motor(world, body_of(world, hinge))) pin.axle |= has_spokes(body);
    pin.at = local_point(world, index, body_of(world, hinge)->pose.at);
    if (pin.axle && body->structure == STRUCTURE_BLOCK)
        pin.at = middle_arm(&body->shape);
    else if (pin.axle || (is_squat(&body->shape) && vec_max_abs(pin.at) < CENTRING))
        pin.at = (Vec){0};
    pin.base_at =
        local_point(world, base, vec_add(body->pose.at, vec_rotate(pin.at, body->rotation)));
    if (pin.axle && base != GROUND) pin.base_at = clear_of(body_of(world, base), body, pin.base_at);
    if (APPEND(world, world->bodies->pins, pin)) body_wake(body);
}

// A hinge in the hole of a wheel goes where the middle of the wheel has been put.
static void carry_hinge(World *world, int hinge, int base) {
    const Bodies *bodies = world->bodies;
    Pin pin = {.hinge = hinge, .body = hinge, .base = base};
    pin.base_at = local_point(world, base, body_of(world, hinge)->pose.at);
    for (int i = bodies->pins.count - 1; i >= 0 && bodies->pins.items[i].hinge == hinge; i--) {
        const BodyShape *shape = &body_of(world, bodies->pins.items[i].body)->shape;
        if (bodies->pins.items[i].axle &&
            !(shape_row(shape, shape->width / 2, shape->height / 2) & 1) &&
            vec_max_abs(vec_sub(bodies->pins.items[i].base_at, pin.base_at)) < 2 * CENTRING)
            pin.base_at = bodies->pins.items[i].base_at;
    }
    if (APPEND(world, world->bodies->pins, pin)) body_wake(body_of(world, hinge));
}

// The heaviest, but a wheel only if all are.
static int choose_base(const World *world, const PinnedBodies *pinned) {
    int base = GROUND;
    int64_t best = 0;
    for (int i = 0; i < pinned->count; i++) {
        const Body *body = body_of(world, pinned->bodies[i]);
        const int64_t rank = body->shape.mass + (is_wheel(body) ? 0 : INVERSE_MASS_UNIT);
        if (rank > best) best = rank, base = pinned->bodies[i];
    }
    return base;
}

// A hinge in the middle of a wheel cannot also touch the cart, so the wheel does that for it.
static void add_cart(const World *world, PinnedBodies *pinned) {
    const Body *wheel = body_of(world, pinned->bodies[0]);
    if (!is_wheel(wheel)) return;
    PinnedBodies touching = *pinned;
    add_touching(world, &touching, wheel, 1);
    const int cart = choose_base(world, &touching);
    if (!is_wheel(body_of(world, cart))) add_body(world, pinned, cart);
}

// Pins what it held and what it touches. If that is fewer than `expected`, it reaches over a gap.
static void fit(World *world, int hinge, PinnedBodies pinned, int expected) {
    add_touching(world, &pinned, body_of(world, hinge), 1);
    if (pinned.count < expected) add_touching(world, &pinned, body_of(world, hinge), 2);
    if (pinned.count == 1) add_cart(world, &pinned);
    const int base = pinned.count > 1 ? choose_base(world, &pinned) : GROUND;
    for (int i = 0; i < pinned.count; i++)
        if (pinned.bodies[i] != base) add_pin(world, hinge, pinned.bodies[i], base);
    if (base != GROUND) carry_hinge(world, hinge, base);
    if (base == GROUND) body_of(world, hinge)->velocity = (Motion){0};
}

static bool touches_structure(const World *world, const Body *hinge) {
    EACH_MEMBER(hinge, member) {
        for (int i = 0; i < AROUND_COUNT; i++) {
            const Point at = point_around(place_of(member), i);
            if (!in_world(world, at) || body_of(world, owner_at(world, at)) == hinge) continue;
            if (matter_at(world, at)->structure || owner_at(world, at) != GROUND) return true;
        }
    }
    return false;
}

// A hinge that touches no body makes one of a shape in mid-air, such as a wheel of wood.
static void release_shapes(World *world, int hinge) {
    const Body *body = body_of(world, hinge);
    if (touches_structure(world, body)) return;
    Point *cells = malloc((size_t)body->count * sizeof *cells);
    for (int i = 0; cells && i < body->count; i++) cells[i] = place_of(&body->members[i]);
    if (cells || note_no_memory(world)) collapse_release(world, cells, body->count);
    free(cells);
}

static bool is_touched(const World *world, const Pin *pin) {
    return body_of(world, pin->hinge)->joints.touched;
}

static void refit_touched(World *world) {
    const Bodies *bodies = world->bodies;
    unpin(world, is_touched);
    for (int i = 0; i < bodies->loose_hinges.count; i++) {
        const LooseHinge *loose = &bodies->loose_hinges.items[i];
        body_of(world, loose->hinge)->joints.touched = false;
        fit(world, loose->hinge, loose->held, 1);
    }
}

void hinges_attach_new(World *world) {
    const Bodies *bodies = world->bodies;
    if (!bodies->counts[STRUCTURE_HINGE]) return;
    for (int i = 0; i < bodies->loose.count; i++) {
        const Point cell = bodies->loose.items[i];
        Body *body = body_of(world, owner_at(world, cell));
        if (body->structure == STRUCTURE_HINGE) body->joints.is_new = body->joints.touched = true;
        for (int around = 0; body_can_be_pinned(body) && around < 25; around++) {
            Body *near =
                body_of(world, owner_at(world, point_offset(cell, around % 5 - 2, around / 5 - 2)));
            near->joints.touched |= near->structure == STRUCTURE_HINGE;
        }
    }
    refit_touched(world);
    for (int index = 1; index < bodies->all.count; index++) {
        const BodyJoints joints = body_of(world, index)->joints;
        body_of(world, index)->joints.is_new = body_of(world, index)->joints.touched = false;
        if (body_of(world, index)->count > MAX_HINGE_CELLS) continue;
        if (joints.is_new) release_shapes(world, index);
        if (joints.touched) fit(world, index, (PinnedBodies){0}, 1);
    }
}

void hinges_catch(World *world) {
    for (int i = 0; i < world->bodies->awake.count; i++) {
        const int index = world->bodies->awake.items[i];
        const Body *body = body_of(world, index);
        if (body->structure != STRUCTURE_HINGE || body->joints.holds ||
            body->count > MAX_HINGE_CELLS)
            continue;
        PinnedBodies touching = {0};
        add_touching(world, &touching, body, 1);
        if (touching.count) fit(world, index, touching, 0);
    }
}

static bool is_broken(const World *world, const Pin *pin) {
    Member *const *broken = world->bodies->broken;
    return broken[pin->hinge] || broken[pin->body] || broken[pin->base];
}

void hinges_transfer(World *world) {
    const Bodies *bodies = world->bodies;
    unpin(world, is_broken);
    for (int i = 0; i < bodies->loose_hinges.count; i++) {
        const LooseHinge *loose = &bodies->loose_hinges.items[i];
        fit(world, loose->hinge, loose->held, loose->pins);
    }
}

Fixed hinge_speed(const World *world, const Body *hinge) {
    const Cell cell = get_at(world, place_of(hinge->members));
    const Material *material = &world->materials.of[cell.kind];
    if (material->machine && !(cell.aux & AUX_ON)) return 0;
    const Facing facing = material->directed ? cell.aux & AUX_FACING : FACING_RIGHT;
    const Fixed speed = (Fixed)FULL_TURN * material->rpm / (TICKS_A_MINUTE * SUBSTEPS);
    return facing == FACING_LEFT || facing == FACING_UP ? speed : -speed;
}

void hinges_find_pinned(World *world) {
    Bodies *bodies = world->bodies;
    if (!bodies->pins.count && !bodies->had_pins) return;
    bodies->had_pins = bodies->pins.count;
    for (int index = 0; index < bodies->all.count; index++)
        body_of(world, index)->joints = (BodyJoints){0};
    for (int i = 0; i < bodies->pins.count; i++) {
        Pin *pin = &bodies->pins.items[i];
        Body *body = body_of(world, pin->body), *hinge = body_of(world, pin->hinge);
        pin->next = body->joints.first_pin;
        body->joints.first_pin = i + 1;
        body->joints.pinned = hinge->joints.holds = true;
        body->joints.pivots |= pin->base == GROUND;
        if (pin->base != GROUND) body_of(world, pin->base)->joints.pinned = true;
    }
}

void hinges_prepare(World *world) {
    hinges_find_pinned(world);
    for (int i = 0; i < world->bodies->pins.count; i++) {
        const Pin *pin = &world->bodies->pins.items[i];
        Body *body = body_of(world, pin->body), *hinge = body_of(world, pin->hinge);
        if (body == hinge || !is_motor(world, hinge)) continue;
        body->joints.is_crank = true;
        hinge->joints.crank = pin->body;
        if (!hinge_speed(world, hinge)) continue;
        body->joints.driven = true;
        body_wake(body);
    }
}

static const Pin *pin_from(const World *world, const Body *body, const Body *other) {
    for (int number = body->joints.first_pin; number;) {
        const Pin *pin = &world->bodies->pins.items[number - 1];
        if (body_of(world, pin->base) == other || body_of(world, pin->hinge) == other) return pin;
        number = pin->next;
    }
    return NULL;
}

const Pin *pin_between(const World *world, const Body *a, const Body *b) {
    const Pin *pin = pin_from(world, a, b);
    return pin ? pin : pin_from(world, b, a);
}

static bool is_rod_of(const World *world, const Body *rod, const Body *crank) {
    const Pin *pin = crank->joints.is_crank ? pin_between(world, rod, crank) : NULL;
    return pin && rod != body_of(world, pin->hinge) && !is_motor(world, body_of(world, pin->hinge));
}

// Whether `other` is the crank of a rod, or the motor of that crank.
static bool rod_passes(const World *world, const Body *rod, const Body *other) {
    const int crank = other->joints.crank;
    return is_rod_of(world, rod, crank ? body_of(world, crank) : other);
}

bool joined_bodies_pass(const World *world, const Body *a, const Body *b) {
    return (a->joints.pinned && rod_passes(world, a, b)) ||
           (b->joints.pinned && rod_passes(world, b, a));
}

bool pin_covers(const World *world, const Pin *pin, Vec at) {
    const Body *hinge = body_of(world, pin->hinge);
    const Vec way = vec_between(world, hinge->pose.at, at);
    const Fixed reach = hinge->shape.radius + BENDING_ROOM;
    return vec_dot(way, way) < fixed_mul(reach, reach);
}
