// Gas: it wobbles as it rises or sinks, glides aside when it arrives, and then rests.
#include "core/kernel/row.h"

typedef struct {
    Row row;
    int dy;
    uint8_t phase;
} GasDrift;

// The lower a gas's friction, the more often it moves. Each comparison counts as -1.
static inline Mask by_chance(Bytes random, Bytes traits) {
    const Speeds odds = (random <= 190) + (random <= 110) + (random <= 40) + (random <= 10);
    return odds + (Speeds)((traits & TRAIT_FRICTION) >> TRAIT_FRICTION_SHIFT) < 0;
}

static inline Bytes partners(Bytes lanes) {
    return (Bytes)((Pairs)lanes << 8 | (Pairs)lanes >> 8);
}

// The lanes of the vector at x that are inside the world, and before `end`.
static inline Mask lanes_inside(const World *world, int x, int end) {
    const Mask lane = (Mask)lane_numbers();
    return (lane >= all(clamp_int(-x, 0, LANES))) &
           (lane < all(clamp_int(min_int(world->width, end) - x, 0, LANES)));
}

// Neighbours trade places in pairs, which start at an even x in one tick and an odd x in the next.
static void wobble(const GasDrift *drift, Span span, uint32_t key) {
    const Row row = drift->row;
    World *world = row.world;
    const int odd = (int)(world->tick & 1);
    for (int x = span.from - odd; x < span.to; x += LANES) {
        const Bytes traits = lanes_at(row, PLANE_TRAITS, x, 0);
        Mask trades =
            in_phase(traits, drift->phase) & ((Speeds)lanes_at(row, PLANE_VY, x, 0) == VY_SINKING);
        if (!any(trades)) continue;
        const Mask inside = lanes_inside(world, x, span.to + odd);
        const Bytes random = random_lanes(key, x);
        trades &=
            by_chance(random, traits) & (Mask)partners((Bytes)(inside & (traits == TRAIT_AIR)));
        trades |= (Mask)partners((Bytes)trades);
        const int planes = row.plain ? PLAIN_PLANES : PLANE_COUNT;
        for (int plane = 0; plane < planes; plane++) {
            const Bytes lanes = lanes_at(row, plane, x, 0);
            set_lanes(row, plane, x, (Bytes)choose(trades, (Mask)partners(lanes), (Mask)lanes));
        }
        const uint64_t traded = lane_bits(trades);
        mark_changed(row, x + odd, 0, traded >> odd);
        if (traded & odd) marks_add(&world->marks, x, row.y, MARK_CHANGED);
    }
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
        swap_lanes(row, x, dy, clear & by_chance(random, traits));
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
    const GasDrift drift = {row_of(world, y), dy, dy > 0 ? TRAIT_LIGHT_GAS : TRAIT_HEAVY_GAS};
    const uint32_t key = world_random(world, dy, y, SALT_DRIFT);
    // Two ticks in four, by turns from row to row, are enough to look lively.
    if ((world->tick / 2 + y) & 1)
        for (int i = 0; i < count; i++) wobble(&drift, spans[i], scramble(key));
    bool standing = false;
    for (int i = 0; i < count; i++) standing |= advance(&drift, spans[i], key);
    for (int i = 0; standing && i < count; i++) start_gliding(&drift, spans[i], key);
}
