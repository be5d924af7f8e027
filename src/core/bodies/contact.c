// All contacts are of a disc: a ball, a cell of rope, or an outer cell of a block. It meets other
// discs, or the squares of a grid: the world's, or a block's own.
#include "core/bodies/contact.h"

#include "core/bodies/grid.h"

enum {
    ELASTIC = ONE / 128, // the overlap that bears a load
    GRAZE = ONE / 16,    // a corner met by no more than this is passed
    MAX_DEPTH = 3,
    ROPE_RADIUS = ONE * 7 / 16, // to other rope, so that neighbours can bend freely
    // The weight that one cell of powder bears, from above and from the side.
    POWDER_BEARS = 100000 / DENSITY_A_WEIGHT,
    POWDER_RESISTS = POWDER_BEARS / 8,
};

// A disc of body `a`, in the frame of `b`.
typedef struct {
    World *world;
    Body *a, *b;
    Vec origin; // of b, on a's side of a wrapped edge
    Vec arm;    // from a's centre to the disc's, in the world's frame
    Vec at, travel;
    Fixed radius;
} Probe;

typedef enum { OPEN, SOFT, FIRM } Footing;

static int64_t make_axis(Axis *axis, const Contact *contact, Vec way, Vec arm_a, Vec arm_b) {
    const Body *a = contact->a, *b = contact->b;
    axis->way = way;
    axis->arm_a = body_turns(a) ? over(cross(arm_a, way), a->form.gyration) : 0;
    axis->arm_b = body_turns(b) ? over(cross(arm_b, way), b->form.gyration) : 0;
    const int64_t lightness = times(a->lightness, ONE + times(axis->arm_a, axis->arm_a)) +
                              times(b->lightness, ONE + times(axis->arm_b, axis->arm_b));
    axis->share_a = over(a->lightness, lightness);
    axis->share_b = over(b->lightness, lightness);
    return lightness;
}

static Fixed friction_of(const Body *a, const Body *b) {
    if (a->structure == STRUCTURE_ROPE && b->structure == STRUCTURE_ROPE) return 0;
    const int other = b->structure ? b->material->friction : a->material->friction;
    return ONE / 10 * (1 + a->material->friction + other);
}

// `normal` is in the world's frame.
static void add_contact(const Probe *probe, Vec normal, Fixed gap, Footing footing) {
    Bodies *bodies = probe->world->bodies;
    if (!RESERVE(probe->world, bodies->contacts, 1)) return;
    Contact *contact = &bodies->contacts.items[bodies->contacts.count++];
    const Vec arm = minus(probe->arm, scaled(normal, probe->radius));
    contact->a = probe->a;
    contact->b = probe->b;
    contact->where = plus(probe->a->pose.at, arm);
    const Vec arm_b = minus(contact->where, probe->origin);
    const int64_t pushing = make_axis(&contact->normal, contact, normal, arm, arm_b);
    const int64_t sliding = make_axis(&contact->tangent, contact, left_of(normal), arm, arm_b);
    contact->gap = fixed_max(gap, -ELASTIC);
    contact->recovery = (contact->gap - gap) / (4 * SUBSTEPS);
    contact->grip = friction_of(probe->a, probe->b) * sliding / pushing;
    contact->most = ONE;
    contact->slipped = contact->approach = 0;
    if (footing == FIRM) return;
    contact->recovery = 0;
    contact->most = pushing * GRAVITY * (normal.y ? POWDER_BEARS : POWDER_RESISTS) / LIGHTEST;
    if (!normal.y) contact->grip = 0;
}

// Powder bears a body only if it stands on something else.
static bool powder_is_grounded(const Probe *probe, Point at) {
    const World *world = probe->world;
    for (int depth = 0; phase_at(world, at) == TRAIT_POWDER; at.y--)
        if (++depth > MAX_LOAD_HEIGHT) return true;
    const Body *base = body_of(world, owner_at(world, at));
    return phase_at(world, at) == TRAIT_SOLID && base != probe->a &&
           !(base->structure == STRUCTURE_ROPE && probe->a->structure == STRUCTURE_ROPE);
}

static inline Footing footing_at(const Probe *probe, Point at) {
    const Form *form = &probe->b->form;
    if (probe->b->structure)
        return (unsigned)at.x < (unsigned)form->width && (unsigned)at.y < (unsigned)form->height &&
                       form->filled[at.y * form->width + at.x]
                   ? FIRM
                   : OPEN;
    const int phase = phase_at(probe->world, at);
    if (phase == TRAIT_POWDER) return SOFT;
    return phase == TRAIT_SOLID && owner_at(probe->world, at) == GROUND ? FIRM : OPEN;
}

