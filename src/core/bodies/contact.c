// All contacts are of a disc: a ball, a cell of rope, or an outer cell of a block. It meets other
// discs, or the squares of a grid: the world's, or a block's own.
#include "core/bodies/contact.h"

#include "core/bodies/grid.h"
#include "core/bodies/hinge.h"
#include "core/bodies/rope.h"

enum {
    ELASTIC = ONE / 128, // the overlap that bears a load
    GRAZE = ONE / 16,    // a corner met by no more than this is passed
    MAX_DEPTH = 3,
    TREAD_GRIP = 4,   // a drawn slope is a stair, which a driven wheel could not otherwise climb
    MAX_REACH = 14,   // the cells round a disc fit in a GridRow
    SLACK_DEPTH = 12, // how far below one part of a rope another may hold the same heap
    SAMPLE_DISCS = 512,
    ENOUGH_CONTACTS = 1024, // of one body with the ground
    // The weight that one cell of powder bears, from above and from the side.
    POWDER_BEARS = 100000 / DENSITY_PER_WEIGHT,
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
    const Pin *pin; // that joins the two, if any
} Collider;

typedef enum { SOFT, FIRM } Firmness;

static Fixed friction_of(const Body *a, const Body *b) {
    // Along a strand it would be stiffness; in a heap it is what keeps the heap still.
    if (a->structure == STRUCTURE_ROPE && b->structure == STRUCTURE_ROPE)
        return body_is_strand(a) ? 0 : ONE / 6;
    // A cam or a gear. Drawn in cells it is rough enough, and with friction too it would lock.
    if (a->joints.pivots && b->joints.pivots) return 0;
    const int other = b->structure ? b->material->friction : a->material->friction;
    const int tread =
        (a->joints.driven || b->joints.driven) && a->structure != STRUCTURE_ROPE ? TREAD_GRIP : 1;
    return ONE / 10 * (1 + a->material->friction + other) * tread;
}

// `normal` is in the world's frame.
static void add_contact(const Collider *collider, Vec normal, Fixed gap, Firmness firmness) {
    if (collider->pin &&
        pin_covers(collider->world, collider->pin, vec_add(collider->a->pose.at, collider->arm)))
        return;
    Contacts *contacts = &collider->world->bodies->contacts[!collider->b->structure];
    if (!RESERVE(collider->world, *contacts, 1)) return;
    Contact *contact = &contacts->items[contacts->count++];
    body_charge(collider->world->bodies, collider->a, WORK_CONTACT);
    const Vec arm = vec_sub(collider->arm, vec_scale(normal, collider->radius));
    contact->a = collider->a;
    contact->b = collider->b;
    contact->where = vec_add(collider->a->pose.at, arm);
    const Vec arm_b = vec_sub(contact->where, collider->origin);
    const int64_t pushing = make_axis(&contact->normal, contact->a, contact->b, normal, arm, arm_b);
    const int64_t sliding =
        make_axis(&contact->tangent, contact->a, contact->b, vec_perp(normal), arm, arm_b);
    contact->gap = gap;
    contact->grip = friction_of(collider->a, collider->b) * sliding / pushing;
    if (collider->a->forces.slides) contact->grip = 0;
    contact->max_push = ONE;
    contact->slipped = contact->approach = contact->pushed = 0;
    if (firmness == FIRM) return;
    contact->gap = max_int64(gap, -ELASTIC);
    const int64_t bears = normal.y ? POWDER_BEARS : POWDER_RESISTS;
    contact->max_push = min_int64(pushing * GRAVITY * bears / INVERSE_MASS_UNIT, HALF);
    if (!normal.y) contact->grip = 0;
}

// Powder bears a body only if it stands on something else.
static bool powder_is_grounded(const Collider *collider, Point at) {
    const World *world = collider->world;
    if (!rests_there(world, at, TRAIT_POWDER)) return false;
    const int depth = collider->a->structure == STRUCTURE_ROPE ? SLACK_DEPTH : 0;
    const int bottom = collider->a->nearby.bottom - 1 - depth;
    for (; phase_at(world, at) == TRAIT_POWDER; at.y--)
        if (at.y < bottom) return true;
    const Body *base = body_of(world, owner_at(world, at));
    return phase_at(world, at) == TRAIT_SOLID && base != collider->a &&
           !(base->structure == STRUCTURE_ROPE && collider->a->structure == STRUCTURE_ROPE);
}

// Up to 32 cells of a row of the grid, as bits.
typedef struct {
    uint32_t firm, soft;
} GridRow;

