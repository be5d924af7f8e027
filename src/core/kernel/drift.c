// Gas: eddies carry it from side to side as it rises or sinks. It glides aside when it arrives, and
// then rests.
#include "core/kernel/row.h"

// The eddies are two slanting waves that cross, each of which moves gas along its own crests. That
// neither bunches gas nor thins it, so a plume bends and rolls up and yet hangs together. Angles
// are in 256ths of a turn.
enum { EDDY_PER_COLUMN = 7, EDDY_PER_ROW = 8, LONGEST_SHIFT = 24 };

typedef struct {
    Bytes angles[2]; // of each wave, in the first vector
    Row row;
    int dy;
    uint8_t phase;
    int meander; // a sideways push on the whole row, which snakes a plume
} GasDrift;

// From 0 to 15.
static inline Speeds triangle_wave(Bytes angle) {
    const Bytes folded = angle ^ (Bytes)((Speeds)angle < 0);
    return (Speeds)((Pairs)folded >> 3) & all(15);
}

// Each is from -15 to 15.
typedef struct {
    Speeds sideways, onward;
} Eddies;

static inline Eddies eddies_at(const GasDrift *drift, int x) {
    const Bytes along = all_bytes(x * EDDY_PER_COLUMN);
    const Speeds first = triangle_wave(drift->angles[0] + along);
    const Speeds second = triangle_wave(drift->angles[1] - along);
    return (Eddies){first + second - all(15), second - first};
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

// Is its friction 1 or 3?
static inline Mask has_odd_friction(Bytes traits) {
    const Bytes bit = all_bytes(1 << TRAIT_FRICTION_SHIFT);
    return (traits & bit) == bit;
}

// Gas with a friction of 2 or 3 moves so seldom that the pull of its neighbours would hold it still
// for ever. So it moves by chance alone.
static inline Mask is_slow(Bytes traits) {
    const Bytes bit = all_bytes(2 << TRAIT_FRICTION_SHIFT);
    return (traits & bit) == bit;
}

static inline Mask slow_gas_moves(Bytes random, Bytes traits) {
    const Bytes most = (Bytes)choose(has_odd_friction(traits), all(10), all(40));
    return min_lanes(random, most) == random;
}

// Where there is more of this gas, at an offset.
static inline Mask company(const GasDrift *drift, Vector here, int dx, int dy) {
    return in_phase(get_beside(here, PLANE_TRAITS, dx + dy * (int)drift->row.up), drift->phase);
}

// Gas draws toward more of itself, or a thin plume would be a scatter of dots. A mask counts as -1.
static inline Speeds pull_rightward(const GasDrift *drift, Vector here) {
    const Speeds left = company(drift, here, -2, 0) + company(drift, here, -1, 1) +
                        company(drift, here, -1, -1) + company(drift, here, -3, 0);
    const Speeds right = company(drift, here, 2, 0) + company(drift, here, 1, 1) +
                         company(drift, here, 1, -1) + company(drift, here, 3, 0);
    return (left - right) * 5;
}

static inline Speeds pull_onward(const GasDrift *drift, Vector here) {
    const int dy = drift->dy;
    return (company(drift, here, 0, -2 * dy) + company(drift, here, 0, -dy) -
            company(drift, here, 0, 2 * dy) - company(drift, here, 0, 3 * dy)) *
           8;
}

// Moving the last cell of a run to its front moves the whole run, with no gaps.
static inline void shift_run(Row row, int front, int side) {
    World *world = row.world;
    const int to = wrap_x(world, front + side);
    const uint8_t *cell = row.cells + front;
    if (!is_inside(world, to, row.y) || row.cells[to] != KIND_AIR) return;
    int back = front;
    for (const uint8_t *next = cell - side; (abs(front - back) < LONGEST_SHIFT) & (*next == *cell) &
                                            (cell_vy(world, next) == VY_SINKING);
         next -= side)
        back -= side;
    cells_swap(world, row.cells + back, row.cells + to);
    mark_run(row.marks + mark_offset(back), row.row_marks, MARK_CHANGED);
    mark_run(row.marks + mark_offset(to), row.row_marks, MARK_CHANGED);
}

// Gas goes left in one tick and right in the next.
static inline void sway(const GasDrift *drift, const Span *spans, int count, uint32_t key) {
    const Row row = drift->row;
    const World *world = row.world;
    const int side = (world->tick + world->seed) & 1 ? 1 : -1;
    const int dither = (int)((uint32_t)(world->tick / 2) * 0x9e3779b9U >> 27);
    LaneList fronts, carried;
    fronts.count = carried.count = 0;
    EACH_AWAKE(spans, count, x) {
        const Vector here = vector_at(row, x, 0);
        lane_list_add(&fronts, x,
                      company(drift, here, 0, 0) & ((Speeds)get(here, PLANE_VY) == VY_SINKING) &
                          (get_beside(here, PLANE_KIND, side) == KIND_AIR));
    }
    const Speeds least = all(dither + 1 - side * drift->meander);
    const Mask leftward = all(side < 0 ? -1 : 0);
    for (int i = 0; i < fronts.count; i++) {
        const int x = fronts.of[i].x;
        const Vector here = vector_at(row, x, 0);
        const Bytes traits = get(here, PLANE_TRAITS), random = random_lanes(world, key, x);
        const Speeds push = eddies_at(drift, x).sideways + pull_rightward(drift, here);
        const Mask goes = ((push ^ leftward) - leftward + ((Speeds)random & all(3)) > least) &
                          (~is_slow(traits) | slow_gas_moves(random, traits));
        lane_list_add_bits(&carried, x, fronts.of[i].lanes & lane_bits(goes));
    }
    for (int done = 0; done < carried.count;) shift_run(row, lane_list_take(&carried, &done), side);
}

// What has stopped drifting sets off to one side.
static inline void arrive(Vector here, Mask arrived, Bytes random) {
    const Speeds vx = (Speeds)get(here, PLANE_VX);
    const Speeds speed = ((Speeds)random & all(15)) + all(SPEED_UNIT);
    put(here, PLANE_VX,
        (Bytes)choose(arrived & (vx == 0), choose((Speeds)random < 0, -speed, speed), vx));
}

// Finds which cells drift, and lists those whose way is clear. Returns whether any gas may be left
// standing.
static inline bool find_drifting(const GasDrift *drift, const Span *spans, int count, uint32_t key,
                                 MaskList *clears) {
    const Row row = drift->row;
    const int dy = drift->dy;
    Mask standing = {0};
    EACH_AWAKE(spans, count, x) {
        const Vector here = vector_at(row, x, 0), there = vector_at(row, x, dy);
        const Mask gas = company(drift, here, 0, 0) & is_still_or_drifting(here);
        if (!any(gas)) continue;
        const Bytes kind = get(here, PLANE_KIND), ahead = get(there, PLANE_KIND);
        // Air is the lightest to what sinks, and the heaviest to what rises.
        const Mask behind = dy < 0 ? min_lanes(ahead, kind) == kind
                                   : max_lanes(ahead - all_bytes(1), kind) != ahead - all_bytes(1);
        const Mask clear = gas & is_open(get(there, PLANE_TRAITS)) & ~behind;
        const Mask drifting = clear | (gas & company(drift, there, 0, 0) &
                                       ((Speeds)get(there, PLANE_VY) == VY_SINKING));
        const Speeds vy = (Speeds)get(here, PLANE_VY);
        const Mask drifted = gas & vy; // which is VY_SINKING or 0, as a mask is
        standing |= (gas ^ drifting) | (clear & (ahead != KIND_AIR));
        arrive(here, drifted & ~drifting, random_lanes(row.world, key, x));
        put(here, PLANE_VY, (Bytes)choose(gas, drifting, vy));
        mark_branchless(row, x, 0, lane_bits(drifting | drifted));
        mask_list_add(clears, x, clear);
    }
    return any(standing);
}

// Neighbours nearly share a draw, so that they move together. The lower a gas's friction, the more
// often it does.
static inline void advance(const GasDrift *drift, const MaskList *clears, uint32_t key) {
    const Row row = drift->row;
    const Speeds shared = all(56 - dither_y(row.world) * 8);
    MaskList moves;
    moves.list.count = 0;
    for (int i = 0; i < clears->list.count; i++) {
        const int x = clears->list.of[i].x;
        const Vector here = vector_at(row, x, 0);
        const Bytes traits = get(here, PLANE_TRAITS), random = random_lanes(row.world, key, x);
        const Speeds push = eddies_at(drift, x).onward + pull_onward(drift, here);
        const Speeds draw = shared + ((Speeds)random & all(7)) - push;
        const Mask goes = draw < choose(has_odd_friction(traits), all(-8), all(22));
        mask_list_add(&moves, x,
                      clears->masks[i] &
                          choose(is_slow(traits), slow_gas_moves(random, traits), goes));
    }
    for (int i = 0; i < moves.list.count; i++) {
        const int x = moves.list.of[i].x;
        const Vector here = vector_at(row, x, 0), there = vector_at(row, x, drift->dy);
        swap_planes(here, there, moves.masks[i], PLANE_KIND, PLAIN_PLANES);
        if (!row.plain) swap_planes(here, there, moves.masks[i], PLAIN_PLANES, PLANE_COUNT);
        mark_changed(row, x, drift->dy, moves.list.of[i].lanes);
    }
}

__attribute__((always_inline)) static inline void drift_row(World *world, int y, const Span *spans,
                                                            int count, int dy) {
    const Bytes along = lane_numbers() * EDDY_PER_COLUMN;
    const GasDrift drift = {{all_bytes(wave_angle(world, y, dy, 0)) + along,
                             all_bytes(wave_angle(world, y, dy, 1)) - along},
                            row_of(world, y),
                            dy,
                            phase_drifting(dy),
                            meander_at(world, y * dy)};
    const uint32_t key = world_random(world, dy, y, SALT_DRIFT);
    sway(&drift, spans, count, scramble(key));
    MaskList clears;
    clears.list.count = 0;
    const bool standing = find_drifting(&drift, spans, count, key, &clears);
    advance(&drift, &clears, key);
    if (standing) IN_KERNEL(start_gliding)(world, y, spans, count, dy, key);
}

static inline bool has_gas(const uint8_t *traits, const Span *spans, int count, uint8_t phase) {
    EACH_AWAKE(spans, count, x) {
        if (any(in_phase(load(traits + x), phase))) return true;
    }
    return false;
}

// Each direction has its own code, in which the phase and the rows are constants.
__attribute__((flatten)) void IN_KERNEL(drift)(World *world, int y, const Span *spans, int count,
                                               int dy) {
    if (!has_gas(plane_row(world, PLANE_TRAITS, y), spans, count, phase_drifting(dy))) return;
    if (dy > 0)
        drift_row(world, y, spans, count, 1);
    else
        drift_row(world, y, spans, count, -1);
}
