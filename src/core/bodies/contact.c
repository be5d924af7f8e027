// All contacts are of a disc: a ball, a cell of rope, or an outer cell of a block. It meets other
// discs, or the squares of a grid: the world's, or a block's own.
#include "core/bodies/contact.h"

#include "core/bodies/grid.h"

enum {
    ELASTIC = ONE / 128, // the overlap that bears a load
    GRAZE = ONE / 16,    // a corner met by no more than this is passed
    MAX_DEPTH = 3,
    MAX_REACH = 14,             // the cells round a disc fit in a Strip
    SLACK_DEPTH = 12,           // how far below one part of a rope another may hold the same heap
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

typedef enum { SOFT, FIRM } Footing;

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
    // Along a strand it would be stiffness; in a heap it is what keeps the heap still.
    if (a->structure == STRUCTURE_ROPE && b->structure == STRUCTURE_ROPE)
        return body_is_strand(a) ? 0 : ONE / 6;
    const int other = b->structure ? b->material->friction : a->material->friction;
    return ONE / 10 * (1 + a->material->friction + other);
}

// `normal` is in the world's frame.
static void add_contact(const Probe *probe, Vec normal, Fixed gap, Footing footing) {
    Contacts *contacts = &probe->world->bodies->contacts[!probe->b->structure];
    if (!RESERVE(probe->world, *contacts, 1)) return;
    Contact *contact = &contacts->items[contacts->count++];
    const Vec arm = minus(probe->arm, scaled(normal, probe->radius));
    contact->a = probe->a;
    contact->b = probe->b;
    contact->where = plus(probe->a->pose.at, arm);
    const Vec arm_b = minus(contact->where, probe->origin);
    const int64_t pushing = make_axis(&contact->normal, contact, normal, arm, arm_b);
    const int64_t sliding = make_axis(&contact->tangent, contact, left_of(normal), arm, arm_b);
    contact->gap = gap;
    contact->grip = friction_of(probe->a, probe->b) * sliding / pushing;
    contact->most = ONE;
    contact->slipped = contact->approach = contact->pushed = 0;
    if (footing == FIRM) return;
    contact->gap = fixed_max(gap, -ELASTIC);
    const int64_t bears = normal.y ? POWDER_BEARS : POWDER_RESISTS;
    contact->most = fixed_min(pushing * GRAVITY * bears / LIGHTEST, HALF);
    if (!normal.y) contact->grip = 0;
}

// Powder bears a body only if it stands on something else.
static bool powder_is_grounded(const Probe *probe, Point at) {
    const World *world = probe->world;
    if (!rests_there(world, at, TRAIT_POWDER)) return false;
    const int depth = probe->a->structure == STRUCTURE_ROPE ? SLACK_DEPTH : 0;
    const int bottom = probe->a->surveyed.y + probe->a->margin - 1 - depth;
    for (; phase_at(world, at) == TRAIT_POWDER; at.y--)
        if (at.y < bottom) return true;
    const Body *base = body_of(world, owner_at(world, at));
    return phase_at(world, at) == TRAIT_SOLID && base != probe->a &&
           !(base->structure == STRUCTURE_ROPE && probe->a->structure == STRUCTURE_ROPE);
}

// Up to 32 cells of a row of the grid, as bits.
typedef struct {
    uint32_t firm, soft;
} Strip;

static Strip strip_at(const Probe *probe, Point from, int count) {
    if (probe->b->structure)
        return (Strip){form_row(&probe->b->form, from.x, from.y) & UINT32_MAX >> (32 - count), 0};
    Strip strip = {0};
    for (uint32_t dense = dense_cells(probe->world, from, count); dense; dense &= dense - 1) {
        const Point at = offset(from, __builtin_ctz(dense), 0);
        if (owner_at(probe->world, at) != GROUND) continue;
        *(phase_at(probe->world, at) == TRAIT_SOLID ? &strip.firm : &strip.soft) |= dense & -dense;
    }
    return strip;
}

