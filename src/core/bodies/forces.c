#include "core/bodies/forces.h"

#include "core/bodies/buoyancy.h"
#include "core/bodies/energy.h"
#include "core/bodies/flow.h"
#include "core/bodies/grid.h"

enum {
    MAX_LOAD_HEIGHT = 64, // of the powder that weighs on a cell
    MAX_GAP = 2,
    SMALLEST_RIDER = 6, // of waves; a smaller body stirs up its own
    GLIDING_WIDTH = 12,
    WIDEST_BOBBING = 36,
    WAVE_FLOW = CELL_PER_TICK / 10,
    RUBBING_PARTS = 16,
    FREE_SWINGING_TICKS = 300, // then rope is damped more, so that a long bridge comes to rest
    MAX_TREAD = 8,             // a longer step of a stair is level ground
};

// The powder on a cell, and any liquid that it holds up out of a pool. A gap that opens under it as
// the body gives way is soon closed, so it weighs across one.
static int64_t weight_on(const World *world, Body *body, Point at, bool in_pool) {
    const bool holds_liquid = body->structure == STRUCTURE_ROPE
                                  ? phase_at(world, point_offset(at, 0, -1)) < TRAIT_LIQUID
                                  : !in_pool;
    int64_t weight = 0;
    for (int height = 1, gaps = 0; height <= MAX_LOAD_HEIGHT && gaps <= MAX_GAP; height++) {
        const Point above = point_offset(at, 0, height);
        const int phase = phase_at(world, above);
        if (phase == TRAIT_SOLID) {
            // To a body on a heap the heap is ground, so its weight is passed on here.
            const Body *rider = body_of(world, owner_at(world, above));
            if (!weight || rider == body || !rider->structure) break;
            return weight + rider->shape.mass / body_bounds(rider, 0).width;
        }
        if (phase == TRAIT_POWDER || (phase == TRAIT_LIQUID && holds_liquid)) {
            weight += weight_at(world, above);
            body->forces.load_height = max_int(body->forces.load_height, height);
        } else {
            gaps++;
        }
    }
    return weight;
}

static void add_load(const World *world, Body *body, BodyLoads *loads) {
    EACH_MEMBER(body, member) {
        if (phase_at(world, point_offset(place_of(member), 0, 1)) == TRAIT_SOLID) continue;
        const int64_t weight = weight_on(world, body, place_of(member), loads->samples);
        if (!weight) continue;
        loads->load += weight;
        loads->torque -= weight * body_arm(body, member).x;
    }
}

static void drag(Body *body, Vec flow, Fixed rate) {
    rate = min_int64(rate, ONE * 3 / 4);
    body->velocity.x += fixed_mul(flow.x - body->velocity.x, rate);
    body->velocity.y += fixed_mul(flow.y - body->velocity.y, rate);
    body->velocity.spin -= fixed_mul(body->velocity.spin, rate);
}

static void add_liquid_drag(Body *body, const BodyLoads *loads) {
    const Fixed share = fixed_div(loads->lift, loads->lift + body->shape.mass);
    const Fixed speed = body_speed(body, body->velocity) * SUBSTEPS;
    // A broad, light hull is stopped as it lands, or it would plunge and be swamped.
    const Fixed thickness = to_fixed(body->count) / body_bounds(body, 0).width;
    const Fixed rate =
        ONE / 8 * (1 + loads->viscosity) + fixed_div(speed, (thickness + ONE) * 3 / 4);
    // Waves must not be damped out as if they were its own last bobbing. Beside a wall they may be.
    if (body->count >= SMALLEST_RIDER && !body->nearby.ground.width &&
        llabs(loads->flow / loads->samples) > WAVE_FLOW)
        body->sleep.home_ticks = 0;
    const Fixed sideways = body->velocity.x;
    drag(body, (Vec){loads->flow / loads->samples, 0}, fixed_mul(share, rate));
    // A long hull glides: most of its drag is on its ends, which flow.c counts.
    const int width = body_bounds(body, 0).width;
    if (width > GLIDING_WIDTH && !loads->viscosity)
        body->velocity.x = sideways + (body->velocity.x - sideways) * GLIDING_WIDTH / width;
    // A hull that bobs makes waves, which carry its energy away. Without this, the liquid that it
    // heaps beside itself would keep it bobbing.
    if (!loads->waterline) return;
    const Fixed radiated = share * min_int(width, WIDEST_BOBBING) / (WIDEST_BOBBING * 4 / 3);
    body->velocity.y -= fixed_mul(body->velocity.y, radiated);
    body->velocity.spin -= fixed_mul(body->velocity.spin, body->joints.pinned ? 0 : radiated / 2);
}

static bool is_ground(const World *world, Point at) {
    return phase_at(world, at) >= TRAIT_POWDER && owner_at(world, at) == GROUND;
}

// How far along the ground a step lies: above 0 if it leads up, below if down, 0 if there is none.
static int find_step(const World *world, Point ground, int side) {
    for (int far = 1; far <= MAX_TREAD; far++) {
        if (is_ground(world, point_offset(ground, far * side, 1))) return far;
        if (!is_ground(world, point_offset(ground, far * side, 0))) return -far;
    }
    return 0;
}

