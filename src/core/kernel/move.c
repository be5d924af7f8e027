// One tick of motion: a sweep from the floor up for what falls, then one down for what rises, so
// that the leading cell always moves first. Each pass finishes a row before the next begins, so
// the result does not depend on the vector width.
#include "core/kernel/row.h"

typedef struct {
    CellList landed, brushing, pouring, sliding, flying;
} RowWork;

static inline Mask is_part_full(Row row, int x, int dy) {
    return lanes_at(row, PLANE_AMOUNT_HIGH, x, dy) != AMOUNT_FULL >> 8;
}

// Liquid has its own way to flow, and slides only to get under a powder that floats.
static inline Mask may_slide(Row row, int x, Bytes kind, Mask liquid, Mask at_rest) {
    return (lanes_at(row, PLANE_KIND, x, 0) < kind) &
           (at_rest | is_open(lanes_at(row, PLANE_TRAITS, x, 0))) &
           (~liquid | in_phase(lanes_at(row, PLANE_TRAITS, x, -1), TRAIT_POWDER));
}

// Is there still powder on this side, and room on the other?
static inline Mask brushes_pile(Row row, int x, int side) {
    return in_phase(lanes_at(row, PLANE_TRAITS, x + side, 0), TRAIT_POWDER) &
           (lanes_at(row, PLANE_VY, x + side, 0) == 0) &
           is_open(lanes_at(row, PLANE_TRAITS, x - side, 0));
}

static inline void classify_resting(Row row, int x, Mask resting, Mask liquid, Mask at_rest,
                                    RowWork *work) {
    const Bytes kind = lanes_at(row, PLANE_KIND, x, 0);
    const Mask pours =
        liquid & is_part_full(row, x, -1) & (lanes_at(row, PLANE_KIND, x, -1) == kind);
    const Mask left = lanes_at(row, PLANE_KIND, x - 1, -1) < kind,
               right = lanes_at(row, PLANE_KIND, x + 1, -1) < kind;
    const Mask slides = (left & may_slide(row, x - 1, kind, liquid, at_rest)) |
                        (right & may_slide(row, x + 1, kind, liquid, at_rest));
    if (!any(resting & (slides | pours))) return;

    resting &= ~is_open(lanes_at(row, PLANE_TRAITS, x, -1));
    collect_lanes(&work->pouring, x, resting & pours, all(0));
    collect_lanes(&work->sliding, x, resting & slides, all(0));
}

// Lists the cells that may need a scalar rule. Returns whether any are on their way up.
static bool classify(World *world, int y, Span span, RowWork *work) {
    const Row row = row_of(world, y);
    Mask rising = {0};
    for (int x = span.from; x < span.to; x += LANES) {
        const Bytes traits = lanes_at(row, PLANE_TRAITS, x, 0);
        const Speeds vx = (Speeds)lanes_at(row, PLANE_VX, x, 0);
        const Speeds vy = (Speeds)lanes_at(row, PLANE_VY, x, 0);
        if (!any_set(traits | (Bytes)(vx | vy))) continue;
        const Mask up = vy > VY_LIFTED, down = vy < VY_SINKING, straight = vx == 0,
                   at_rest = vy == 0;
        const Mask liquid = in_phase(traits, TRAIT_LIQUID), powder = in_phase(traits, TRAIT_POWDER);
        rising |= up;
        collect_lanes(&work->flying, x, ~(straight | up) | (down & is_open(traits)), vx);

        const Mask resting = (liquid | powder) & straight & (at_rest | (vy == VY_SINKING));
        if (any(resting)) classify_resting(row, x, resting, liquid, at_rest, work);
        if (!any(powder & down & straight)) continue;
        const Speeds away = brushes_pile(row, x, 1) - brushes_pile(row, x, -1);
        collect_lanes(&work->brushing, x, powder & down & straight & (away != 0), away);
    }
    return any(rising);
}

static bool sweep_row_falling(World *world, StripMotion *motion, int y, RowWork *work) {
    Span spans[MAX_SPANS];
    const int count = awake_within(world, y, motion->strip.span, spans);
    if (!count) return false;
    work->landed.count = work->pouring.count = work->sliding.count = 0;
    work->brushing.count = work->flying.count = 0;
    // The processor reads ahead, and should do so into the strip that the same thread has.
    IN_KERNEL(fall)(world, y, motion->strip.index % 2, spans, count, &work->landed);
    if (work->landed.count) impact_splash(world, y, &work->landed);
    if (world->phases & phase_bit(TRAIT_HEAVY_GAS)) IN_KERNEL(drift)(world, y, spans, count, -1);

    bool rising = false;
    for (int i = 0; i < count; i++) rising |= classify(world, y, spans[i], work);
    if (work->brushing.count) impact_deflect(world, motion->strip, y, &work->brushing);
    if (work->pouring.count) liquid_pour(world, y, &work->pouring);
    if (work->sliding.count) slides_choose(world, motion, y, &work->sliding);
    if (work->flying.count) ballistic_move(world, motion, y, &work->flying);
    return rising;
}

static void sweep_row_rising(World *world, StripMotion *motion, int y, bool has_rising,
                             CellList *flying) {
    Span spans[MAX_SPANS];
    const int count = awake_within(world, y, motion->strip.span, spans);
    if (has_rising) {
        const Row row = row_of(world, y);
        flying->count = 0;
        for (int i = 0; i < count; i++)
            for (int x = spans[i].from; x < spans[i].to; x += LANES)
                collect_lanes(flying, x, (Speeds)lanes_at(row, PLANE_VY, x, 0) > VY_LIFTED,
                              (Speeds)lanes_at(row, PLANE_VX, x, 0));
        ballistic_move(world, motion, y, flying);
    }
    if (count && world->phases & phase_bit(TRAIT_LIGHT_GAS))
        IN_KERNEL(drift)(world, y, spans, count, 1);
}

void IN_KERNEL(move_down)(World *world, Strip strip, void *context) {
    StripMotion *motion = &((Motion *)context)->strips[strip.index];
    motion->strip = strip;
    RowWork work;
    for (int y = 0; y < world->height; y++)
        if (sweep_row_falling(world, motion, y, &work))
            motion->rising[motion->rising_count++] = (int16_t)y;
}

void IN_KERNEL(move_up)(World *world, Strip strip, void *context) {
    StripMotion *motion = &((Motion *)context)->strips[strip.index];
    slides_apply(world, motion);
    CellList flying;
    for (int y = world->height; y-- > 0;) {
        const bool has_rising =
            motion->rising_count && motion->rising[motion->rising_count - 1] == y;
        motion->rising_count -= has_rising;
        if (has_rising || world->phases & phase_bit(TRAIT_LIGHT_GAS))
            sweep_row_rising(world, motion, y, has_rising, &flying);
    }
}
