// Gas: eddies carry it from side to side as it rises or sinks. It glides aside when it arrives, and
// then rests.
#include "core/kernel/row.h"

// The eddies are two slanting waves that cross, each of which moves gas along its own crests. That
// neither bunches gas nor thins it, so a plume bends and rolls up and yet hangs together. Angles
// are in 256ths of a turn.
enum { EDDY_PER_COLUMN = 7, EDDY_PER_ROW = 8, LONGEST_SHIFT = 24 };

typedef struct {
    Row row;
    int dy;
    uint8_t phase;
    uint8_t angles[2]; // of each wave, in the first column
    int meander;       // a sideways push on the whole row, which snakes a plume
} GasDrift;

// From -32 to 31.
static inline Speeds triangle_wave(Bytes angle) {
    const Bytes folded = angle ^ (Bytes)((Speeds)angle < 0);
    return (Speeds)((Bytes)((Pairs)folded >> 1) & 63) - 32;
}

typedef struct {
    Speeds sideways, onward;
} Eddies;

static inline Eddies eddies_at(const GasDrift *drift, int x) {
    const Bytes along = lane_numbers() * EDDY_PER_COLUMN + (uint8_t)(x * EDDY_PER_COLUMN);
    const Speeds first = triangle_wave(drift->angles[0] + along);
    const Speeds second = triangle_wave(drift->angles[1] - along);
    return (Eddies){first + second, second - first};
}

// The waves travel with the gas, each at its own pace, and a longer wave bends each so that no two
// eddies are alike.
static uint8_t wave_angle(const World *world, int y, int dy, int wave) {
    const uint32_t start = scramble((uint32_t)world->seed * 2 + (uint32_t)wave);
    const uint32_t time = (uint32_t)world->tick + start, height = (uint32_t)(y * dy);
    const int pace = (wave ^ (int)(world->seed & 1)) ? 13 : 10;
    const int bend = abs((int8_t)(uint8_t)(height * 3 - time * (uint32_t)pace / 8 + (start >> 24)));
    return (uint8_t)(height * EDDY_PER_ROW - time * (uint32_t)pace / 4 + (uint32_t)bend);
}

// From -16 to 16.
static int meander_at(const World *world, int height) {
    const uint32_t time = (uint32_t)world->tick + scramble((uint32_t)world->seed);
    return abs((int8_t)(uint8_t)((uint32_t)height * 6 - time * 12 / 8)) / 4 - 16;
}

// The lower a gas's friction, the more often it moves. Each comparison counts as -1.
static inline Mask by_chance(Bytes random, Bytes traits) {
    const Speeds odds = (random <= 170) + (random <= 110) + (random <= 40) + (random <= 10);
    return odds + (Speeds)((traits & TRAIT_FRICTION) >> TRAIT_FRICTION_SHIFT) < 0;
}

// Such a gas moves so seldom that the pull of its neighbours would hold it still for ever.
static inline Mask is_slow(Bytes traits) {
    return (traits & TRAIT_FRICTION) > 1 << TRAIT_FRICTION_SHIFT;
}

// A draw that neighbours nearly share, so that they move together. `push` lowers it.
static inline Bytes shared_draw(int dither, Speeds push, Bytes random) {
    const Speeds draw = all(dither * 8 - 64) + (Speeds)(random & 7);
    const Speeds pushed = draw - push;
    return (Bytes)(choose(pushed < -64, all(-64), choose(pushed > 63, all(63), pushed)) + 64) * 2;
}

// The lanes of the vector at x that are inside the world, and before `end`.
static inline Mask lanes_inside(const World *world, int x, int end) {
    const Mask lane = (Mask)lane_numbers();
    return (lane >= all(clamp_int(-x, 0, LANES))) &
           (lane < all(clamp_int(min_int(world->width, end) - x, 0, LANES)));
}

// 1 where there is more of this gas, at an offset.
static inline Speeds company(const GasDrift *drift, int x, int dy) {
    return -in_phase(lanes_at(drift->row, PLANE_TRAITS, x, dy), drift->phase);
}

