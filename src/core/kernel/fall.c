// Gravity: speeds grow, cells drop through air and gas, and heavy sinks through light.
#include "core/kernel/row.h"

enum { MAX_DROP = SPEED_MAX / SPEED_UNIT };

// The highest friction, as trait bits, that lets something sink in this tick; negative for none.
static inline int max_friction_to_sink(int dither) {
    const int friction = dither < 1 ? 3 : dither < 3 ? 2 : dither < 7 ? 1 : dither < 12 ? 0 : -1;
    return friction * (1 << TRAIT_FRICTION_SHIFT);
}

static inline Mask is_clear(Vector vector) {
    return is_open(get(vector, PLANE_TRAITS)) & (get(vector, PLANE_VY) != all_bytes(VY_LIFTED));
}

// Each lane trades places with the cell in the row where it stops.
static inline void drop_planes(Vector here, ptrdiff_t up, const Mask stops[MAX_DROP], Plane from,
                               Plane to) {
    for (Plane plane = from; plane < to; plane++) {
        uint8_t *at = here.cells + plane * here.plane_stride;
        const Bytes falling = load(at);
        Bytes left = falling;
#pragma GCC unroll 4
        for (int i = 0; i < MAX_DROP; i++) {
            const Bytes there = load(at -= up), difference = (falling ^ there) & (Bytes)stops[i];
            store(at, there ^ difference);
            left ^= difference;
        }
        put(here, plane, left);
    }
}

// Follows the mask downward while the next row is clear. `reach` is speed plus dither. How far
// that goes is too hard to predict, so this goes through every row.
static inline void drop(Row row, int x, Mask falling, Speeds reach) {
    const Vector here = vector_at(row, x, 0);
    const Mask moved = falling;
    Mask stops[MAX_DROP];
#pragma GCC unroll 4
    for (int steps = 1; steps <= MAX_DROP; steps++) {
        Mask further = {0};
        reach -= all(SPEED_UNIT);
        if (steps < MAX_DROP)
            further =
                falling & (reach > all(SPEED_UNIT - 1)) & is_clear(vector_at(row, x, -steps - 1));
        stops[steps - 1] = falling & ~further;
        mark_branchless(row, x, -steps, lane_bits(stops[steps - 1]));
        falling = further;
    }
    drop_planes(here, row.up, stops, PLANE_KIND, row.plain ? PLAIN_PLANES : PLANE_COUNT);
    const Mask lifted = moved & (get(here, PLANE_KIND) != KIND_AIR);
    put(here, PLANE_VY, (Bytes)choose(lifted, all(VY_LIFTED), (Speeds)get(here, PLANE_VY)));
}

// Trades places with the cells below, which are lifted. `vy` is for the rest of the row.
static inline void sink(Row row, Vector here, Vector below, Mask sinking, Speeds vy) {
    swap_planes(here, below, sinking, PLANE_KIND, PLANE_VY);
    put(here, PLANE_VY, (Bytes)(vy - sinking - sinking)); // from VY_SINKING to VY_LIFTED
    put(below, PLANE_VY, get(below, PLANE_VY) | (Bytes)sinking);
    swap_planes(here, below, sinking, PLANE_VY + 1, PLAIN_PLANES);
    if (!row.plain) swap_planes(here, below, sinking, PLAIN_PLANES, PLANE_COUNT);
}

_Static_assert(MAX_DROP == 4, "fall_together looks at the way from both ends");

// One speed of free fall, and what becomes of it in this tick.
typedef struct {
    Speeds now, next;
    int steps;
} FreeFall;

static inline FreeFall free_fall_from(int vy, int dither) {
    const int next = max_int(min_int(vy - 1, VY_FIRST_FALL), -SPEED_MAX);
    return (FreeFall){all(min_int(vy, 0)), all(next),
                      (int)((unsigned)(dither - next) / SPEED_UNIT)};
}

// Moves a vector whole if all that it holds has this speed, and only air is in the way.
static inline bool fall_together(Row row, int x, FreeFall fall) {
    const Vector here = vector_at(row, x, 0), there = vector_at(row, x, -fall.steps);
    const Bytes kind = get(here, PLANE_KIND), traits = get(here, PLANE_TRAITS);
    const Mask air = kind == KIND_AIR;
    Bytes passed = load(here.cells - row.up) | get(there, PLANE_KIND);
    if (fall.steps > 2) passed |= load(here.cells - 2 * row.up) | load(there.cells + row.up);
    if (any_set(passed | get(here, PLANE_VX) | (Bytes)(air == is_loose(traits)) |
                (get(here, PLANE_VY) ^ (Bytes)(~air & fall.now))))
        return false;
    const uint64_t lanes = lane_bits(~air);
    if (!lanes) return true;
    const Bytes moved[PLAIN_PLANES] = {kind,
                                       traits,
                                       {0},
                                       (Bytes)(~air & fall.next),
                                       get(here, PLANE_AMOUNT_LOW),
                                       get(here, PLANE_AMOUNT_HIGH)};
#pragma GCC unroll 8
    for (Plane plane = 0; plane < PLAIN_PLANES; plane++) {
        if (plane == PLANE_VX) continue;
        put(here, plane, (Bytes){0});
        put(there, plane, moved[plane]);
    }
    if (!row.plain) swap_planes(here, there, ~air, PLAIN_PLANES, PLANE_COUNT);
    mark_changed(row, x, 0, lanes);
    mark_changed(row, x, -fall.steps, lanes);
    return true;
}