// A drawn slope is a stair. A ball on one of its treads rolls as it would on the slope.
static Fixed downhill(const World *world, const Body *ball) {
    const Point ground =
        cell_of((Vec){ball->pose.at.x, ball->pose.at.y - ball->shape.radius - ONE / 4});
    if (!is_ground(world, ground)) return 0;
    const int left = find_step(world, ground, -1), right = find_step(world, ground, 1);
    if (left * right >= 0) return 0;
    return sign_of(left) * GRAVITY / max_int(abs(left) + abs(right) - 1, 2);
}

static void add_air_drag(const World *world, Body *body, const BodyLoads *loads) {
    if (body->structure != STRUCTURE_BLOCK && flow_stirs(world, body))
        drag(body, flow_of_wind(world, body),
             fixed_div(ONE * body->material->drag / 400, body->shape.radius + HALF));
    const Fixed air = body->sleep.awake_ticks < FREE_SWINGING_TICKS ? ONE / 256 : ONE / 128;
    if (body->structure == STRUCTURE_ROPE) drag(body, (Vec){0}, loads->load ? ONE / 6 : air);
    if (body->structure == STRUCTURE_BALL || body->joints.pinned) {
        const Fixed spin = body->velocity.spin;
        body->velocity.spin = dead_zone(spin - spin / 128, CELL_PER_TICK / 512);
    }
    if (body->sleep.settling)
        drag(body, (Vec){0}, ONE / 8);
    else if (energy_is_low(world))
        drag(body, (Vec){0}, ONE / 24);
}

// Rope rubs on rope. Without that, the solver's errors keep a tangle writhing until it is a ball.
static void add_rubbing(Body *body) {
    if (body->structure != STRUCTURE_ROPE || body->nearby.count < HEAP_NEIGHBOURS) return;
    const int parts = max_int(body->nearby.count + 1, RUBBING_PARTS);
    body->velocity.x += body->nearby.flow.x / parts;
    body->velocity.y += body->nearby.flow.y / parts;
}

static bool touches_wall(const World *world, const Body *body, int direction) {
    EACH_MEMBER(body, member) {
        if (is_wall(world, point_around(place_of(member), direction))) return true;
    }
    return false;
}

// A slider that is drawn to fit its guide has no play, so the least friction would wedge it.
static bool fits_guide(const World *world, const Body *body) {
    if (!body->joints.pinned || body->joints.pivots || body->structure != STRUCTURE_BLOCK ||
        !body->nearby.ground.width || body->joints.is_crank)
        return false;
    return (touches_wall(world, body, 0) && touches_wall(world, body, 4)) ||
           (touches_wall(world, body, 2) && touches_wall(world, body, 6));
}

static void count_work(Body *body, const BodyLoads *loads) {
    const bool pressed = body->pushes.pressure.x || body->pushes.pressure.y;
    const int each = (pressed ? WORK_PRESSED_CELL : 0) + (loads->windy ? WORK_WINDY_CELL : 0);
    body->crowd.work +=
        body_cells_counted(body) * each + (loads->samples ? body_wet_work(body) : 0);
}

static void apply_forces(World *world, Body *body) {
    if (body_is_fixed(body)) {
        body->forces = (BodyForces){0};
        body->velocity = (Motion){0};
        return;
    }
    add_rubbing(body);
    BodyLoads loads = {0};
    body->forces.load_height = 0;
    body->forces.slides = body->pushes.guided || fits_guide(world, body);
    buoyancy_add(world, body, &loads);
    add_load(world, body, &loads);
    flow_add(world, body, &loads);
    body->forces.afloat = loads.lift > 0;
    if (body->forces.afloat) add_liquid_drag(body, &loads);
    count_work(body, &loads);
    add_air_drag(world, body, &loads);
    // Bodies that crowd a pool would pump it through the gaps between them for ever.
    const bool jammed = body->forces.afloat && body_is_jammed(body);
    if (jammed) drag(body, (Vec){0}, HALF);

    const Motion pressure = body->pushes.pressure;
    // A body drags some liquid along with it.
    const int64_t weight = body->shape.mass + loads.load, inertia = weight + loads.lift / 2;
    const int64_t driven = inertia + loads.swept;
    // Each row that a body sinks raises its pool, so a balance may fall between two rows.
    const int64_t slack = loads.waterline * (jammed ? 12 : body->sleep.settling ? 3 : 0) / 4;
    const Fixed torque =
        dead_zone(loads.torque + pressure.spin * ONE, slack * body->shape.gyration / 2);
    body->forces.inverse_mass = INVERSE_MASS_UNIT / inertia;
    body->forces.acceleration = (Motion){
        .x = (body->structure == STRUCTURE_BALL && !body->joints.pinned ? downhill(world, body)
                                                                        : 0) +
             GRAVITY * (pressure.x + loads.thrust.x) / driven,
        .y = GRAVITY * dead_zone(loads.lift - weight + pressure.y + loads.thrust.y, slack) / driven,
        .spin = body_turns(body) ? GRAVITY * (torque / driven) / body->shape.gyration : 0,
    };
}

void bodies_apply_forces(World *world) {
    EACH_AWAKE(world, body) apply_forces(world, body);
}
