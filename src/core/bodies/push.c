#include "core/bodies/push.h"

#include "core/bodies/grid.h"

enum {
    LEVERAGE = 6, // pushing one cell in so many is enough to move a whole body
    SHOCK = 3,    // a blast cracks a body as a fall at so many times its speed would
};

void bodies_push(World *world, int x, int y, int vx, int vy) {
    const Point at = {wrap_x(world, x), y};
    if (!in_world(world, at) || !matter_at(world, at)->structure || !bodies_init(world)) return;
    const BodyPush push = {at, (int)clamp_abs(vx, SPEED_MAX), (int)clamp_abs(vy, SPEED_MAX)};
    (void)APPEND(world, world->bodies->pushes, push);
}

static void add_push(const World *world, Body *body, const BodyPush *push) {
    const Vec arm = vec_between(world, body->pose.at, cell_centre(push->cell));
    const Vec change = {push->vx * SPEED_STEP - body->velocity.x,
                        push->vy * SPEED_STEP - body->velocity.y};
    body->pushes.sum.x += change.x;
    body->pushes.sum.y += change.y;
    if (body_turns(body))
        body->pushes.sum.spin += fixed_div(vec_cross(arm, change), body->shape.gyration) / 4;
    body->pushes.count++;
    const Fixed shock = SHOCK * vec_max_abs((Vec){push->vx, push->vy}) * SPEED_STEP;
    body_strike(body, shock, vec_add(body->pose.at, arm));
}

static void apply_pushes(Body *body) {
    const int shares = max_int(body->pushes.count, body->count / LEVERAGE);
    body->velocity.x += body->pushes.sum.x / shares;
    body->velocity.y += body->pushes.sum.y / shares;
    body->velocity.spin += body->pushes.sum.spin / shares;
    body_limit_speed(body);
    body->pushes.sum = (Motion){0};
    body->pushes.count = 0;
    body_wake(body);
}

void bodies_apply_pushes(World *world) {
    Bodies *bodies = world->bodies;
    for (int i = 0; i < bodies->pushes.count; i++) {
        const BodyPush *push = &bodies->pushes.items[i];
        const int owner = owner_at(world, push->cell);
        if (owner != GROUND) add_push(world, body_of(world, owner), push);
    }
    for (int i = 0; i < bodies->pushes.count; i++) {
        Body *body = body_of(world, owner_at(world, bodies->pushes.items[i].cell));
        if (body->pushes.count) apply_pushes(body);
    }
    bodies->pushes.count = 0;
}
