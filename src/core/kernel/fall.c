// Gravity: speeds grow, cells drop through air and gas, and heavy sinks through light.
#include "core/kernel/row.h"

// The highest friction, as trait bits, that lets something sink in this tick; negative for none.
static inline int max_friction_to_sink(int dither) {
    const int friction = dither < 1 ? 3 : dither < 3 ? 2 : dither < 7 ? 1 : dither < 12 ? 0 : -1;
    return friction * (1 << TRAIT_FRICTION_SHIFT);
}

static inline Mask is_clear(Row row, int x, int dy) {
    return is_open(lanes_at(row, PLANE_TRAITS, x, dy)) &
           (lanes_at(row, PLANE_VY, x, dy) != VY_LIFTED);
}

// Follows the mask downward while the next row is clear. `reach` is speed plus dither.
static inline void drop(Row row, int x, Mask falling, Speeds reach) {
    const Mask moved = falling;
    for (int steps = 1; any(falling); steps++) {
        Mask further = {0};
        if (steps < SPEED_MAX / SPEED_UNIT)
            further = falling & (reach > all((steps + 1) * SPEED_UNIT - 1)) &
                      is_clear(row, x, -steps - 1);
        swap_lanes(row, x, -steps, falling & ~further);
        falling = further;
    }
    const Mask lifted = moved & (lanes_at(row, PLANE_KIND, x, 0) != KIND_AIR);
    set_lanes(row, PLANE_VY, x,
              (Bytes)choose(lifted, all(VY_LIFTED), (Speeds)lanes_at(row, PLANE_VY, x, 0)));
}

// Trades places with the cells below, which are lifted. `vy` is for the rest of the row.
static inline void sink(Row row, int x, Mask sinking, Speeds vy) {
    swap_planes(row, x, -1, sinking, PLANE_KIND, PLANE_VY);
    set_lanes(row, PLANE_VY, x, (Bytes)choose(sinking, all(VY_LIFTED), vy));
    set_lanes_at(row, PLANE_VY, x, -1, lanes_at(row, PLANE_VY, x, -1) | (Bytes)sinking);
    swap_planes(row, x, -1, sinking, PLANE_VY + 1, PLAIN_PLANES);
    if (!row.plain) swap_planes(row, x, -1, sinking, PLAIN_PLANES, PLANE_COUNT);
    mark_changed(row, x, -1, lane_bits(sinking));
}

// What set off together falls together, so in empty air a vector mostly has one speed. It is then
// moved whole. Takes one with only air below, and returns false if it is not such a one.
static inline bool fall_together(Row row, int x, Bytes kind, int dither) {
    const Mask matter = kind != KIND_AIR;
    const uint64_t lanes = lane_bits(matter);
    if (!lanes) return true;
    const int vy = (int8_t)row.cells[PLANE_VY * row.plane_stride + x + __builtin_ctzll(lanes)];
    const int next = max_int(min_int(vy - 1, VY_FIRST_FALL), -SPEED_MAX);
    const int steps = (int)((unsigned)(dither - next) / SPEED_UNIT);
    const Bytes traits = lanes_at(row, PLANE_TRAITS, x, 0);
    Bytes faults = lanes_at(row, PLANE_VX, x, 0) | (Bytes)(matter ^ is_loose(traits)) |
                   (lanes_at(row, PLANE_VY, x, 0) ^ (Bytes)(matter & all(vy)));
    for (int dy = -2; dy >= -steps; dy--) faults |= lanes_at(row, PLANE_KIND, x, dy);
    if (vy > 0 || any_set(faults)) return false;

    const Bytes moved[PLAIN_PLANES] = {kind,
                                       traits,
                                       {0},
                                       (Bytes)(matter & all(next)),
                                       lanes_at(row, PLANE_AMOUNT_LOW, x, 0),
                                       lanes_at(row, PLANE_AMOUNT_HIGH, x, 0)};
#pragma GCC unroll 8
    for (Plane plane = 0; plane < PLAIN_PLANES; plane++) {
        if (plane == PLANE_VX) continue;
        set_lanes(row, plane, x, (Bytes){0});
        set_lanes_at(row, plane, x, -steps, moved[plane]);
    }
    if (!row.plain) swap_planes(row, x, -steps, matter, PLAIN_PLANES, PLANE_COUNT);
    mark_changed(row, x, 0, lanes);
    mark_changed(row, x, -steps, lanes);
    return true;
}

