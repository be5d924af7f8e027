// What is near each moving body. Neighbours make an island, which wakes and sleeps as one.
#include "core/bodies/grid.h"

enum { MAX_ASIDE = 12 };

static int island_of(const World *world, int index) {
    while (body_of(world, index)->island != index) {
        Body *body = body_of(world, index);
        index = body->island = body_of(world, body->island)->island;
    }
    return index;
}

static void enlist(World *world, int index) {
    Body *body = body_of(world, index);
    world->bodies->awake.items[world->bodies->awake.count++] = index;
    body->asleep = body->restless = false;
    body->ground = (Rect){0};
    body->material = matter_at(world, place_of(body->members));
    body->island = index;
    body->finder = GROUND;
    body->crowd = 0;
    // Twice its reach, so that of two bodies that may meet the faster finds out.
    body->reach = body_speed(body, body->velocity) * SUBSTEPS;
    body->margin = NEARBY + floor_of(2 * body->reach + HALF);
    // Others are found by their cells, which in a crowd may have been squeezed aside.
    const Vec place = plus(body->pose.at, body_arm(body, body->members));
    const Vec aside = way_between(world, place, middle_of(place_of(body->members)));
    body->margin += min_int(floor_of(extent_of(aside)), MAX_ASIDE);
}

static void join(World *world, int a, int b) {
    if (body_of(world, a)->asleep) enlist(world, a);
    if (body_of(world, b)->asleep) enlist(world, b);
    const int first = island_of(world, a), second = island_of(world, b);
    body_of(world, max_int(first, second))->island = min_int(first, second);
}

// Cells that a heap has squeezed aside find many bodies that are nowhere near.
static bool may_touch(const World *world, const Body *a, const Body *b) {
    const Fixed apart = extent_of(way_between(world, a->pose.at, b->pose.at));
    return apart <= a->form.radius + b->form.radius + ONE + a->reach + b->reach;
}

static void meet(World *world, int index, int found) {
    Body *body = body_of(world, index), *other = body_of(world, found);
    if (!other->asleep && other->finder == index) return;
    if (other->asleep || other->island != body->island) join(world, index, found);
    other->finder = index;
    body->crowd++;
    const bool first =
        body->margin > other->margin || (body->margin == other->margin && index < found);
    if (first && may_touch(world, body, other))
        (void)APPEND(world, world->bodies->neighbours, (Pair){index, found});
}

static void look_around(World *world, int index) {
    Body *body = body_of(world, index);
    const Rect area = body->surveyed = body_bounds(body, body->margin);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x, end = area.x + area.width; x < end; x += 32) {
            uint32_t dense = dense_cells(world, (Point){x, y}, min_int(end - x, 32));
            for (; dense; dense &= dense - 1) {
                const Point at = {x + __builtin_ctz(dense), y};
                const int owner = owner_at(world, at);
                if (owner == GROUND)
                    body->ground = rect_including(body->ground, at);
                else if (owner != index)
                    meet(world, index, owner);
            }
        }
    }
}

static void join_tied(World *world) {
    const Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->ties.count; i++) {
        const Tie *tie = &bodies->ties.items[i];
        if (tie->other != GROUND &&
            !(body_of(world, tie->rope)->asleep && body_of(world, tie->other)->asleep))
            join(world, tie->rope, tie->other);
    }
}

void bodies_survey(World *world) {
    Bodies *bodies = world->bodies;
    bodies->awake.count = bodies->neighbours.count = 0;
    if (!RESERVE(world, bodies->awake, bodies->all.count)) return;
    for (int index = 1; index < bodies->all.count; index++)
        if (body_of(world, index)->structure && !body_of(world, index)->asleep)
            enlist(world, index);
    for (int next = 0; next < bodies->awake.count; join_tied(world))
        while (next < bodies->awake.count) look_around(world, bodies->awake.items[next++]);

    EACH_AWAKE(world, body) body->settling = true;
    EACH_AWAKE(world, body) {
        body->island = island_of(world, body->island);
        if (body->calm < SETTLING_TICKS) body_of(world, body->island)->settling = false;
    }
    EACH_AWAKE(world, body) body->settling = body_of(world, body->island)->settling;
}