static inline void fall_vector(Row row, int x, int dither, Speeds max_friction, CellList *landed) {
    const Vector here = vector_at(row, x, 0), below = vector_at(row, x, -1);
    const Bytes kind = get(here, PLANE_KIND), kind_below = get(below, PLANE_KIND);
    const Speeds vy = (Speeds)get(here, PLANE_VY), vy_below = (Speeds)get(below, PLANE_VY);
    // What is at rest on more of the same stays so.
    if (!any_set((Bytes)(vy | vy_below) | (kind ^ kind_below))) return;
    const Bytes traits = get(here, PLANE_TRAITS), traits_below = get(below, PLANE_TRAITS);
    const Mask rising = is_loose(traits) & (vy > 0), loose = is_loose(traits) ^ rising;

    const Mask liquid = in_phase(traits, TRAIT_LIQUID), open_below = is_open(traits_below);
    const Bytes lighter = min_lanes(kind, kind_below);
    const Mask heavier =
        (liquid | in_phase(traits_below, TRAIT_LIQUID)) & ~(open_below | (lighter == kind));
    // Nothing falls faster than what it lies on, nor sinks along with something heavier. As a
    // speed, a mask is VY_SINKING or 0.
    const Speeds support = vy_below & ((vy_below != VY_SINKING) | (lighter == kind_below));
    const Speeds fastest = choose(open_below | (vy_below > all(VY_LIFTED)), all(-SPEED_MAX),
                                  min_speeds(support, heavier));
    const Speeds next =
        choose(loose, max_speeds(min_speeds(vy - 1, all(VY_FIRST_FALL)), fastest), vy + rising);
    if (!any_set((Bytes)(vy | next))) return;
    mark_changed(row, x, 0, lane_bits((vy | next) != 0));
    const Mask held = vy_below == all(VY_LIFTED);
    const Mask sinking =
        loose & heavier & (next == VY_SINKING) &
        ~(held | ((Speeds)(traits_below & all_bytes(TRAIT_FRICTION)) > max_friction));
    if (any(sinking)) {
        sink(row, here, below, sinking, next);
        mark_changed(row, x, -1, lane_bits(sinking));
    } else {
        put(here, PLANE_VY, (Bytes)next);
    }
    if (!any(min_speeds(vy, next) < VY_SINKING)) return;

    collect_lanes(landed, x,
                  liquid & ~heavier & (vy < all(1 - HARD_LANDING)) & (next >= VY_SINKING), -vy);
    const Speeds reach = all(dither) - next;
    const Mask falling =
        loose & open_below & ~held & (reach > all(SPEED_UNIT - 1)) & (get(here, PLANE_VX) == 0);
    if (any(falling)) drop(row, x, falling, reach);
}

// What set off together falls together, so in empty air the vectors from x on mostly have one
// speed. Takes one that is not empty, and returns the first that it could not empty. Apart from
// its caller, each has registers enough.
__attribute__((noinline)) static int fall_freely(World *world, int y, int x, int end, int step) {
    const Row row = row_of(world, y);
    const int first = x + __builtin_ctzll(lane_bits(lanes_at(row, PLANE_KIND, x, 0) != KIND_AIR));
    const FreeFall fall = free_fall_from(cell_vy(world, row.cells + first), dither_y(world));
    for (; fall.steps && x != end && fall_together(row, x, fall); x += step) prefetch_lanes(row, x);
    return x;
}

void IN_KERNEL(fall)(World *world, int y, bool leftward, const Span *spans, int count,
                     CellList *landed, LaneList *loose) {
    const Row row = row_of(world, y);
    const int dither = dither_y(world), step = leftward ? -LANES : LANES;
    const Speeds max_friction = all(max_friction_to_sink(dither));
    for (int i = 0; i < count; i++) {
        const Span span = spans[leftward ? count - 1 - i : i];
        const int end = leftward ? span.from - LANES : span.to;
        for (int x = leftward ? span.to - LANES : span.from; x != end; x += step) {
            prefetch_lanes(row, x);
            if (!any(is_loose(lanes_at(row, PLANE_TRAITS, x, 0)))) continue;
            if (!any_set(lanes_at(row, PLANE_KIND, x, -1)) &&
                (x = fall_freely(world, y, x, end, step)) == end)
                break;
            lane_list_add_bits(loose, x, 1);
            fall_vector(row, x, dither, max_friction, landed);
        }
    }
}