static inline void fall_vector(Row row, int x, int dither, Speeds max_friction, CellList *landed) {
    const Bytes kind = lanes_at(row, PLANE_KIND, x, 0), below = lanes_at(row, PLANE_KIND, x, -1);
    if (!any_set(below) && fall_together(row, x, kind, dither)) return;
    const Speeds vy = (Speeds)lanes_at(row, PLANE_VY, x, 0);
    const Speeds vy_below = (Speeds)lanes_at(row, PLANE_VY, x, -1);
    // What is at rest on more of the same stays so.
    if (!any_set((Bytes)(vy | vy_below) | (kind ^ below))) return;
    const Bytes traits = lanes_at(row, PLANE_TRAITS, x, 0);
    const Mask rising = vy > 0, loose = is_loose(traits) & ~rising;
    if (!any(loose | rising)) return;

    const Bytes traits_below = lanes_at(row, PLANE_TRAITS, x, -1);
    const Mask liquid = in_phase(traits, TRAIT_LIQUID), open_below = is_open(traits_below);
    const Mask heavier =
        loose & ~open_below & (liquid | in_phase(traits_below, TRAIT_LIQUID)) & (below < kind);
    // Nothing falls faster than what it lies on, nor sinks along with something heavier. As a
    // speed, a mask is VY_SINKING or 0.
    const Speeds support = vy_below & ~((vy_below == VY_SINKING) & (below > kind));
    const Speeds fastest =
        choose(open_below | (vy_below > VY_LIFTED), all(-SPEED_MAX), min_speeds(support, heavier));
    const Speeds next =
        choose(loose, max_speeds(min_speeds(vy - 1, all(VY_FIRST_FALL)), fastest), vy + rising);
    const uint64_t moving = lane_bits((vy | next) != 0);
    if (!moving) return;
    mark_changed(row, x, 0, moving);
    const Mask yields = vy_below != VY_LIFTED;
    const Mask sinking = heavier & (next == VY_SINKING) & yields &
                         ((Speeds)(traits_below & TRAIT_FRICTION) <= max_friction);
    if (any(sinking))
        sink(row, x, sinking, next);
    else
        set_lanes(row, PLANE_VY, x, (Bytes)next);
    if (!any(min_speeds(vy, next) < VY_SINKING)) return;

    collect_lanes(landed, x, liquid & ~heavier & (vy <= -HARD_LANDING) & (next >= VY_SINKING), -vy);
    const Speeds reach = all(dither) - next;
    const Mask falling = loose & open_below & yields & (reach > SPEED_UNIT - 1) &
                         (lanes_at(row, PLANE_VX, x, 0) == 0);
    if (any(falling)) drop(row, x, falling, reach);
}

void IN_KERNEL(fall)(World *world, int y, bool leftward, const Span *spans, int count,
                     CellList *landed) {
    const Row row = row_of(world, y);
    const int dither = dither_y(world), step = leftward ? -LANES : LANES;
    const Speeds max_friction = all(max_friction_to_sink(dither));
    for (int i = 0; i < count; i++) {
        const int end = leftward ? spans[i].from - LANES : spans[i].to;
        for (int x = leftward ? spans[i].to - LANES : spans[i].from; x != end; x += step) {
            if (x % WIDEST_VECTOR == 0) prefetch_lanes(row, x);
            fall_vector(row, x, dither, max_friction, landed);
        }
    }
}
