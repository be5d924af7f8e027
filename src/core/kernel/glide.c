// Gas with a speed of its own. Most of it glides level, as under a ceiling, and in thick smoke most
// of that is blocked, and only slows or stops.
#include "core/kernel/row.h"

// The speeds after this tick, for cells with no air ahead. One that follows another keeps going.
static inline Speeds blocked_speeds(Vector here, Speeds vx, Speeds too_slow, Speeds slowing) {
    const Mask leftward = vx < 0;
    const Mask follows = choose(leftward, (Speeds)get_beside(here, PLANE_VX, -1) < 0,
                                (Speeds)get_beside(here, PLANE_VX, 1) > 0);
    const Mask steps = max_speeds(vx, -vx) > too_slow;
    return (vx + ((slowing ^ leftward) - leftward)) & (follows | ~steps);
}

bool IN_KERNEL(glide)(World *world, int y, const Span *spans, int count, CellList *flying) {
    const Row row = row_of(world, y);
    LaneList moving;
    moving.count = 0;
    EACH_AWAKE(spans, count, x) {
        const Vector here = vector_at(row, x, 0);
        const Mask settled = (get(here, PLANE_VX) == 0) & is_still_or_drifting(here);
        lane_list_add(&moving, x, is_open(get(here, PLANE_TRAITS)) & ~settled);
    }
    const Speeds too_slow = all(SPEED_UNIT - 1 - dither_x(world));
    const Speeds slowing = all(-glide_slowing(world));
    // A vector is stored only once the next has read its last lane.
    uint8_t unused[LANES], *last = unused;
    Speeds speeds = {0};
    Mask rising = {0};
    LaneList free;
    free.count = 0;
    for (int i = 0; i < moving.count; i++) {
        const int x = moving.of[i].x;
        const Vector here = vector_at(row, x, 0);
        const Mask gas = is_open(get(here, PLANE_TRAITS));
        const Speeds vx = (Speeds)get(here, PLANE_VX), old_vy = (Speeds)get(here, PLANE_VY);
        const Speeds vy = old_vy + (gas & (old_vy > 0));
        const Mask up = gas & (vy > all(VY_LIFTED)), down = gas & (vy < all(VY_SINKING));
        const Mask gliding = gas & ~(up | down | (vx == 0));
        const Mask air_ahead = choose(vx < 0, (Mask)get_beside(here, PLANE_KIND, -1),
                                      (Mask)get_beside(here, PLANE_KIND, 1)) == KIND_AIR;
        const Speeds next =
            choose(gliding & ~air_ahead, blocked_speeds(here, vx, too_slow, slowing), vx);
        store(last, (Bytes)speeds);
        last = here.cells + PLANE_VX * here.plane_stride;
        speeds = next;
        put(here, PLANE_VY, (Bytes)vy);
        rising |= up;
        mark_changed(row, x, 0, moving.of[i].lanes);
        lane_list_add(&free, x, down | (gliding & air_ahead));
    }
    store(last, (Bytes)speeds);
    list_cells(&free, plane_row(world, PLANE_VX, y), flying);
    return any(rising);
}

// A run of cells, and so many on each side, fill a word.
enum { MARGIN = (WIDEST_VECTOR - RUN) / 2 };

static inline uint64_t air_around(Row row, int x, int dy) {
    uint64_t air = 0;
    EACH_VECTOR(lane) {
        air |= lane_bits(lanes_at(row, PLANE_KIND, x - MARGIN + lane, dy) == KIND_AIR) << lane;
    }
    return air;
}

static inline uint64_t from_side(uint64_t bits, int side, int cells) {
    return side > 0 ? bits >> cells : bits << cells;
}

// The cells with nothing but air from them to an opening, up to 12 cells to one side. That is the
// slope at which a heap of gas rests.
static inline uint64_t sees_opening(uint64_t air, uint64_t openings, int side) {
    const uint64_t air_2 = air & from_side(air, side, 1), air_4 = air_2 & from_side(air_2, side, 2);
    const uint64_t in_2 = openings | (air & from_side(openings, side, 1));
    const uint64_t in_4 = in_2 | (air_2 & from_side(in_2, side, 2));
    const uint64_t in_8 = in_4 | (air_4 & from_side(in_4, side, 4));
    return from_side(in_4 | (air_4 & from_side(in_8, side, 4)), side, 1) >> MARGIN;
}

// Takes the stopped cells of the run from x on.
static inline void start_run(Row row, int x, uint32_t stopped, int dy, uint32_t key) {
    const World *world = row.world;
    uint64_t air = air_around(row, x, 0);
    if (world->edges == EDGES_WRAP) // its halo is no way out
        air &= UINT64_MAX << max_int(MARGIN - x, 0) &
               UINT64_MAX >> max_int(x + RUN + MARGIN - world->width, 0);
    const uint64_t openings = air & air_around(row, x, dy);
    const uint64_t left = sees_opening(air, openings, -1), right = sees_opening(air, openings, 1);
    const uint64_t rightward = right & (~left | scramble(key + (uint32_t)x / RUN) >> x % RUN);
    uint8_t *vx = row.cells + PLANE_VX * row.plane_stride + x;
    for (uint64_t cells = stopped & (left | right); cells; cells &= cells - 1) {
        const int cell = __builtin_ctzll(cells);
        vx[cell] = (uint8_t)(rightward >> cell & 1 ? SPEED_UNIT : -SPEED_UNIT);
        mark_run(row.marks + (unsigned)x / RUN, row.row_marks, MARK_CHANGED);
    }
}

void IN_KERNEL(start_gliding)(World *world, int y, const Span *spans, int count, int dy,
                              uint32_t key) {
    const Row row = row_of(world, y);
    LaneList stopped;
    stopped.count = 0;
    EACH_AWAKE(spans, count, x) {
        const Vector here = vector_at(row, x, 0);
        const Bytes beside =
            min_lanes(get_beside(here, PLANE_KIND, -1), get_beside(here, PLANE_KIND, 1));
        lane_list_add(&stopped, x,
                      in_phase(get(here, PLANE_TRAITS), phase_drifting(dy)) &
                          ((get(here, PLANE_VX) | get(here, PLANE_VY) | beside) == 0));
    }
    for (int i = 0; i < stopped.count; i++)
        for (int first = 0; first < LANES; first += RUN) {
            const uint32_t cells = (uint32_t)(stopped.of[i].lanes >> first);
            if (cells) start_run(row, stopped.of[i].x + first, cells, dy, key);
        }
}