static GridRow grid_row_at(const Collider *collider, Point from, int count) {
    if (collider->b->structure)
        return (GridRow){
            shape_row(&collider->b->shape, from.x, from.y) & UINT32_MAX >> (32 - count), 0};
    GridRow row = {0};
    for (uint32_t dense = dense_cells(collider->world, from, count); dense; dense &= dense - 1) {
        const Point at = point_offset(from, __builtin_ctz(dense), 0);
        if (!owner_is_static(collider->world, owner_at(collider->world, at))) continue;
        *(phase_at(collider->world, at) == TRAIT_SOLID ? &row.firm : &row.soft) |= dense & -dense;
    }
    return row;
}

static void add_if_close(const Collider *collider, Vec normal, Fixed gap, Firmness firmness) {
    if (gap > HALF - min_int64(vec_dot(collider->travel, normal), 0)) return;
    add_contact(collider,
                collider->b->structure ? vec_rotate(normal, collider->b->rotation) : normal, gap,
                firmness);
}

// Meets a point that lies `away` behind the disc. A disc that will pass it by is only kept from
// swerving: the plane that faces it now would stop it at a ledge that it should clear.
static void distance_to_corner(const Collider *collider, Vec away, Vec *normal, Fixed *gap) {
    const Fixed closing = -vec_dot(away, collider->travel),
                speed = vec_dot(collider->travel, collider->travel);
    Vec nearest = away;
    if (closing > 0 && speed > 0) {
        nearest =
            vec_add(away, vec_scale(collider->travel, min_int64(fixed_div(closing, speed), ONE)));
        const Fixed clear = collider->radius - GRAZE;
        if (vec_dot(nearest, nearest) < fixed_mul(clear, clear)) nearest = away;
    }
    const Fixed length = vec_length(nearest);
    *normal =
        length ? (Vec){fixed_div(nearest.x, length), fixed_div(nearest.y, length)} : (Vec){0, ONE};
    *gap = vec_dot(away, *normal) - collider->radius;
}

static void collide_with_square(const Collider *collider, Point home, Point cell,
                                Firmness firmness) {
    const int sx = sign_of(home.x - cell.x), sy = sign_of(home.y - cell.y);
    const Vec from_middle = vec_sub(collider->at, cell_centre(cell));
    const Vec away = {dead_zone(from_middle.x, HALF), dead_zone(from_middle.y, HALF)};
    const Fixed reach = collider->radius + CONTACT_RANGE + vec_max_abs(collider->travel);
    if (vec_dot(away, away) > fixed_mul(reach, reach)) return;
    if (firmness == SOFT &&
        ((sx && sy && collider->radius <= HALF) || !powder_is_grounded(collider, cell)))
        return;
    if (!sx && !sy) {
        add_if_close(collider, (Vec){0, ONE}, 0, SOFT);
        return;
    }
    Vec normal = {to_fixed(sx), to_fixed(sy)};
    Fixed gap = vec_max_abs(away) - collider->radius;
    if (sx && sy) distance_to_corner(collider, away, &normal, &gap);
    add_if_close(collider, normal, gap, firmness);
}

// The way out for a disc whose middle is inside a solid: the shortest, best toward `inward`.
static void collide_from_inside(const Collider *collider, Point home, Vec inward) {
    Fixed best_cost = to_fixed(2 * MAX_DEPTH), best_depth = 0;
    Vec best = {0};
    for (int side = 0; side < 4; side++) {
        const Vec way = vec_rotate_quarters((Vec){0, ONE}, side);
        for (int far = 1; far <= MAX_DEPTH; far++) {
            const Point out = point_offset(home, far * sign_of(way.x), far * sign_of(way.y));
            if (grid_row_at(collider, out, 1).firm) continue;
            const Fixed depth = vec_dot(vec_sub(cell_centre(out), collider->at), way) - HALF;
            const Fixed cost = depth + (vec_dot(way, inward) > 0 ? 0 : 2 * ONE);
            if (cost < best_cost) best_cost = cost, best_depth = depth, best = way;
            break;
        }
    }
    if (best.x || best.y) add_if_close(collider, best, -best_depth - collider->radius, FIRM);
}

// The squares of a row that no other hides from the column `home`, or from the `nearer` row.
static uint32_t exposed(uint32_t row, uint32_t nearer, uint32_t home) {
    const uint32_t left = home - 1, right = ~(left | home);
    return row & ~nearer & ~(row >> 1 & left) & ~(row << 1 & right);
}

