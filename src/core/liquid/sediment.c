// Grains in moving liquid. A fast flow lifts them off its bed and carries them while they sink, so
// they hop downstream, and gather wherever it slows.
#include "core/liquid/flow.h"

enum {
    DRIFTING_SPEED = FLOW_UNIT / 32, // moves what floats
    CARRYING_SPEED = FLOW_UNIT / 8,  // moves what sinks
    LEAST_DEPTH = AMOUNT_FULL / 4,   // a film moves nothing
    HIGHEST_HOP = 4,
    MOST_CARRIED = 16, // in a column: past that it is thick mud, in which no drift could be seen
    GRIP =
        2000, // the square of the speed, in 256ths, that lifts a grain twice as dense as the liquid
};

// Whole cells that a speed covers in this tick, with its sign.
static int cells_at(int speed, uint32_t random) {
    return sign_of(speed) * (int)(((uint32_t)abs(speed) + random % FLOW_UNIT) / FLOW_UNIT);
}

static void plan(NetworkPart *part, int x, int y, int dx, int dy) {
    const GrainMove move = {(int16_t)x, (int16_t)y, (int8_t)dx, (int8_t)dy};
    if (dx && !LIST_ADD(part->grain_moves, move)) part->world->out_of_memory = true;
}

// Shields's rule: the drag on a grain, which goes by the square of the speed, must outdo its weight
// under the liquid. In 65536ths a tick.
static int chance_to_lift(const World *world, const Column *column, const uint8_t *grain,
                          int speed) {
    const int liquid = max_int(world->materials.of[column->kind].density, 1);
    const int weight = max_int(world->materials.of[*grain].density - liquid, liquid / 8);
    const int64_t slow = speed / (FLOW_UNIT / 256);
    const int64_t grip = (int64_t)GRIP * weight * (1 + cell_friction(world, grain)) / liquid;
    return (int)clamp_int64((slow * slow - grip), 0, SHARE_ONE / 3);
}

static void erode(NetworkPart *part, const Column *column, int speed, uint32_t random) {
    const World *world = part->world;
    const uint8_t *bed = cell_at(world, column->x, column->bottom - 1);
    if (cell_phase(world, bed) != TRAIT_POWDER || column->volume < LEAST_DEPTH) return;
    if ((int)(random >> 16) >= chance_to_lift(world, column, bed, speed)) return;
    const int hop =
        1 + (int)(random % (uint32_t)min_int(column->top - column->bottom, HIGHEST_HOP));
    const int cells = cells_at(speed, scramble(random));
    plan(part, column->x, column->bottom - 1, cells ? cells : sign_of(speed), hop);
}

static void carry_sinking(NetworkPart *part, const Column *column, int speed, uint32_t random) {
    const World *world = part->world;
    const uint8_t *cell = cell_at(world, column->x, column->bottom);
    for (int y = column->bottom, grains = 0; y < column->top && grains < MOST_CARRIED;
         y++, cell += world->row_stride) {
        if (cell_phase(world, cell) != TRAIT_POWDER) continue;
        plan(part, column->x, y, cells_at(speed, scramble(random + (uint32_t)y)), 0);
        grains++;
    }
}

// All that float round their speed alike, so a raft of them keeps together.
static void carry_floating(NetworkPart *part, const Column *column, int speed) {
    const World *world = part->world;
    for (int y = column->top; cell_phase(world, cell_at(world, column->x, y)) == TRAIT_POWDER; y++)
        plan(part, column->x, y,
             cells_at(speed, (uint32_t)dither_x(world) * (FLOW_UNIT / SPEED_UNIT)), 0);
}

void sediment_plan(const Pool *pool) {
    World *world = pool->world;
    if (!(world->phases & phase_bit(TRAIT_POWDER))) return;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        const int speed = column->top > column->bottom ? column->speed * (FLOW_UNIT / 256) : 0;
        if (abs(speed) < DRIFTING_SPEED) continue;
        carry_floating(pool->part, column, speed);
        if (abs(speed) < CARRYING_SPEED) continue;
        const uint32_t random = world_random(world, column->x, column->bottom, SALT_SEDIMENT);
        erode(pool->part, column, speed, random);
        if (column->stack->muddy) carry_sinking(pool->part, column, speed, random);
    }
}

static bool gives_way(const World *world, int x, int y, bool to_air) {
    const uint8_t *cell = cell_at(world, x, y);
    return is_inside(world, wrap_x(world, x), y) &&
           (cell_is_pooled(world, cell) || (to_air && cell_is_open(world, cell)));
}

// Up first and then along, a cell at a time, so that no wall is crossed. Only at the surface does
// it trade places with air.
static void move_grain(World *world, GrainMove move) {
    if (cell_phase(world, cell_at(world, move.x, move.y)) != TRAIT_POWDER) return;
    const int step = sign_of(move.dx);
    int x = move.x, y = move.y;
    while (y < move.y + move.dy && gives_way(world, x, y + 1, false)) y++;
    const bool at_surface = cell_phase(world, cell_at(world, x, y + 1)) != TRAIT_LIQUID;
    while (x != move.x + move.dx && gives_way(world, x + step, y, at_surface)) x += step;
    if (y > move.y) {
        world_swap(world, move.x, move.y, move.x, y);
        cell_set_byte(world, cell_at(world, move.x, y), PLANE_VY, VY_SINKING);
    }
    if (x != move.x) world_swap(world, move.x, y, x, y);
}

// The leading grain goes first, so that a raft of them drifts as one.
void sediment_apply(NetworkPart *part) {
    World *world = part->world;
    const GrainMove *moves = part->grain_moves.items;
    const int count = part->grain_moves.count;
    const int first = world_random(world, 0, 0, SALT_DIRECTION) & 1 ? 1 : -1;
    for (int turn = 0, side = first; turn < 2; turn++, side = -side)
        for (int i = 0; i < count; i++) {
            const GrainMove move = moves[side < 0 ? i : count - 1 - i];
            if (move.dx * side > 0) move_grain(world, move);
        }
    part->grain_moves.count = 0;
}
