#include "core/bodies/push.h"

#include "core/bodies/energy.h"
#include "core/bodies/grid.h"

enum {
    LEVERAGE = 6, // pushing one cell in so many is enough to move a whole body
    SHOCK = 3,    // a blast cracks a body as a fall at so many times its speed would
};

int bodies_owner(const World *world, int x, int y) {
    return world->bodies ? owner_at(world, (Point){x, y}) : GROUND;
}

bool bodies_velocity_at(const World *world, int x, int y, Point *velocity) {
    if (!bodies_owner(world, x, y)) return false;
    const Body *body = body_of(world, owner_at(world, (Point){x, y}));
    const Vec exact =
        body_velocity_at(body, vec_between(world, body->pose.at, cell_centre((Point){x, y})));
    *velocity = (Point){(int)(exact.x * 256 / CELL_PER_TICK), (int)(exact.y * 256 / CELL_PER_TICK)};
    return true;
}

Point world_velocity(const World *world, int x, int y) {
    Point fine;
    if (bodies_velocity_at(world, x, y, &fine))
        return (Point){fine.x * SPEED_UNIT / 256, fine.y * SPEED_UNIT / 256};
    const Cell cell = world_get(world, x, y);
    return (Point){cell.vx, cell.vy};
}

int bodies_mass_at(const World *world, int x, int y) {
    if (!bodies_owner(world, x, y)) return 0;
    const int64_t mass = body_of(world, owner_at(world, (Point){x, y}))->shape.mass;
    return (int)max_int64(mass * DENSITY_PER_WEIGHT / 1000, 1);
}

void bodies_press(World *world, int x, int y, int dx, int dy, int force) {
    if (!bodies_owner(world, x, y)) return;
    Body *body = body_of(world, owner_at(world, (Point){x, y}));
    const Vec arm = vec_between(world, body->pose.at, cell_centre((Point){x, y}));
    const Vec weight = {(Fixed)dx * force / DENSITY_PER_WEIGHT,
                        (Fixed)dy * force / DENSITY_PER_WEIGHT};
    world->bodies->pressed = true;
    Motion *sum = &body->pushes.pressure;
    *sum = (Motion){clamp_abs(sum->x + weight.x, MAX_PRESSURE),
                    clamp_abs(sum->y + weight.y, MAX_PRESSURE),
                    clamp_abs(sum->spin + vec_cross(arm, weight), MAX_PRESSURE)};
}

void bodies_guide(World *world, int owner) {
    body_of(world, owner)->pushes.pressure.spin = 0;
    body_of(world, owner)->pushes.guided = world->bodies->pressed = true;
}

void bodies_clear_pressure(World *world) {
    if (!world->bodies->pressed) return;
    EACH_BODY(world, index, body) {
        body->pushes.pressure = (Motion){0};
        body->pushes.guided = false;
    }
    world->bodies->pressed = false;
}

static bool may_move(const World *world, Point at) {
    const Material *matter = matter_at(world, at);
    return matter->structure || bodies_owner(world, at.x, at.y) ||
           (world->removed.count && collapse_of(matter) == COLLAPSE_FALLS);
}

void bodies_push(World *world, int x, int y, int vx, int vy) {
    const Point at = {wrap_x(world, x), y};
    if (!in_world(world, at) || !may_move(world, at) || !bodies_init(world)) return;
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
    if (bodies->pushes.count) energy_renew(world);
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