// Gas draws toward more of itself, or a thin plume would be a scatter of dots.
static inline Speeds pull_sideways(const GasDrift *drift, int x, int side) {
    const Speeds ahead = company(drift, x + 2 * side, 0) + company(drift, x + side, 1) +
                         company(drift, x + side, -1) + company(drift, x + 3 * side, 0);
    const Speeds behind = company(drift, x - 2 * side, 0) + company(drift, x - side, 1) +
                          company(drift, x - side, -1) + company(drift, x - 3 * side, 0);
    return (ahead - behind) * 5;
}

static inline Speeds pull_onward(const GasDrift *drift, int x) {
    const int dy = drift->dy;
    return (company(drift, x, 2 * dy) + company(drift, x, 3 * dy) - company(drift, x, -2 * dy) -
            company(drift, x, -dy)) *
           8;
}

// Moving the last cell of a run to its front moves the whole run, with no gaps.
static void shift_run(World *world, int front, int y, int side) {
    const uint8_t *cell = cell_at(world, front, y);
    if (!is_inside(world, wrap_x(world, front + side), y) || *cell_at(world, front + side, y))
        return;
    int back = front;
    for (const uint8_t *next = cell - side;
         abs(front - back) < LONGEST_SHIFT && *next == *cell && cell_vy(world, next) == VY_SINKING;
         next -= side)
        back -= side;
    world_swap(world, back, y, front + side, y);
}

// Gas goes left in one tick and right in the next.
static void sway(const GasDrift *drift, const Span *spans, int count, uint32_t key) {
    const Row row = drift->row;
    World *world = row.world;
    const int side = (world->tick + world->seed) & 1 ? 1 : -1;
    const int dither = (int)((uint32_t)(world->tick / 2) * 0x9e3779b9U >> 27);
    CellList fronts;
    fronts.count = 0;
    for (int i = 0; i < count; i++)
        for (int x = spans[i].from; x < spans[i].to; x += LANES) {
            const Bytes traits = lanes_at(row, PLANE_TRAITS, x, 0);
            const Mask front = in_phase(traits, drift->phase) &
                               ((Speeds)lanes_at(row, PLANE_VY, x, 0) == VY_SINKING) &
                               (lanes_at(row, PLANE_KIND, x + side, 0) == KIND_AIR);
            if (!any(front)) continue;
            const Speeds eddy = eddies_at(drift, x).sideways / 4 + all(drift->meander),
                         push = (side > 0 ? eddy : -eddy) + pull_sideways(drift, x, side);
            const Bytes random = random_lanes(key, x);
            const Mask carried = push + (Speeds)(random & 3) > all(dither + 1);
            collect_lanes(&fronts, x,
                          front & carried & (~is_slow(traits) | by_chance(random, traits)), push);
        }
    for (int i = 0; i < fronts.count; i++) shift_run(world, fronts.cells[i].x, row.y, side);
}

