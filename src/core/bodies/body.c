// The set of bodies, and the place and speed of one.
#include "core/bodies/grid.h"

bool bodies_open(World *world) {
    if (world->bodies) return true;
    Bodies *bodies = world->bodies = calloc(1, sizeof *bodies);
    if (bodies) bodies->owners = calloc((size_t)world->width * world->height, sizeof(uint16_t));
    if (bodies && bodies->owners && APPEND(world, bodies->all, (Body){0})) return true;
    bodies_close(world);
    return note_no_memory(world);
}

void bodies_close(World *world) {
    Bodies *bodies = world->bodies;
    if (!bodies) return;
    for (int index = 0; index < bodies->all.count; index++) body_free(body_of(world, index));
    void *blocks[] = {bodies->all.items,
                      bodies->ties.items,
                      bodies->pushes.items,
                      bodies->owners,
                      bodies->awake.items,
                      bodies->neighbours.items,
                      bodies->contacts[0].items,
                      bodies->contacts[1].items,
                      bodies->pulls.items,
                      bodies->carried.items,
                      bodies->loose.items,
                      bodies->piece.items,
                      bodies};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
    world->bodies = NULL;
}

void body_free(Body *body) {
    free(body->members);
    free(body->form.filled);
    free(body->form.rim);
    *body = (Body){0};
}

bool bodies_are_full(World *world) {
    Bodies *bodies = world->bodies;
    int *slot = &bodies->first_free;
    while (*slot < bodies->all.count && (*slot == GROUND || body_of(world, *slot)->structure))
        ++*slot;
    return *slot > MAX_BODIES;
}

int body_add(World *world, Body body) {
    Bodies *bodies = world->bodies;
    if (bodies_are_full(world) || !RESERVE(world, bodies->all, 1)) return GROUND;
    const int index = bodies->first_free;
    bodies->all.count = max_int(bodies->all.count, index + 1);
    bodies->all.items[index] = body;
    EACH_MEMBER(&body, member) * owner_slot(world, place_of(member)) = (uint16_t)index;
    return index;
}

Vec body_velocity_at(const Body *body, Vec arm) {
    const Vec around = scaled(left_of(arm), over(body->velocity.spin, body->form.gyration));
    return (Vec){body->velocity.x + around.x, body->velocity.y + around.y};
}

Fixed body_speed(const Body *body, Motion motion) {
    const Fixed straight = extent_of((Vec){motion.x, motion.y});
    if (body->structure != STRUCTURE_BLOCK || !motion.spin) return straight;
    return straight + llabs(motion.spin) * body->form.radius / body->form.gyration;
}

Fixed body_distance(const World *world, const Body *body, Pose pose) {
    const Fixed angle = llabs(body->pose.angle - pose.angle) % FULL_TURN;
    return extent_of(way_between(world, pose.at, body->pose.at)) +
           times(fixed_min(angle, FULL_TURN - angle), body->form.radius);
}

Rect body_bounds(const Body *body, int margin) {
    const Vec half = {fixed_of(body->form.width) / 2, fixed_of(body->form.height) / 2};
    const Vec middle = plus(body->pose.at, turned(minus(half, body->form.centre), body->turn));
    const Fixed cosine = llabs(body->turn.x), sine = llabs(body->turn.y);
    const Vec reach = {dot(half, (Vec){cosine, sine}) - HALF,
                       dot(half, (Vec){sine, cosine}) - HALF};
    const Point low = cell_of(minus(middle, reach)), high = cell_of(plus(middle, reach));
    return (Rect){low.x - margin, low.y - margin, high.x - low.x + 1 + 2 * margin,
                  high.y - low.y + 1 + 2 * margin};
}