static void touch(const Probe *probe, Vec normal, Fixed gap, Footing footing) {
    if (gap > CONTACT_RANGE - fixed_min(dot(probe->travel, normal), 0)) return;
    add_contact(probe, probe->b->structure ? turned(normal, probe->b->turn) : normal, gap, footing);
}

// Meets a point that lies `away` behind the disc. A disc that will pass it by is only kept from
// swerving: the plane that faces it now would stop it at a ledge that it should clear.
static void touch_point(const Probe *probe, Vec away, Vec *normal, Fixed *gap) {
    const Fixed closing = -dot(away, probe->travel), speed = dot(probe->travel, probe->travel);
    Vec nearest = away;
    if (closing > 0 && speed > 0) {
        nearest = plus(away, scaled(probe->travel, fixed_min(over(closing, speed), ONE)));
        const Fixed clear = probe->radius - GRAZE;
        if (dot(nearest, nearest) < times(clear, clear)) nearest = away;
    }
    const Fixed length = length_of(nearest);
    *normal = length ? (Vec){over(nearest.x, length), over(nearest.y, length)} : (Vec){0, ONE};
    *gap = dot(away, *normal) - probe->radius;
}

static void touch_square(const Probe *probe, Point home, Point cell, Footing footing) {
    const int sx = sign_of(home.x - cell.x), sy = sign_of(home.y - cell.y);
    // A face or a corner that another square covers is no surface.
    if ((sx && footing_at(probe, offset(cell, sx, 0)) >= footing) ||
        (sy && footing_at(probe, offset(cell, 0, sy)) >= footing))
        return;
    const Vec from_middle = minus(probe->at, middle_of(cell));
    const Vec away = {beyond(from_middle.x, HALF), beyond(from_middle.y, HALF)};
    const Fixed reach = probe->radius + CONTACT_RANGE + extent_of(probe->travel);
    if (dot(away, away) > times(reach, reach)) return;
    // Powder on top is a load, which gives way.
    if (footing == SOFT &&
        (sy < 0 || (sx && sy && probe->radius <= HALF) || !powder_is_grounded(probe, cell)))
        return;
    Vec normal = {fixed_of(sx), fixed_of(sy)};
    Fixed gap = extent_of(away) - probe->radius;
    if (sx && sy) touch_point(probe, away, &normal, &gap);
    touch(probe, normal, gap, footing);
}

// The way out for a disc whose middle is inside a solid: the shortest, best toward `inward`.
static void touch_within(const Probe *probe, Point home, Vec inward) {
    Fixed best_cost = fixed_of(2 * MAX_DEPTH), best_depth = 0;
    Vec best = {0};
    for (int side = 0; side < 4; side++) {
        const Vec way = quarter_turned((Vec){0, ONE}, side);
        for (int far = 1; far <= MAX_DEPTH; far++) {
            const Point out = offset(home, far * sign_of(way.x), far * sign_of(way.y));
            if (footing_at(probe, out) == FIRM) continue;
            const Fixed depth = dot(minus(middle_of(out), probe->at), way) - HALF;
            const Fixed cost = depth + (dot(way, inward) > 0 ? 0 : 2 * ONE);
            if (cost < best_cost) best_cost = cost, best_depth = depth, best = way;
            break;
        }
    }
    if (best.x || best.y) touch(probe, best, -best_depth - probe->radius, FIRM);
}

static void touch_grid(const Probe *probe, Vec inward) {
    const Point home = cell_of(probe->at);
    const Footing under = footing_at(probe, home);
    if (under == FIRM) {
        touch_within(probe, home, inward);
        return;
    }
    if (under == SOFT && powder_is_grounded(probe, home)) touch(probe, (Vec){0, ONE}, 0, SOFT);
    const Fixed reach = probe->radius + HALF;
    const Vec end = plus(probe->at, probe->travel);
    const Point low = cell_of(
        (Vec){fixed_min(probe->at.x, end.x) - reach, fixed_min(probe->at.y, end.y) - reach});
    const Point high = cell_of(
        (Vec){fixed_max(probe->at.x, end.x) + reach, fixed_max(probe->at.y, end.y) + reach});
    for (int y = low.y; y <= high.y; y++) {
        for (int x = low.x; x <= high.x; x++) {
            const Point cell = {x, y};
            const Footing footing = footing_at(probe, cell);
            if (footing != OPEN && !same_cell(cell, home)) touch_square(probe, home, cell, footing);
        }
    }
}