static inline void collide_with_row(const Collider *collider, Point home, Point start, GridRow row,
                                    GridRow nearer) {
    const uint32_t column = (uint32_t)1 << (home.x - start.x);
    uint32_t bits = exposed(row.firm, nearer.firm, column);
    // Powder on top is a load, which gives way.
    if (row.soft && start.y <= home.y)
        bits |= row.soft & exposed(row.firm | row.soft, nearer.firm | nearer.soft, column);
    for (; bits; bits &= bits - 1) {
        const int x = __builtin_ctz(bits);
        collide_with_square(collider, home, point_offset(start, x, 0),
                            row.firm >> x & 1 ? FIRM : SOFT);
    }
}

static void collide_with_grid(const Collider *collider, Vec inward) {
    body_charge(collider->world->bodies, collider->a, WORK_DISC);
    const Fixed reach = collider->radius + HALF;
    const Vec at = collider->at, end = vec_add(at, collider->travel);
    const Point home = cell_of(at);
    const Point low = {max_int(fixed_floor(min_int64(at.x, end.x) - reach), home.x - MAX_REACH),
                       max_int(fixed_floor(min_int64(at.y, end.y) - reach), home.y - MAX_REACH)};
    const Point high = {min_int(fixed_floor(max_int64(at.x, end.x) + reach), home.x + MAX_REACH),
                        min_int(fixed_floor(max_int64(at.y, end.y) + reach), home.y + MAX_REACH)};
    if (!collider->b->structure && !rect_meets(collider->a->nearby.ground, low, high) &&
        rect_holds(collider->a->nearby.area, low) && rect_holds(collider->a->nearby.area, high))
        return;
    const int width = high.x - low.x + 1;
    const GridRow middle = grid_row_at(collider, (Point){low.x, home.y}, width);
    if (middle.firm >> (home.x - low.x) & 1) {
        collide_from_inside(collider, home, inward);
        return;
    }
    collide_with_row(collider, home, (Point){low.x, home.y}, middle, (GridRow){0});
    for (int way = -1; way <= 1; way += 2) {
        GridRow nearer = middle;
        for (Point start = {low.x, home.y + way}; start.y >= low.y && start.y <= high.y;
             start.y += way) {
            const GridRow row = grid_row_at(collider, start, width);
            collide_with_row(collider, home, start, row, nearer);
            nearer = row;
        }
    }
}

static Vec travel_of(const Body *body, Vec arm) {
    return vec_add(body->solver.travel, vec_scale(vec_perp(arm), body->solver.swing));
}

static int disc_count(const Body *body) {
    return body->structure == STRUCTURE_BLOCK ? body->shape.rim_count : 1;
}

static Vec disc_arm(const Body *body, int disc) {
    return body->structure == STRUCTURE_BLOCK ? body->shape.rim[disc] : (Vec){0};
}

static Collider collider_of(World *world, Body *a, Body *b) {
    const Fixed radius = a->structure == STRUCTURE_BLOCK ? HALF : a->shape.radius;
    return (Collider){.world = world, .a = a, .b = b, .radius = radius};
}

static void collide_disc_with_ground(Collider *collider, int disc) {
    const Body *body = collider->a;
    collider->arm = vec_rotate(disc_arm(body, disc), body->rotation);
    collider->at = vec_add(body->pose.at, collider->arm);
    collider->travel = travel_of(body, collider->arm);
    // A lone cell shows which side of a wall it is on.
    const Vec inside = body->count > 1 ? body->pose.at : cell_centre(place_of(body->members));
    collide_with_grid(collider, vec_between(collider->world, collider->at, inside));
}

// A vast body that touches all over is held as well by an even sample of its discs.
static void collide_with_ground(World *world, Body *body) {
    Collider collider = collider_of(world, body, body_of(world, GROUND));
    const Contacts *contacts = &world->bodies->contacts[1];
    const int enough = contacts->count + ENOUGH_CONTACTS,
              stride = div_up(disc_count(body), SAMPLE_DISCS);
    for (int first = 0; first < stride && contacts->count < enough; first++)
        for (int disc = first; disc < disc_count(body); disc += stride)
            collide_disc_with_ground(&collider, disc);
}

