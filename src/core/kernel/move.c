// One tick of motion: a sweep from the floor up for what falls, then one down for what rises, so
// that the leading cell always moves first. Each pass finishes a row before the next begins, so
// the result does not depend on the vector width.
#include "core/kernel/prefetch.h"
#include "core/kernel/row.h"
#include "core/pores.h"

typedef struct {
    AwakeSpans awake;
    LaneList loose;
    CellList landed, brushing, pouring, sliding, flying;
    Kind lightest_loose; // of the liquids and powders
    bool powder_floats;  // see world_floats_powder
} RowWork;

// The heavier of the cell on one side and the one under that.
static inline Bytes way_down(Vector here, Vector below, int side) {
    return max_lanes(get_beside(here, PLANE_KIND, side), get_beside(below, PLANE_KIND, side));
}

static inline Mask is_powder_beside(Vector vector, int side) {
    return in_phase(get_beside(vector, PLANE_TRAITS, side), TRAIT_POWDER);
}

// Is there still powder on this side, and room on the other?
static inline Mask brushes_pile(Vector here, int side) {
    return is_powder_beside(here, side) & (get_beside(here, PLANE_VY, side) == 0) &
           is_open(get_beside(here, PLANE_TRAITS, -side));
}

// Returns the lanes that are on their way up.
static inline Mask classify_moving(Vector here, int x, Mask moving, RowWork *work) {
    const Speeds vx = (Speeds)get(here, PLANE_VX), vy = (Speeds)get(here, PLANE_VY);
    const Mask up = moving & (vy > all(VY_LIFTED)), straight = vx == 0;
    collect_lanes(&work->flying, x, moving & ~(straight | up), vx);
    const Mask grains =
        in_phase(get(here, PLANE_TRAITS), TRAIT_POWDER) & (vy < VY_SINKING) & straight;
    if (!any(grains)) return up;
    const Speeds away = brushes_pile(here, 1) - brushes_pile(here, -1);
    collect_lanes(&work->brushing, x, grains & (away != 0), away);
    return up;
}

// Lists the cells that may need a scalar rule. Returns whether any are on their way up.
static inline bool classify(World *world, int y, bool leftward, RowWork *work) {
    const Row row = row_of(world, y);
    const Bytes lightest_loose = all_bytes(work->lightest_loose);
    const bool powder_floats = work->powder_floats;
    const PoreTile *pores = world_seeps(world) ? pore_tile_at(world->pores, 0, y) : NULL;
    const bool may_slide = pores || world->phases & phase_bit(TRAIT_POWDER);
    Mask rising = {0};
    LaneList pouring, sliding;
    pouring.count = sliding.count = 0;
    for (int i = 0, count = work->loose.count; i < count; i++) {
        const int x = work->loose.of[leftward ? count - 1 - i : i].x;
        const Vector here = vector_at(row, x, 0), below = vector_at(row, x, -1);
        const Bytes traits = get(here, PLANE_TRAITS), kind = get(here, PLANE_KIND);
        const Speeds vy = (Speeds)get(here, PLANE_VY);
        const Mask settled = (get(here, PLANE_VX) == 0) & is_level(here);
        const Mask moving = ~(settled | is_open(traits));
        if (any(moving)) rising |= classify_moving(here, x, moving, work);

        const Mask liquid = in_phase(traits, TRAIT_LIQUID);
        const Mask pours = liquid & (get(below, PLANE_KIND) == kind) &
                           (get(below, PLANE_AMOUNT_HIGH) != all_bytes(AMOUNT_FULL >> 8));
        const Mask resting = settled & ~(vy > 0) & ~is_open(get(below, PLANE_TRAITS));
        lane_list_add(&pouring, x, resting & pours);
        if (!may_slide) continue;

        // What is sinking slides only through air or gas.
        const Bytes limit = (Bytes)choose(vy < 0, (Mask)lightest_loose, (Mask)kind);
        const Bytes left = way_down(here, below, -1), right = way_down(here, below, 1);
        Mask slides = in_phase(traits, TRAIT_POWDER) & (min_lanes(left, right) < limit);
        // Liquid has its own way to flow, and slides only to get under a powder that floats, or
        // where it seeps.
        if (powder_floats)
            slides |= liquid & (((left < limit) & is_powder_beside(below, -1)) |
                                ((right < limit) & is_powder_beside(below, 1)));
        if (pores && pores[(unsigned)x / PORE_TILE_WIDTH].seeps)
            slides |= liquid & (min_lanes(left, right) < lightest_loose);
        lane_list_add(&sliding, x, resting & slides);
    }
    list_cells(&pouring, row.cells, &work->pouring);
    list_cells(&sliding, row.cells, &work->sliding);
    return any(rising);
}

