#include "core/bodies/flow.h"

#include "core/bodies/grid.h"
#include "core/liquid/liquid.h"

enum {
    BREEZE = SPEED_UNIT / 8,
    LOOK = 3,          // cells out from a face; what has just landed on it has lost its speed
    WIND_THRUST = 2,   // on a face, for each unit of the wind's speed or pressure
    LEAST_DRAG = 10,   // wind takes a block of any material at least as readily as this
    WAKING_PARTS = 16, // wind wakes a block if it could be one part in so many of its weight
    WIND_SAMPLING = 4,
    WAVE_SPEED = CELL_PER_TICK / 8,
    WAKING_CURRENT = CELL_PER_TICK / 16,
    // A drawn boat has no keel and low sides, so it feels only one part in so many of the wind.
    DRIVE_PARTS = 2,
    HEEL_PARTS = 8,
};

// One side of a cell of a body.
typedef struct {
    Point cell, out;
    Vec arm;
    Fixed speed; // outward, in distance a substep
} Face;

Fixed flow_of_liquid(const World *world, Point at) {
    _Static_assert(CELL_PER_TICK == 1 << 16, "a current is in the units of a body's speed");
    return liquid_current(world, at.x, at.y) +
           cell_vx(world, cell_at(world, at.x, at.y)) * SPEED_STEP;
}

Vec flow_of_wind(const World *world, const Body *body) {
    const Point at = place_of(body->members);
    const Wind wind = world_wind(world, at.x, at.y);
    if (max_int(abs(wind.vx), abs(wind.vy)) < BREEZE || !matter_at(world, at)->drag)
        return (Vec){0};
    return (Vec){wind.vx * SPEED_STEP, wind.vy * SPEED_STEP};
}

static void press_face(const Face *face, int64_t force, BodyLoads *loads) {
    loads_add_thrust(loads, face->arm, (Vec){-face->out.x * force, -face->out.y * force});
}

// The force of a flow is the weight that reaches the face in a tick, times its speed, over gravity.
static void add_stream(const World *world, const Face *face, BodyLoads *loads) {
    for (int far = 1; far <= LOOK; far++) {
        const Point at = point_offset(face->cell, far * face->out.x, far * face->out.y);
        const int phase = phase_at(world, at);
        if (phase == TRAIT_SOLID) return;
        if (phase < TRAIT_LIQUID) continue;
        const uint8_t *cell = cell_at(world, at.x, at.y);
        const Fixed sideways = phase == TRAIT_LIQUID && face->out.x
                                   ? flow_of_liquid(world, at)
                                   : cell_vx(world, cell) * SPEED_STEP;
        const Fixed inward =
            -face->out.x * sideways - face->out.y * cell_vy(world, cell) * SPEED_STEP;
        // Still liquid resists a paddle. Above and below, buoyancy and drag deal with it.
        if (inward <= SPEED_STEP && (face->out.y || phase != TRAIT_LIQUID)) continue;
        const Fixed closing = max_int64(inward + face->speed, 0);
        const int64_t swept = weight_at(world, at) * closing / LOOK;
        press_face(face, swept * closing / ((int64_t)CELL_PER_TICK * GRAVITY * SUBSTEPS), loads);
        loads->swept += swept / CELL_PER_TICK;
    }
}

// A face that drives into a pool gives it its speed, and so raises a wave.
static void push_liquid(World *world, const Face *face) {
    const Point at = point_offset(face->cell, face->out.x, 0);
    if (!face->out.x || face->speed < WAVE_SPEED || !rests_there(world, at, TRAIT_LIQUID) ||
        face->speed - face->out.x * flow_of_liquid(world, at) < WAVE_SPEED)
        return;
    cell_set_byte(world, cell_at(world, at.x, at.y), PLANE_VX,
                  (int)clamp_abs(face->out.x * face->speed / SPEED_STEP, SPEED_MAX));
    cell_changed(world, at.x, at.y);
}

// The wind on all of a block's faces.
typedef struct {
    BodyLoads felt;
    BodyLoads even; // what one unit on every face would do
    int64_t pressure;
    int faces;
} WindSum;