static void touch(const Probe *probe, Vec normal, Fixed gap, Footing footing) {
    if (gap > HALF - fixed_min(dot(probe->travel, normal), 0)) return;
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
    const Vec from_middle = minus(probe->at, middle_of(cell));
    const Vec away = {beyond(from_middle.x, HALF), beyond(from_middle.y, HALF)};
    const Fixed reach = probe->radius + CONTACT_RANGE + extent_of(probe->travel);
    if (dot(away, away) > times(reach, reach)) return;
    if (footing == SOFT &&
        ((sx && sy && probe->radius <= HALF) || !powder_is_grounded(probe, cell)))
        return;
    if (!sx && !sy) {
        touch(probe, (Vec){0, ONE}, 0, SOFT);
        return;
    }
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
            if (strip_at(probe, out, 1).firm) continue;
            const Fixed depth = dot(minus(middle_of(out), probe->at), way) - HALF;
            const Fixed cost = depth + (dot(way, inward) > 0 ? 0 : 2 * ONE);
            if (cost < best_cost) best_cost = cost, best_depth = depth, best = way;
            break;
        }
    }
    if (best.x || best.y) touch(probe, best, -best_depth - probe->radius, FIRM);
}

// The squares of a row that no other hides from the column `home`, or from the `nearer` row.
static uint32_t exposed(uint32_t row, uint32_t nearer, uint32_t home) {
    const uint32_t left = home - 1, right = ~(left | home);
    return row & ~nearer & ~(row >> 1 & left) & ~(row << 1 & right);
}

static inline void touch_strip(const Probe *probe, Point home, Point start, Strip strip,
                               Strip nearer) {
    const uint32_t column = (uint32_t)1 << (home.x - start.x);
    uint32_t bits = exposed(strip.firm, nearer.firm, column);
    // Powder on top is a load, which gives way.
    if (strip.soft && start.y <= home.y)
        bits |= strip.soft & exposed(strip.firm | strip.soft, nearer.firm | nearer.soft, column);
    for (; bits; bits &= bits - 1) {
        const int x = __builtin_ctz(bits);
        touch_square(probe, home, offset(start, x, 0), strip.firm >> x & 1 ? FIRM : SOFT);
    }
}

static void touch_grid(const Probe *probe, Vec inward) {
    const Fixed reach = probe->radius + HALF;
    const Vec at = probe->at, end = plus(at, probe->travel);
    const Point home = cell_of(at);
    const Point low = {max_int(floor_of(fixed_min(at.x, end.x) - reach), home.x - MAX_REACH),
                       max_int(floor_of(fixed_min(at.y, end.y) - reach), home.y - MAX_REACH)};
    const Point high = {min_int(floor_of(fixed_max(at.x, end.x) + reach), home.x + MAX_REACH),
                        min_int(floor_of(fixed_max(at.y, end.y) + reach), home.y + MAX_REACH)};
    if (!probe->b->structure && !rect_meets(probe->a->ground, low, high) &&
        rect_holds(probe->a->surveyed, low) && rect_holds(probe->a->surveyed, high))
        return;
    const int width = high.x - low.x + 1;
    const Strip middle = strip_at(probe, (Point){low.x, home.y}, width);
    if (middle.firm >> (home.x - low.x) & 1) {
        touch_within(probe, home, inward);
        return;
    }
    touch_strip(probe, home, (Point){low.x, home.y}, middle, (Strip){0});
    for (int way = -1; way <= 1; way += 2) {
        Strip nearer = middle;
        for (Point start = {low.x, home.y + way}; start.y >= low.y && start.y <= high.y;
             start.y += way) {
            const Strip strip = strip_at(probe, start, width);
            touch_strip(probe, home, start, strip, nearer);
            nearer = strip;
        }
    }
}

static Vec travel_of(const Body *body, Vec arm) {
    return plus(body->travel, scaled(left_of(arm), body->swing));
}

static int disc_count(const Body *body) {
    return body->structure == STRUCTURE_BLOCK ? body->form.rim_count : 1;
}

static Vec disc_arm(const Body *body, int disc) {
    return body->structure == STRUCTURE_BLOCK ? body->form.rim[disc] : (Vec){0};
}

