// One tick of motion: a sweep from the floor up for what falls, then one down for what rises, so
// that the leading cell always moves first. Each pass finishes a row before the next begins, which
// keeps the width of the vectors from showing.
#include "core/kernel/row.h"

// Could a settled cell slide or flow to this side?
static inline Mask has_room(Row row, int x, int side, Bytes kind, Mask liquid, Mask at_rest) {
    const Bytes beside = lanes_at(row, PLANE_KIND, x + side, 0);
    const Mask slides = (beside < kind) & (lanes_at(row, PLANE_KIND, x + side, -1) < kind) &
                        (at_rest | is_open(lanes_at(row, PLANE_TRAITS, x + side, 0)));
    const Mask part_full = lanes_at(row, PLANE_AMOUNT_HIGH, x + side, 0) != AMOUNT_FULL >> 8;
    return slides | (liquid & part_full & (beside <= kind));
}

// Picks the cells that may need a rule of their own. Returns whether any are on their way up.
static bool pick(World *world, int y, Span span, Picks *settled, Picks *flying) {
    const Row row = row_of(world, y);
    Mask rising = {0};
    for (int x = span.from; x < span.to; x += LANES) {
        const Bytes traits = lanes_at(row, PLANE_TRAITS, x, 0);
        const Speeds vx = (Speeds)lanes_at(row, PLANE_VX, x, 0),
                     vy = (Speeds)lanes_at(row, PLANE_VY, x, 0);
        const Mask up = vy > VY_LIFTED, down = vy < VY_SINKING, sideways = vx != 0;
        rising |= up;
        pick_lanes(flying, x, (sideways & ~up) | (down & is_open(traits)), vx);

        Mask lying = is_loose(traits) & ~(up | down | sideways);
        if (!any(lying)) continue;
        lying &= ~is_open(lanes_at(row, PLANE_TRAITS, x, -1));
        const Bytes kind = lanes_at(row, PLANE_KIND, x, 0);
        const Mask liquid = in_phase(traits, TRAIT_LIQUID), at_rest = vy == 0;
        const Mask pours = liquid & (lanes_at(row, PLANE_KIND, x, -1) == kind) &
                           (lanes_at(row, PLANE_AMOUNT_HIGH, x, -1) != AMOUNT_FULL >> 8);
        const Mask spreads = has_room(row, x, -1, kind, liquid, at_rest) |
                             has_room(row, x, 1, kind, liquid, at_rest);
        pick_lanes(settled, x, lying & (pours | spreads), vx);
    }
    return any(rising);
}

static bool descend(World *world, int y, Picks *picks, Picks *flying) {
    Span spans[MAX_SPANS];
    const int count = awake_vectors(world, y, spans);
    if (!count) return false;
    picks->count = 0;
    for (int i = 0; i < count; i++) IN_KERNEL(fall)(world, y, spans[i], picks);
    if (picks->count) liquid_splash(world, y, picks);
    if (world->has_gas) IN_KERNEL(drift)(world, y, spans, count, -1);

    bool rising = false;
    picks->count = flying->count = 0;
    for (int i = 0; i < count; i++) rising |= pick(world, y, spans[i], picks, flying);
    if (picks->count) {
        liquid_pour(world, y, picks);
        grain_slide(world, y, picks);
        liquid_flow(world, y, picks);
    }
    if (flying->count) flight_trace(world, y, flying);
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
    if (count && world->has_gas) IN_KERNEL(drift)(world, y, spans, count, 1);
}

void IN_KERNEL(move)(World *world) {
    Picks picks, flying;
    bool has_rising[WORLD_MAX_SIDE];
    const int height = world->height;
    for (int y = 0; y < height; y++) has_rising[y] = descend(world, y, &picks, &flying);
    for (int y = height - 1; y >= 0; y--)
        if (has_rising[y] || world->has_gas) ascend(world, y, has_rising[y], &flying);
}
