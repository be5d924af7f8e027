#include "core/bodies/body.h"

bool body_build_shape(Body *body) {
    body->rotation = rotation_of(body->pose.angle);
    if (!shape_build(&body->shape, body->members, body->count, body->structure != STRUCTURE_BLOCK))
        return false;
    if (body->structure == STRUCTURE_HINGE)
        body->shape.radius = min_int64(body->shape.radius, MAX_HINGE_RADIUS);
    return true;
}

void body_free(Body *body) {
    free(body->members);
    shape_free(&body->shape);
    *body = (Body){0};
}

void body_wake_keeping_progress(Body *body) {
    if (body->crowd.state)
        body->crowd.state = CROWD_WAITING;
    else
        body->sleep.asleep = body->sleep.packed = false;
    body->sleep.marked = false;
    body->sleep.still_ticks = body->sleep.awake_ticks = 0;
}

void body_wake(Body *body) {
    body_wake_keeping_progress(body);
    body->sleep.home_ticks = 0;
}

void body_enter_crowd(Body *body, CrowdState state) {
    body->crowd = (BodyCrowd){state, 0};
    body->sleep = (BodySleep){.asleep = true,
                              .home = body->sleep.home,
                              .home_ticks = body->sleep.home_ticks,
                              .awake_ticks = body->sleep.awake_ticks};
    body->forces = (BodyForces){0};
}

void body_strike(Body *body, Fixed speed, Vec where) {
    if (speed <= body->damage.impact_speed) return;
    body->damage.impact_speed = speed;
    body->damage.impact_point = where;
}

Vec body_arm(const Body *body, const Member *member) {
    return vec_rotate(shape_arm(&body->shape, member), body->rotation);
}

Vec body_velocity_at(const Body *body, Vec arm) {
    const Vec around =
        vec_scale(vec_perp(arm), fixed_div(body->velocity.spin, body->shape.gyration));
    return (Vec){body->velocity.x + around.x, body->velocity.y + around.y};
}

Fixed body_speed(const Body *body, Motion motion) {
    const Fixed straight = vec_max_abs((Vec){motion.x, motion.y});
    if (body->structure != STRUCTURE_BLOCK || !motion.spin) return straight;
    return straight + llabs(motion.spin) * body->shape.radius / body->shape.gyration;
}

Fixed body_distance(const World *world, const Body *body, Pose from, Pose to) {
    return vec_max_abs(vec_between(world, from.at, to.at)) +
           fixed_mul(llabs(angle_between(from.angle, to.angle)), body->shape.radius);
}

Rect body_bounds(const Body *body, int margin) {
    const Vec half = {to_fixed(body->shape.width) / 2, to_fixed(body->shape.height) / 2};
    const Vec middle =
        vec_add(body->pose.at, vec_rotate(vec_sub(half, body->shape.centre), body->rotation));
    const Fixed cosine = llabs(body->rotation.x), sine = llabs(body->rotation.y);
    const Vec reach = {vec_dot(half, (Vec){cosine, sine}) - HALF,
                       vec_dot(half, (Vec){sine, cosine}) - HALF};
    const Point low = cell_of(vec_sub(middle, reach)), high = cell_of(vec_add(middle, reach));
    return (Rect){low.x - margin, low.y - margin, high.x - low.x + 1 + 2 * margin,
                  high.y - low.y + 1 + 2 * margin};
}
