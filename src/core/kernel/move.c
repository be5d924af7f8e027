// One tick of motion: a sweep from the floor up for what falls, then one down for what rises, so
// that the leading cell always moves first. Each pass finishes a row before the next begins, which
// keeps the width of the vectors from showing.
#include "core/kernel/row.h"

typedef struct {
    Picks landed, rubbing, pouring, sliding, flowing, flying;
} RowPicks;

static inline Mask is_part_full(Row row, int x, int dy) {
    return lanes_at(row, PLANE_AMOUNT_HIGH, x, dy) != AMOUNT_FULL >> 8;
}

static inline Mask may_slide(Row row, int x, Bytes kind, Mask at_rest) {
    return (lanes_at(row, PLANE_KIND, x, 0) < kind) & (lanes_at(row, PLANE_KIND, x, -1) < kind) &
           (at_rest | is_open(lanes_at(row, PLANE_TRAITS, x, 0)));
}

// No liquid flows to where something is about to come down from above.
static inline Mask may_flow(Row row, int x, Bytes kind) {
    return is_part_full(row, x, 0) & (lanes_at(row, PLANE_KIND, x, 0) <= kind) &
           ~(is_loose(lanes_at(row, PLANE_TRAITS, x, 1)) &
             (lanes_at(row, PLANE_KIND, x, 1) >= kind));
}

// Is there still powder on this side, and room on the other?
static inline Mask rubs(Row row, int x, int side) {
    return in_phase(lanes_at(row, PLANE_TRAITS, x + side, 0), TRAIT_POWDER) &
           (lanes_at(row, PLANE_VY, x + side, 0) == 0) &
           is_open(lanes_at(row, PLANE_TRAITS, x - side, 0));
}

static inline void pick_lying(Row row, int x, Mask lying, Mask liquid, Mask at_rest,
                              RowPicks *picks) {
    const Bytes kind = lanes_at(row, PLANE_KIND, x, 0);
    const Mask slides = may_slide(row, x - 1, kind, at_rest) | may_slide(row, x + 1, kind, at_rest);
    const Mask near_gap =
        is_part_full(row, x, -1) | is_part_full(row, x - 1, 0) | is_part_full(row, x + 1, 0);
    if (!any(lying & (slides | (liquid & near_gap)))) return;

    lying &= ~is_open(lanes_at(row, PLANE_TRAITS, x, -1));
    liquid &= lying;
    const Mask pours = is_part_full(row, x, -1) & (lanes_at(row, PLANE_KIND, x, -1) == kind);
    const Speeds sides =
        (may_flow(row, x - 1, kind) & FLOW_LEFT) | (may_flow(row, x + 1, kind) & FLOW_RIGHT);
    pick_lanes(&picks->pouring, x, liquid & pours, sides);
    pick_lanes(&picks->sliding, x, lying & slides, sides);
    pick_lanes(&picks->flowing, x, liquid & (sides != 0), sides);
}

// Picks the cells that may need a rule of their own. Returns whether any are on their way up.
static bool pick(World *world, int y, Span span, RowPicks *picks) {
    const Row row = row_of(world, y);
    Mask rising = {0};
    for (int x = span.from; x < span.to; x += LANES) {
        const Bytes traits = lanes_at(row, PLANE_TRAITS, x, 0);
        const Speeds vx = (Speeds)lanes_at(row, PLANE_VX, x, 0);
        const Speeds vy = (Speeds)lanes_at(row, PLANE_VY, x, 0);
        const Mask up = vy > VY_LIFTED, down = vy < VY_SINKING, straight = vx == 0,
                   at_rest = vy == 0;
        const Mask liquid = in_phase(traits, TRAIT_LIQUID), powder = in_phase(traits, TRAIT_POWDER);
        rising |= up;
        pick_lanes(&picks->flying, x, ~(straight | up) | (down & is_open(traits)), vx);

        const Mask lying = (liquid | powder) & straight & (at_rest | (vy == VY_SINKING));
        if (any(lying)) pick_lying(row, x, lying, liquid, at_rest, picks);
        if (!any(powder & down & straight)) continue;
        const Speeds away = rubs(row, x, 1) - rubs(row, x, -1);
        pick_lanes(&picks->rubbing, x, powder & down & straight & (away != 0), away);
    }
    return any(rising);
}

static bool descend(World *world, int y, RowPicks *picks) {
    Span spans[MAX_SPANS];
    const int count = awake_vectors(world, y, spans);
    if (!count) return false;
    picks->landed.count = picks->pouring.count = picks->sliding.count = 0;
    picks->rubbing.count = picks->flowing.count = picks->flying.count = 0;
    for (int i = 0; i < count; i++) IN_KERNEL(fall)(world, y, spans[i], &picks->landed);
    if (picks->landed.count) landing_splash(world, y, &picks->landed);
    if (world->phases & phase_bit(TRAIT_HEAVY_GAS)) IN_KERNEL(drift)(world, y, spans, count, -1);

    bool rising = false;
    for (int i = 0; i < count; i++) rising |= pick(world, y, spans[i], picks);
    if (picks->rubbing.count) landing_glance(world, y, &picks->rubbing);
    if (picks->pouring.count) liquid_pour(world, y, &picks->pouring);
    if (picks->sliding.count) slides_choose(world, y, &picks->sliding);
    if (picks->flowing.count) liquid_flow(world, y, &picks->flowing);
    if (picks->flying.count) flight_trace(world, y, &picks->flying);
    return rising;
}

static void ascend(World *world, int y, bool has_rising, Picks *flying) {
    Span spans[MAX_SPANS];
    const int count = awake_vectors(world, y, spans);
    if (has_rising) {
        const Row row = row_of(world, y);
        flying->count = 0;
        for (int i = 0; i < count; i++)
            for (int x = spans[i].from; x < spans[i].to; x += LANES)
                pick_lanes(flying, x, (Speeds)lanes_at(row, PLANE_VY, x, 0) > VY_LIFTED,
                           (Speeds)lanes_at(row, PLANE_VX, x, 0));
        flight_trace(world, y, flying);
    }
    if (count && world->phases & phase_bit(TRAIT_LIGHT_GAS))
        IN_KERNEL(drift)(world, y, spans, count, 1);
}

void IN_KERNEL(move)(World *world) {
    RowPicks picks;
    bool has_rising[WORLD_MAX_SIDE];
    const int height = world->height;
    for (int y = 0; y < height; y++) has_rising[y] = descend(world, y, &picks);
    slides_make(world);
    for (int y = height; y-- > 0;)
        if (has_rising[y] || world->phases & phase_bit(TRAIT_LIGHT_GAS))
            ascend(world, y, has_rising[y], &picks.flying);
}