static Probe probe_of(World *world, Body *a, Body *b) {
    const Fixed radius = a->structure == STRUCTURE_BLOCK ? HALF : a->form.radius;
    return (Probe){.world = world, .a = a, .b = b, .radius = radius};
}

static void meet_ground(World *world, Body *body) {
    Probe probe = probe_of(world, body, body_of(world, GROUND));
    for (int disc = 0; disc < disc_count(body); disc++) {
        probe.arm = turned(disc_arm(body, disc), body->turn);
        probe.at = plus(body->pose.at, probe.arm);
        probe.travel = travel_of(body, probe.arm);
        // A lone cell shows which side of a wall it is on.
        const Vec inside = body->count > 1 ? body->pose.at : middle_of(place_of(body->members));
        touch_grid(&probe, way_between(world, probe.at, inside));
    }
}

static void meet_block(World *world, Body *a, Body *b) {
    Probe probe = probe_of(world, a, b);
    const Vec apart = way_between(world, b->pose.at, a->pose.at);
    probe.origin = minus(a->pose.at, apart);
    const Vec turn = turned_back(a->turn, b->turn), centre = turned_back(apart, b->turn);
    const Vec travel = turned_back(minus(a->travel, travel_of(b, apart)), b->turn);
    const Vec half = {fixed_of(b->form.width) / 2, fixed_of(b->form.height) / 2};
    const Vec from_middle = minus(plus(centre, b->form.centre), half);
    const Fixed swing = a->swing - b->swing;
    const Fixed reach =
        probe.radius + HALF + extent_of(travel) + times(llabs(swing), a->form.radius);
    if (llabs(from_middle.x) > half.x + reach + a->form.radius ||
        llabs(from_middle.y) > half.y + reach + a->form.radius)
        return;
    for (int disc = 0; disc < disc_count(a); disc++) {
        const Vec arm = turned(disc_arm(a, disc), turn), at = plus(from_middle, arm);
        if (llabs(at.x) > half.x + reach || llabs(at.y) > half.y + reach) continue;
        probe.arm = turned(arm, b->turn);
        probe.at = plus(at, half);
        probe.travel = plus(travel, scaled(left_of(arm), swing));
        touch_grid(&probe, (Vec){-arm.x, -arm.y});
    }
}

static void meet_disc(World *world, Body *a, Body *b, Vec apart) {
    const bool ropes = a->structure == STRUCTURE_ROPE && b->structure == STRUCTURE_ROPE;
    Probe probe = {
        .world = world,
        .a = a,
        .b = b,
        .origin = minus(a->pose.at, apart),
        .travel = minus(a->travel, b->travel),
        .radius = ropes ? 2 * ROPE_RADIUS : a->form.radius + b->form.radius,
    };
    const Fixed reach = probe.radius + HALF + llabs(probe.travel.x) + llabs(probe.travel.y);
    if (dot(apart, apart) > times(reach, reach)) return;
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
        meet_block(world, a, b);
    else
        meet_block(world, b, a);
}

static void predict(Body *body, int substeps_left) {
    const Motion velocity = body->velocity;
    const Fixed stride =
        fixed_min(CONTACT_RANGE / (body_speed(body, velocity) + 1) + 1, substeps_left);
    const bool block = body->structure == STRUCTURE_BLOCK;
    body->travel = (Vec){velocity.x * stride, velocity.y * stride};
    body->swing = block ? over(velocity.spin * stride, body->form.gyration) : 0;
}

void contacts_find(World *world, int substeps_left) {
    const Bodies *bodies = world->bodies;
    EACH_AWAKE(world, body) {
        if (body->stale) predict(body, substeps_left);
    }
    for (int i = 0; i < bodies->neighbours.count; i++) {
        Body *a = body_of(world, bodies->neighbours.items[i].a);
        Body *b = body_of(world, bodies->neighbours.items[i].b);
        if (a->stale || b->stale) meet(world, a, b);
    }
    EACH_AWAKE(world, body) {
        if (body->stale && body->ground.width) meet_ground(world, body);
    }
}