// How far a part of a body is likely to go while these contacts last.
static Vec travel_of(const Body *body, Vec arm) {
    const Vec own = {body->velocity.x, body->velocity.y};
    const Vec velocity = body->structure == STRUCTURE_BLOCK ? body_velocity_at(body, arm) : own;
    return (Vec){velocity.x * body->stride, velocity.y * body->stride};
}

static void meet_grid(World *world, Body *a, Body *b) {
    const bool block = a->structure == STRUCTURE_BLOCK;
    Probe probe = {.world = world, .a = a, .b = b, .radius = block ? HALF : a->form.radius};
    const Vec apart = b->structure ? way_between(world, b->pose.at, a->pose.at) : a->pose.at;
    probe.origin = minus(a->pose.at, apart);
    const Vec half = {fixed_of(b->form.width) / 2, fixed_of(b->form.height) / 2};
    const Fixed reach = probe.radius + 2 * CONTACT_RANGE + HALF / 2;
    for (int i = 0; i < (block ? a->form.rim_count : 1); i++) {
        probe.arm = block ? turned(a->form.rim[i], a->turn) : (Vec){0};
        probe.at = plus(apart, probe.arm);
        Vec inward = {-probe.arm.x, -probe.arm.y};
        if (b->structure) {
            const Vec arm_b = probe.at;
            probe.at = plus(turned_back(arm_b, b->turn), b->form.centre);
            if (llabs(probe.at.x - half.x) > half.x + reach ||
                llabs(probe.at.y - half.y) > half.y + reach)
                continue;
            probe.travel =
                turned_back(minus(travel_of(a, probe.arm), travel_of(b, arm_b)), b->turn);
            inward = turned_back(inward, b->turn);
        } else {
            probe.travel = travel_of(a, probe.arm);
            if (a->count == 1)
                inward = way_between(world, a->pose.at, middle_of(place_of(a->members)));
        }
        touch_grid(&probe, inward);
    }
}

static void meet_disc(World *world, Body *a, Body *b, Vec apart) {
    const bool ropes = a->structure == STRUCTURE_ROPE && b->structure == STRUCTURE_ROPE;
    Probe probe = {
        .world = world,
        .a = a,
        .b = b,
        .origin = minus(a->pose.at, apart),
        .travel = minus(travel_of(a, (Vec){0}), travel_of(b, (Vec){0})),
        .radius = ropes ? 2 * ROPE_RADIUS : a->form.radius + b->form.radius,
    };
    Vec normal;
    Fixed gap;
    touch_point(&probe, apart, &normal, &gap);
    probe.radius = a->form.radius;
    touch(&probe, normal, gap, FIRM);
}

static void meet(World *world, Body *a, Body *b) {
    const Vec apart = way_between(world, b->pose.at, a->pose.at);
    const Fixed reach = a->form.radius + b->form.radius + 2 * CONTACT_RANGE;
    if (extent_of(apart) > reach || dot(apart, apart) > times(reach, reach)) return;
    const bool block_a = a->structure == STRUCTURE_BLOCK, block_b = b->structure == STRUCTURE_BLOCK;
    if (!block_a && !block_b)
        meet_disc(world, a, b, apart);
    else if (block_b && (!block_a || a->form.rim_count <= b->form.rim_count))
        meet_grid(world, a, b);
    else
        meet_grid(world, b, a);
}

void contacts_find(World *world, int substeps_left) {
    Bodies *bodies = world->bodies;
    bodies->contacts.count = 0;
    EACH_AWAKE(world, body) {
        const Fixed speed = body_speed(body, body->velocity) + 1;
        body->stride = (int)fixed_min(CONTACT_RANGE / speed + 1, substeps_left);
    }
    for (int i = 0; i < bodies->neighbours.count; i++) {
        const Pair pair = bodies->neighbours.items[i];
        meet(world, body_of(world, pair.a), body_of(world, pair.b));
    }
    // The ground comes last, and so has the last word.
    EACH_AWAKE(world, body) {
        if (body->near_ground) meet_grid(world, body, body_of(world, GROUND));
    }
}