static void collide_with_block(World *world, Body *a, Body *b, const Pin *pin) {
    Collider collider = collider_of(world, a, b);
    collider.pin = pin;
    const Vec apart = vec_between(world, b->pose.at, a->pose.at);
    collider.origin = vec_sub(a->pose.at, apart);
    const Vec turn = vec_unrotate(a->rotation, b->rotation),
              centre = vec_unrotate(apart, b->rotation);
    const Vec travel = vec_unrotate(vec_sub(a->solver.travel, travel_of(b, apart)), b->rotation);
    const Vec half = {to_fixed(b->shape.width) / 2, to_fixed(b->shape.height) / 2};
    const Vec from_middle = vec_sub(vec_add(centre, b->shape.centre), half);
    const Fixed swing = a->solver.swing - b->solver.swing;
    const Fixed reach =
        collider.radius + HALF + vec_max_abs(travel) + fixed_mul(llabs(swing), a->shape.radius);
    if (llabs(from_middle.x) > half.x + reach + a->shape.radius ||
        llabs(from_middle.y) > half.y + reach + a->shape.radius)
        return;
    body_charge(world->bodies, a, (int64_t)disc_count(a) * WORK_DISC_SEEN);
    for (int disc = 0; disc < disc_count(a); disc++) {
        const Vec arm = vec_rotate(disc_arm(a, disc), turn), at = vec_add(from_middle, arm);
        if (llabs(at.x) > half.x + reach || llabs(at.y) > half.y + reach) continue;
        collider.arm = vec_rotate(arm, b->rotation);
        collider.at = vec_add(at, half);
        collider.travel = vec_add(travel, vec_scale(vec_perp(arm), swing));
        collide_with_grid(&collider, (Vec){-arm.x, -arm.y});
    }
}

static void collide_discs(World *world, Body *a, Body *b, Vec apart) {
    const bool ropes = a->structure == STRUCTURE_ROPE && b->structure == STRUCTURE_ROPE;
    Collider collider = {
        .world = world,
        .a = a,
        .b = b,
        .origin = vec_sub(a->pose.at, apart),
        .travel = vec_sub(a->solver.travel, b->solver.travel),
        .radius = ropes ? ROPE_THICKNESS : a->shape.radius + b->shape.radius,
    };
    const Fixed reach =
        collider.radius + HALF + llabs(collider.travel.x) + llabs(collider.travel.y);
    if (vec_dot(apart, apart) > fixed_mul(reach, reach)) return;
    Vec normal;
    Fixed gap;
    distance_to_corner(&collider, apart, &normal, &gap);
    collider.radius = a->shape.radius;
    add_if_close(&collider, normal, gap, FIRM);
}

static void collide(World *world, Body *a, Body *b) {
    body_charge(world->bodies, a, WORK_PAIR);
    const Vec apart = vec_between(world, b->pose.at, a->pose.at);
    const Fixed reach = a->shape.radius + b->shape.radius + 2 * CONTACT_RANGE;
    if (vec_dot(apart, apart) > fixed_mul(reach, reach)) return;
    if (a->structure == STRUCTURE_HINGE && b->structure == STRUCTURE_HINGE) return;
    if (body_is_spring(a) && body_is_spring(b)) return;
    if (joined_bodies_pass(world, a, b)) return;
    const Pin *pin = pin_between(world, a, b);
    if (pin && (pin->axle || a->structure == STRUCTURE_HINGE || b->structure == STRUCTURE_HINGE))
        return;
    const bool block_a = a->structure == STRUCTURE_BLOCK, block_b = b->structure == STRUCTURE_BLOCK;
    if (!block_a && !block_b)
        collide_discs(world, a, b, apart);
    else if (block_b && (!block_a || a->shape.rim_count <= b->shape.rim_count))
        collide_with_block(world, a, b, pin);
    else
        collide_with_block(world, b, a, pin);
}

static void predict(Body *body, int substeps_left) {
    const Motion velocity = body->velocity;
    const Fixed stride =
        min_int64(CONTACT_RANGE / (body_speed(body, velocity) + 1) + 1, substeps_left);
    const bool block = body->structure == STRUCTURE_BLOCK;
    body->solver.travel = (Vec){velocity.x * stride, velocity.y * stride};
    body->solver.swing = block ? fixed_div(velocity.spin * stride, body->shape.gyration) : 0;
}

void contacts_find(World *world, const Island *island, int substeps_left) {
    const Bodies *bodies = world->bodies;
    EACH_OF_ISLAND(world, island, body) {
        if (body->solver.stale) predict(body, substeps_left);
    }
    EACH_INDEX(island->pairs, pair) {
        Body *a = body_of(world, bodies->neighbours.items[*pair].a);
        Body *b = body_of(world, bodies->neighbours.items[*pair].b);
        if (a->solver.stale || b->solver.stale) collide(world, a, b);
    }
    EACH_OF_ISLAND(world, island, body) {
        if (body->solver.stale && body->nearby.ground.width && !body_is_fixed(body))
            collide_with_ground(world, body);
    }
}
