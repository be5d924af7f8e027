// Pushes wait for the next tick, when a blast has broken what it will and each piece gets its own.
#include "core/bodies/push.h"

#include "core/bodies/grid.h"

enum {
    LEVERAGE = 6, // pushing one cell in so many is enough to move a whole body
    SHOCK = 3,    // a blast cracks a body as a fall at so many times its speed would
};

void bodies_push(World *world, int x, int y, int vx, int vy) {
    const Point at = {wrap_x(world, x), y};
    if (!in_world(world, at) || !matter_at(world, at)->structure || !bodies_open(world)) return;
    const Push push = {at, (int)within(vx, SPEED_MAX), (int)within(vy, SPEED_MAX)};
    (void)APPEND(world, world->bodies->pushes, push);
}

static void add_push(const World *world, Body *body, const Push *push) {
    const Vec arm = way_between(world, body->pose.at, middle_of(push->cell));
    const Vec change = {push->vx * SPEED_STEP - body->velocity.x,
                        push->vy * SPEED_STEP - body->velocity.y};
    body->kick.x += change.x;
    body->kick.y += change.y;
    if (body_turns(body)) body->kick.spin += over(cross(arm, change), body->form.gyration) / 4;
    body->pushes++;
    const Fixed shock = SHOCK * extent_of((Vec){push->vx, push->vy}) * SPEED_STEP;
    body_strike(body, shock, plus(body->pose.at, arm));
}

static void apply_pushes(Body *body) {
    const int shares = max_int(body->pushes, body->count / LEVERAGE);
    body->velocity.x += body->kick.x / shares;
    body->velocity.y += body->kick.y / shares;
    body->velocity.spin += body->kick.spin / shares;
    body_limit_speed(body);
    body->kick = (Motion){0};
    body->pushes = 0;
    body_wake(body);
}

void bodies_take_pushes(World *world) {
    Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->pushes.count; i++) {
        const Push *push = &bodies->pushes.items[i];
        const int owner = owner_at(world, push->cell);
        if (owner != GROUND) add_push(world, body_of(world, owner), push);
    }
    for (int i = 0; i < bodies->pushes.count; i++) {
        Body *body = body_of(world, owner_at(world, bodies->pushes.items[i].cell));
        if (body->pushes) apply_pushes(body);
    }
    bodies->pushes.count = 0;
}