// Returns whether any gas may be left standing.
static bool advance(const GasDrift *drift, Span span, uint32_t key) {
    Mask standing = {0};
    const Row row = drift->row;
    const int dy = drift->dy;
    for (int x = span.from; x < span.to; x += LANES) {
        const Bytes traits = lanes_at(row, PLANE_TRAITS, x, 0);
        const Speeds vy = (Speeds)lanes_at(row, PLANE_VY, x, 0);
        const Mask gas = in_phase(traits, drift->phase) & ((vy == 0) | (vy == VY_SINKING));
        if (!any(gas)) continue;
        const Bytes kind = lanes_at(row, PLANE_KIND, x, 0),
                    ahead = lanes_at(row, PLANE_KIND, x, dy);
        const Bytes traits_ahead = lanes_at(row, PLANE_TRAITS, x, dy);
        const Mask clear = gas & is_open(traits_ahead) &
                           (dy < 0 ? ahead < kind : (ahead > kind) | (ahead == KIND_AIR));
        const Mask drifting = clear | (gas & in_phase(traits_ahead, drift->phase) &
                                       ((Speeds)lanes_at(row, PLANE_VY, x, dy) == VY_SINKING));
        standing |= (gas & ~drifting) | (clear & (ahead != KIND_AIR));
        const uint64_t changed = lane_bits(drifting | (gas & (vy != 0)));
        if (!changed) continue;
        mark_changed(row, x, 0, changed);

        const Bytes random = random_lanes(key, x);
        const Speeds vx = (Speeds)lanes_at(row, PLANE_VX, x, 0),
                     glide = (Speeds)(random & 15) + SPEED_UNIT;
        const Mask arrived = gas & ~drifting & (vy != 0) & (vx == 0);
        set_lanes(row, PLANE_VX, x,
                  (Bytes)choose(arrived, choose((random & 16) == 0, glide, -glide), vx));
        set_lanes(row, PLANE_VY, x, (Bytes)choose(gas, drifting, vy)); // VY_SINKING or 0
        const Speeds push = eddies_at(drift, x).onward / 4 + pull_onward(drift, x);
        const Bytes shared = shared_draw(15 - dither_y(row.world), push, random);
        const Bytes draw = (Bytes)choose(is_slow(traits), (Mask)random, (Mask)shared);
        swap_lanes(row, x, dy, clear & by_chance(draw, traits));
    }
    return any(standing);
}

// Is there air along the row, not far off, to a place where gas could go on?
static inline Mask sees_opening(const GasDrift *drift, int x, int side, Mask looking) {
    enum { LOOK_AHEAD = 12 }; // the slope at which a heap of gas rests
    const Row row = drift->row;
    Mask found = {0};
    for (int at = x + side; at != x + side * (LOOK_AHEAD + 1); at += side) {
        looking &= lanes_at(row, PLANE_KIND, at, 0) == KIND_AIR;
        if (row.world->edges == EDGES_WRAP) looking &= lanes_inside(row.world, at, INT32_MAX);
        if (!any(looking)) break;
        found |= looking & (lanes_at(row, PLANE_KIND, at, drift->dy) == KIND_AIR);
    }
    return found;
}

// Gas that has stopped with a way open to one side sets off toward it.
static void start_gliding(const GasDrift *drift, Span span, uint32_t key) {
    const Row row = drift->row;
    for (int x = span.from; x < span.to; x += LANES) {
        const Bytes vx = lanes_at(row, PLANE_VX, x, 0);
        const Mask stopped = in_phase(lanes_at(row, PLANE_TRAITS, x, 0), drift->phase) &
                             ((vx | lanes_at(row, PLANE_VY, x, 0)) == 0);
        if (!any(stopped)) continue;
        const Mask left = sees_opening(drift, x, -1, stopped),
                   right = sees_opening(drift, x, 1, stopped);
        const Mask rightward = right & (~left | ((random_lanes(key, x) & 16) == 0));
        const Speeds speed = choose(rightward, all(SPEED_UNIT), all(-SPEED_UNIT));
        set_lanes(row, PLANE_VX, x, vx | (Bytes)(speed & (left | right)));
        mark_changed(row, x, 0, lane_bits(left | right));
    }
}

void IN_KERNEL(drift)(World *world, int y, const Span *spans, int count, int dy) {
    const GasDrift drift = {row_of(world, y),
                            dy,
                            dy > 0 ? TRAIT_LIGHT_GAS : TRAIT_HEAVY_GAS,
                            {wave_angle(world, y, dy, 0), wave_angle(world, y, dy, 1)},
                            meander_at(world, y * dy)};
    const uint32_t key = world_random(world, dy, y, SALT_DRIFT);
    sway(&drift, spans, count, scramble(key));
    bool standing = false;
    for (int i = 0; i < count; i++) standing |= advance(&drift, spans[i], key);
    for (int i = 0; standing && i < count; i++) start_gliding(&drift, spans[i], key);
}