// Air that a face has stopped shows as pressure.
static void add_wind(const World *world, const Face *face, WindSum *sum) {
    Point at = face->cell;
    for (int far = 1; far <= LOOK; far++) {
        at = point_offset(at, face->out.x, face->out.y);
        if (phase_at(world, at) >= TRAIT_LIQUID) return;
    }
    const Wind wind = world_wind(world, wrap_x(world, at.x), at.y);
    const int inward = -face->out.x * wind.vx - face->out.y * wind.vy;
    const Fixed closing = abs(inward) < BREEZE ? 0 : inward + face->speed / SPEED_STEP;
    press_face(face, wind.pressure + closing, &sum->felt);
    press_face(face, 1, &sum->even);
    sum->felt.swept += closing != 0;
    sum->pressure += wind.pressure;
    sum->faces++;
}

// The mean pressure is also on the ground or the water under the block, and so moves nothing.
static void apply_wind(const Body *body, const WindSum *sum, BodyLoads *loads) {
    const int64_t mean = sum->pressure / sum->faces;
    const int thrust = WIND_THRUST * max_int(body->material->drag, LEAST_DRAG) / LEAST_DRAG;
    const bool sails = loads->lift && !body->joints.pinned;
    loads->thrust.x +=
        (sum->felt.thrust.x - mean * sum->even.thrust.x) * thrust / (sails ? DRIVE_PARTS : 1);
    loads->thrust.y +=
        (sum->felt.thrust.y - mean * sum->even.thrust.y) * thrust / (sails ? HEEL_PARTS : 1);
    loads->torque +=
        (sum->felt.torque - mean * sum->even.torque) * thrust / (sails ? HEEL_PARTS : 1);
    loads->swept += sum->felt.swept * thrust;
}

void flow_add(World *world, const Body *body, BodyLoads *loads) {
    const bool windy = world->air && body->structure == STRUCTURE_BLOCK;
    const bool loose = world->phases & (phase_bit(TRAIT_LIQUID) | phase_bit(TRAIT_POWDER));
    if (body->structure == STRUCTURE_ROPE || !(windy || loose)) return;
    WindSum wind = {0};
    EACH_MEMBER(body, member) {
        unsigned sides = bare_sides(world, place_of(member));
        if (!sides) continue;
        const Vec arm = body_arm(body, member);
        const Vec velocity = body_velocity_at(body, body_has_angle(body) ? arm : (Vec){0});
        for (; sides; sides &= sides - 1) {
            const Point out = point_around((Point){0, 0}, __builtin_ctz(sides));
            const Face face = {place_of(member), out, arm, out.x * velocity.x + out.y * velocity.y};
            if (loose) add_stream(world, &face, loads);
            if (loose) push_liquid(world, &face);
            if (windy) add_wind(world, &face, &wind);
        }
    }
    loads->windy = wind.pressure || wind.felt.swept;
    if (wind.faces) apply_wind(body, &wind, loads);
}

static bool wind_stirs_block(const World *world, const Body *body) {
    const Rect area = body_bounds(body, LOOK);
    int strongest = 0;
    for (int y = area.y; y < area.y + area.height + WIND_SAMPLING - 1; y += WIND_SAMPLING)
        for (int x = area.x; x < area.x + area.width + WIND_SAMPLING - 1; x += WIND_SAMPLING) {
            const Wind wind = world_wind(world, wrap_x(world, x), y);
            strongest = max_int(strongest, max_int(abs(wind.vx), abs(wind.vy)));
        }
    const int drag = max_int(matter_at(world, place_of(body->members))->drag, LEAST_DRAG);
    const int64_t thrust =
        (int64_t)strongest * max_int(area.width, area.height) * WIND_THRUST * drag / LEAST_DRAG;
    return strongest >= BREEZE && thrust * WAKING_PARTS > body->shape.mass;
}

// A current marks only the surface of a pool, so a body that sleeps in one must ask.
static bool current_stirs(const World *world, const Body *body) {
    const Rect area = body_bounds(body, 1);
    for (int corner = 0; corner < 4; corner++) {
        const Point at = {area.x + corner % 2 * (area.width - 1),
                          area.y + (corner < 2 ? 1 : area.height / 2)};
        if (phase_at(world, at) == TRAIT_LIQUID &&
            llabs(flow_of_liquid(world, at)) > WAKING_CURRENT)
            return true;
    }
    return false;
}

bool flow_stirs(const World *world, const Body *body) {
    if (body->structure == STRUCTURE_HINGE) return false;
    if (body->sleep.asleep && body->sleep.digest.liquid && current_stirs(world, body)) return true;
    if (!world->air) return false;
    if (body->structure == STRUCTURE_BLOCK) return wind_stirs_block(world, body);
    return vec_max_abs(flow_of_wind(world, body)) > 0;
}
