// Gas with a speed of its own. Most of it glides level, as under a ceiling, and in thick smoke most
// of that is blocked, and only slows or stops.
#include "core/kernel/row.h"

enum { MAX_STEPS = SPEED_MAX / SPEED_UNIT };

typedef struct {
    Row row;
    StripMotion *motion;
    Span span; // of the strip, inside the world
    int dither;
} GlideRow;

_Static_assert(MAX_STEPS == sizeof(uint32_t), "the way ahead is read as one word");

static inline bool is_gliding(Row row, int x, int side) {
    const uint8_t *cell = row.cells + x;
    const bool open = cell[PLANE_TRAITS * row.plane_stride]<
        TRAIT_LIQUID, level = (uint8_t)(cell[PLANE_VY * row.plane_stride] + 1) <= VY_LIFTED + 1,
        onward = (int8_t)cell[PLANE_VX * row.plane_stride] * side> 0;
    return open & level & onward;
}

// Moves a cell through as much air as its speed allows, with no branch. Returns how far.
static inline int glide_cell(const GlideRow *glide, int x, int side) {
    const Row row = glide->row;
    uint8_t *cell = row.cells + x;
    const int reach = (int8_t)cell[PLANE_VX * row.plane_stride] * side + glide->dither;
    uint32_t ahead;
    memcpy(&ahead, side > 0 ? cell + 1 : cell - MAX_STEPS, sizeof ahead);
    const int room =
        __builtin_ctzll((side > 0 ? ahead : __builtin_bswap32(ahead)) | 1ULL << 32) / 8;
    const int steps = min_int(room, (int)((unsigned)reach / SPEED_UNIT));
    cells_swap(row.world, cell, cell + steps * side);
    mark_run(row.marks + mark_offset(x + steps * side), row.row_marks, MARK_CHANGED);
    return steps;
}

// The cells that were blocked behind it follow. Into a gap of one cell, moving the last of a kind
// moves all of that kind.
static inline void glide_in_line(const GlideRow *glide, int x, int side) {
    const Row row = glide->row;
    const int end = side > 0 ? glide->span.from - 1 : glide->span.to;
    for (int steps = 2;;) {
        if (steps > 1) {
            steps = glide_cell(glide, x, side);
        } else {
            const int gap = x + side;
            while (x - side != end && row.cells[x - side] == row.cells[x] &&
                   is_gliding(row, x - side, side))
                x -= side;
            cells_swap(row.world, row.cells + x, row.cells + gap);
        }
        if (!steps || (x -= side) == end || !is_gliding(row, x, side)) return;
    }
}

// The leading cell goes first. One that may leave the strip or the world is traced as if it flew.
__attribute__((always_inline)) static inline void glide_toward(const GlideRow *glide,
                                                               LaneList *leaders, int side) {
    int16_t places[WIDEST_STRIP];
    const int count = list_places(leaders, places);
    const int last = side > 0 ? glide->span.to - 1 : glide->span.from;
    for (int i = 0; i < count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the first `count` are set
        const int x = places[side > 0 ? count - 1 - i : i];
        if ((last - x) * side >= MAX_STEPS)
            glide_in_line(glide, x, side);
        else
            ballistic_move_one(glide->row.world, glide->motion, x, glide->row.y);
    }
}

// What can move, of the gas that has speed.
typedef struct {
    LaneList leftward, rightward, down;
} GasMoves;

// A glider stops against anything but another that goes its way. Returns the sideways speeds.
static inline Speeds glide_vector(Vector here, int x, Mask gliding, Speeds too_slow, Speeds slowing,
                                  GasMoves *moves) {
    const Speeds vx = (Speeds)get(here, PLANE_VX);
    const Mask left = vx < 0;
    const Mask air_ahead = choose(left, (Mask)get_beside(here, PLANE_KIND, -1),
                                  (Mask)get_beside(here, PLANE_KIND, 1)) == KIND_AIR;
    const Mask follows = choose(left, (Speeds)get_beside(here, PLANE_VX, -1) < 0,
                                (Speeds)get_beside(here, PLANE_VX, 1) > 0);
    const Speeds slowed = vx + ((slowing ^ left) - left);
    const Mask steps = max_speeds(slowed, -slowed) > too_slow;
    const uint64_t leaders = lane_bits(gliding & air_ahead & steps);
    lane_list_add_bits(&moves->leftward, x, leaders & lane_bits(left));
    lane_list_add_bits(&moves->rightward, x, leaders & ~lane_bits(left));
    return choose(gliding, slowed & (air_ahead | follows | ~steps), vx);
}

// Returns whether any gas is on its way up.
static inline bool find_moves(const GlideRow *glide, const LaneList *moving, GasMoves *moves) {
    const Row row = glide->row;
    const Speeds too_slow = all(SPEED_UNIT - 1 - glide->dither);
    const Speeds slowing = all(-glide_slowing(row.world));
    // A vector is stored only once the next has read its last lane.
    uint8_t unused[LANES], *last = unused;
    Speeds speeds = {0};
    Mask rising = {0};
    for (int i = 0; i < moving->count; i++) {
        const int x = moving->of[i].x;
        const Vector here = vector_at(row, x, 0);
        const Mask gas = is_open(get(here, PLANE_TRAITS));
        const Speeds old_vy = (Speeds)get(here, PLANE_VY), vy = old_vy + (gas & (old_vy > 0));
        const Mask up = gas & (vy > all(VY_LIFTED)), down = gas & (vy < all(VY_SINKING));
        const Mask gliding = gas & ~(up | down | (get(here, PLANE_VX) == 0));
        const Speeds next = glide_vector(here, x, gliding, too_slow, slowing, moves);
        store(last, (Bytes)speeds);
        last = here.cells + PLANE_VX * here.plane_stride;
        speeds = next;
        put(here, PLANE_VY, (Bytes)vy);
        rising |= up;
        mark_changed(row, x, 0, moving->of[i].lanes);
        lane_list_add(&moves->down, x, down);
    }
    store(last, (Bytes)speeds);
    return any(rising);
}

__attribute__((flatten)) bool IN_KERNEL(glide)(World *world, StripMotion *motion, int y,
                                               const Span *spans, int count, CellList *falling) {
    const Row row = row_of(world, y);
    LaneList moving;
    moving.count = falling->count = 0;
    EACH_AWAKE(spans, count, x) {
        const Vector here = vector_at(row, x, 0);
        const Mask settled = (get(here, PLANE_VX) == 0) & is_still_or_drifting(here);
        lane_list_add(&moving, x, is_open(get(here, PLANE_TRAITS)) & ~settled);
    }
    if (!moving.count) return false;
    const Span strip = motion->strip.span;
    const GlideRow glide = {
        row, motion, {strip.from, min_int(strip.to, world->width)}, dither_x(world)};
    GasMoves moves;
    moves.leftward.count = moves.rightward.count = moves.down.count = 0;
    const bool rising = find_moves(&glide, &moving, &moves);
    const bool left_first = first_side(world, y) < 0;
    if (left_first) glide_toward(&glide, &moves.leftward, -1);
    glide_toward(&glide, &moves.rightward, 1);
    if (!left_first) glide_toward(&glide, &moves.leftward, -1);
    list_cells(&moves.down, plane_row(world, PLANE_VX, y), falling);
    return rising;
}
