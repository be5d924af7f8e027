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
static inline Mask drop(Row row, int x, Mask falling, Speeds reach, Mask sinking) {
    falling &= (reach > SPEED_UNIT - 1) & is_clear(row, x, -1);
    const Mask moved = falling | sinking;
    for (int steps = 1; any(falling | sinking); steps++) {
        Mask further = {0};
        if (steps < SPEED_MAX / SPEED_UNIT)
            further = falling & (reach > all((steps + 1) * SPEED_UNIT - 1)) &
                      is_clear(row, x, -steps - 1);
        swap_lanes(row, x, -steps, (falling & ~further) | sinking);
        falling = further;
        sinking = (Mask){0};
    }
    return moved;
}

static inline void fall_span(Row row, Span span, int dither, CellList *landed) {
    const Speeds max_friction = all(max_friction_to_sink(dither));
    for (int x = span.from; x < span.to; x += LANES) {
        prefetch_lanes(row, x);
        const Speeds vy = (Speeds)lanes_at(row, PLANE_VY, x, 0);
        const Speeds vy_below = (Speeds)lanes_at(row, PLANE_VY, x, -1);
        const Bytes kind = lanes_at(row, PLANE_KIND, x, 0),
                    below = lanes_at(row, PLANE_KIND, x, -1);
        // What is at rest on more of the same stays so.
        if (!any_set((Bytes)(vy | vy_below) | (kind ^ below))) continue;
        const Bytes traits = lanes_at(row, PLANE_TRAITS, x, 0);
        const Mask rising = vy > 0, loose = is_loose(traits) & ~rising;
        if (!any(loose | rising)) continue;

        const Bytes traits_below = lanes_at(row, PLANE_TRAITS, x, -1);
        const Mask liquid = in_phase(traits, TRAIT_LIQUID), open_below = is_open(traits_below);
        const Mask heavier =
            loose & ~open_below & (liquid | in_phase(traits_below, TRAIT_LIQUID)) & (below < kind);
        // Nothing falls faster than what it lies on, nor sinks along with something heavier. As a
        // speed, a mask is VY_SINKING or 0.
        const Speeds support = vy_below & ~((vy_below == VY_SINKING) & (below > kind));
        const Speeds fastest = choose(open_below | (vy_below > VY_LIFTED), all(-SPEED_MAX),
                                      min_speeds(support, heavier));
        const Speeds next =
            choose(loose, max_speeds(min_speeds(vy - 1, all(VY_FIRST_FALL)), fastest), vy + rising);
        const uint64_t moving = lane_bits((vy | next) != 0);
        if (!moving) continue;
        mark_changed(row, x, 0, moving);
        set_lanes(row, PLANE_VY, x, (Bytes)next);
        collect_lanes(landed, x, liquid & ~heavier & (vy <= -HARD_LANDING) & (next >= VY_SINKING),
                      -vy);

        const Mask sinking = heavier & (next == VY_SINKING) & (vy_below != VY_LIFTED) &
                             ((Speeds)(traits_below & TRAIT_FRICTION) <= max_friction);
        const Mask straight = loose & (lanes_at(row, PLANE_VX, x, 0) == 0);
        const Mask moved = drop(row, x, straight, all(dither) - next, sinking);
        const Mask lifted = moved & (lanes_at(row, PLANE_KIND, x, 0) != KIND_AIR);
        set_lanes(row, PLANE_VY, x,
                  (Bytes)choose(lifted, all(VY_LIFTED), (Speeds)lanes_at(row, PLANE_VY, x, 0)));
    }
}

void IN_KERNEL(fall)(World *world, int y, const Span *spans, int count, CellList *landed) {
    const Row row = row_of(world, y);
    for (int i = 0; i < count; i++) fall_span(row, spans[i], dither_y(world), landed);
}