// Kinds are in order of density.
static void survey_materials(const World *world, RowWork *work) {
    int kind = 0;
    while (world->traits[kind] < TRAIT_LIQUID) kind++;
    work->lightest_loose = (Kind)kind;
    work->powder_floats = world_floats_powder(world);
}

static bool sweep_row_falling(World *world, StripMotion *motion, int y, RowWork *work) {
    const int count = find_awake(world, y, motion->strip, &work->awake);
    const Span *spans = work->awake.spans;
    if (!count) return false;
    // It sinks before it glides, or a stack of it would keep its footing as it went.
    if (world->phases & phase_bit(TRAIT_HEAVY_GAS)) IN_KERNEL(drift)(world, y, spans, count, -1);
    bool rising = false;
    if (world->phases & (phase_bit(TRAIT_LIGHT_GAS) | phase_bit(TRAIT_HEAVY_GAS))) {
        rising = IN_KERNEL(glide)(world, motion, y, spans, count, &work->flying);
        if (work->flying.count) ballistic_move(world, motion, y, &work->flying);
    }
    work->landed.count = work->brushing.count = work->flying.count = work->loose.count = 0;
    // The processor reads ahead, and should do so into the strip that the same thread has.
    const bool leftward = motion->strip.index % 2;
    IN_KERNEL(fall)(world, y, leftward, spans, count, &work->landed, &work->loose);
    if (work->landed.count) impact_splash(world, y, &work->landed);
    if (!work->loose.count) return rising;

    prefetch_beside(world, motion->strip, y, 1 << PLANE_KIND | 1 << PLANE_TRAITS);
    rising |= classify(world, y, leftward, work);
    if (work->brushing.count) impact_deflect(world, motion->strip, y, &work->brushing);
    if (work->pouring.count) liquid_pour(world, y, &work->pouring);
    if (work->sliding.count) slides_choose(world, motion, y, &work->sliding);
    if (work->flying.count) ballistic_move(world, motion, y, &work->flying);
    return rising;
}

static void sweep_row_rising(World *world, StripMotion *motion, int y, bool has_rising,
                             RowWork *work) {
    const int count = find_awake(world, y, motion->strip, &work->awake);
    const Span *spans = work->awake.spans;
    CellList *flying = &work->flying;
    if (count && world->planes_in_use > PLAIN_PLANES)
        prefetch_strip(world, motion->strip, y, -1, ALL_PLANES);
    if (has_rising) {
        const Row row = row_of(world, y);
        LaneList lanes;
        lanes.count = 0;
        EACH_AWAKE(spans, count, x)
        lane_list_add(&lanes, x, (Speeds)lanes_at(row, PLANE_VY, x, 0) > all(VY_LIFTED));
        list_cells(&lanes, plane_row(world, PLANE_VX, y), flying);
        ballistic_move(world, motion, y, flying);
    }
    if (count && world->phases & phase_bit(TRAIT_LIGHT_GAS))
        IN_KERNEL(drift)(world, y, spans, count, 1);
}

void IN_KERNEL(move_down)(World *world, Strip strip, void *context) {
    StripMotion *motion = &((MotionState *)context)->strips[strip.index];
    motion->strip = strip;
    RowWork work;
    awake_init(&work.awake);
    survey_materials(world, &work);
    for (int y = 0; y < world->height; y++)
        if (sweep_row_falling(world, motion, y, &work))
            motion->rising[motion->rising_count++] = (int16_t)y;
}

void IN_KERNEL(move_up)(World *world, Strip strip, void *context) {
    StripMotion *motion = &((MotionState *)context)->strips[strip.index];
    slides_apply(world, motion);
    RowWork work;
    awake_init(&work.awake);
    for (int y = world->height; y-- > 0;) {
        const bool has_rising =
            motion->rising_count && motion->rising[motion->rising_count - 1] == y;
        motion->rising_count -= has_rising;
        if (has_rising || world->phases & phase_bit(TRAIT_LIGHT_GAS))
            sweep_row_rising(world, motion, y, has_rising, &work);
    }
}
