// Gas that has stopped sets off again toward an opening, so that a heap of it spreads out.
#include "core/kernel/row.h"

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
        mark_run(row.marks + mark_offset(x), row.row_marks, MARK_CHANGED);
    }
}

// Air where there is air to one side, and it leads on.
static inline Bytes way_along(Vector here, Vector ahead, int side) {
    return get_beside(here, PLANE_KIND, side) |
           min_lanes(get_beside(ahead, PLANE_KIND, side), get_beside(here, PLANE_KIND, 2 * side));
}

void IN_KERNEL(start_gliding)(World *world, int y, const Span *spans, int count, int dy,
                              uint32_t key) {
    const Row row = row_of(world, y);
    LaneList stopped;
    stopped.count = 0;
    EACH_AWAKE(spans, count, x) {
        const Vector here = vector_at(row, x, 0), ahead = vector_at(row, x, dy);
        const Bytes beside = min_lanes(way_along(here, ahead, -1), way_along(here, ahead, 1));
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
