#include "core/bodies/broadphase.h"

#include "core/bodies/grid.h"
#include "core/bodies/hinge.h"
#include "core/bodies/tie.h"

enum { MAX_ASIDE = 12 };

static int island_of(const World *world, int index) {
    while (body_of(world, index)->nearby.island != index) {
        Body *body = body_of(world, index);
        index = body->nearby.island = body_of(world, body->nearby.island)->nearby.island;
    }
    return index;
}

// A fallen piece may be of several materials. The commonest, if one has most of its cells.
static const Material *main_material(const World *world, const Body *body) {
    const Material *leader = matter_at(world, place_of(body->members));
    for (int i = 1, lead = 1; body->fallen && i < body->count; i++) {
        const Material *matter = matter_at(world, place_of(&body->members[i]));
        if (!lead) leader = matter;
        lead += matter == leader ? 1 : -1;
    }
    return leader;
}

static void activate(World *world, int index) {
    Body *body = body_of(world, index);
    world->bodies->awake.items[world->bodies->awake.count++] = index;
    body->sleep.asleep = body->sleep.island_moves = false;
    body->nearby.ground = (Rect){0};
    body->material = main_material(world, body);
    body->nearby.island = index;
    body->nearby.last_found_by = GROUND;
    body->nearby.count = 0;
    // Twice its reach, so that of two bodies that may meet the faster finds out.
    body->nearby.reach = body_speed(body, body->velocity) * SUBSTEPS;
    body->nearby.margin = NEARBY + fixed_floor(2 * body->nearby.reach + HALF);
    // Others are found by their cells, which in a crowd may have been squeezed aside.
    const Vec place = vec_add(body->pose.at, body_arm(body, body->members));
    const Vec aside = vec_between(world, place, cell_centre(place_of(body->members)));
    body->nearby.margin += min_int(fixed_floor(vec_max_abs(aside)), MAX_ASIDE);
}

static void join(World *world, int a, int b) {
    if (body_of(world, a)->sleep.asleep) activate(world, a);
    if (body_of(world, b)->sleep.asleep) activate(world, b);
    const int first = island_of(world, a), second = island_of(world, b);
    body_of(world, max_int(first, second))->nearby.island = min_int(first, second);
}

// Cells that a heap has squeezed aside find many bodies that are nowhere near.
static bool may_touch(const World *world, const Body *a, const Body *b) {
    const Fixed apart = vec_max_abs(vec_between(world, a->pose.at, b->pose.at));
    return apart <= a->shape.radius + b->shape.radius + ONE + a->nearby.reach + b->nearby.reach;
}

static void add_neighbour(World *world, int index, int found) {
    Body *body = body_of(world, index), *other = body_of(world, found);
    if (!other->sleep.asleep && other->nearby.last_found_by == index) return;
    if (other->sleep.asleep || other->nearby.island != body->nearby.island)
        join(world, index, found);
    other->nearby.last_found_by = index;
    body->nearby.count++;
    const bool first = body->nearby.margin > other->nearby.margin ||
                       (body->nearby.margin == other->nearby.margin && index < found);
    if (first && may_touch(world, body, other))
        (void)APPEND(world, world->bodies->neighbours, (BodyPair){index, found});
}

static void find_neighbours(World *world, int index) {
    Body *body = body_of(world, index);
    const Rect area = body->nearby.area = body_bounds(body, body->nearby.margin);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x, end = area.x + area.width; x < end; x += 32) {
            uint32_t dense = dense_cells(world, (Point){x, y}, min_int(end - x, 32));
            for (; dense; dense &= dense - 1) {
                const Point at = {x + __builtin_ctz(dense), y};
                const int owner = owner_at(world, at);
                if (owner == GROUND)
                    body->nearby.ground = rect_including(body->nearby.ground, at);
                else if (owner != index)
                    add_neighbour(world, index, owner);
            }
        }
    }
}

static void join_if_awake(World *world, int a, int b) {
    if (b != GROUND && !(body_of(world, a)->sleep.asleep && body_of(world, b)->sleep.asleep))
        join(world, a, b);
}

static void join_tied(World *world) {
    const Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->ties.count; i++)
        join_if_awake(world, bodies->ties.items[i].rope, bodies->ties.items[i].other);
    for (int i = 0; i < bodies->pins.count; i++) {
        join_if_awake(world, bodies->pins.items[i].body, bodies->pins.items[i].base);
        join_if_awake(world, bodies->pins.items[i].body, bodies->pins.items[i].hinge);
    }
}

void bodies_find_neighbours(World *world) {
    Bodies *bodies = world->bodies;
    bodies->awake.count = bodies->neighbours.count = 0;
    if (!RESERVE(world, bodies->awake, bodies->all.count)) return;
    for (int index = 1; index < bodies->all.count; index++)
        if (body_of(world, index)->structure && !body_of(world, index)->sleep.asleep)
            activate(world, index);
    for (int next = 0; next < bodies->awake.count; join_tied(world))
        while (next < bodies->awake.count) find_neighbours(world, bodies->awake.items[next++]);

    EACH_AWAKE(world, body) body->sleep.settling = true;
    EACH_AWAKE(world, body) {
        body->nearby.island = island_of(world, body->nearby.island);
        if (body->sleep.home_ticks < SETTLING_TICKS)
            body_of(world, body->nearby.island)->sleep.settling = false;
    }
    EACH_AWAKE(world, body)
    body->sleep.settling = body_of(world, body->nearby.island)->sleep.settling;
}
