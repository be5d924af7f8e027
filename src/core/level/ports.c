// Where a body of liquid meets something lighter: its surface, holes in its sides, pipes' mouths.
// Each cell of air is a port of one body at most, and of that body once.
#include "core/level/level.h"

enum { WIDEST_MOUTH = 16 };

static void add_port(World *world, Port port) {
    world->out_of_memory |= !LIST_ADD(world->levelling->ports, port);
}

static void add_gate(World *world, Gate gate) {
    world->out_of_memory |= !LIST_ADD(world->levelling->gates, gate);
}

static bool is_solid(const World *world, const uint8_t *cell) {
    return cell_phase(world, cell) == TRAIT_SOLID;
}

// The pool bit stands for the start of the tick, before another body drained that cell.
static bool is_wet(const World *world, int x, int y) {
    return cell_phase(world, cell_at(world, x, y)) == TRAIT_LIQUID || is_pool(world, x, y);
}

// What lies between a top cell and the open: still liquid, or a single floating grain.
typedef struct {
    int cells, weight; // the weight as an amount of the liquid beneath
    bool liftable;
} Cover;

static Cover cover_of(const World *world, int x, int y) {
    const Material *materials = world->materials.of;
    const uint8_t *top = cell_at(world, x, y), *cell = top + world->row_stride;
    int64_t mass = 0;
    int cells = 0;
    for (; is_pool(world, x, y + 1 + cells) || (!cells && cell_phase(world, cell) == TRAIT_POWDER);
         cell += world->row_stride) {
        mass += cell_amount(world, cell) * materials[*cell].density;
        cells++;
        if (cell_phase(world, cell) == TRAIT_POWDER) {
            cell += world->row_stride;
            break;
        }
    }
    const int weight = cells ? (int)(mass / max_int(materials[*top].density, 1)) : 0;
    return (Cover){cells, weight, cell_is_open(world, cell) && y + 1 + cells < world->height};
}

static void add_top(World *world, int x, int y) {
    const uint8_t *cell = cell_at(world, x, y), *above = cell + world->row_stride;
    const uint8_t *below = cell - world->row_stride;
    if (*cell != world->levelling->kind) return;
    const int amount = cell_amount(world, cell), height = y * AMOUNT_FULL + amount;
    const bool open = *above == KIND_AIR && y + 1 < world->height;
    const Cover cover = open ? (Cover){.liftable = true} : cover_of(world, x, y);
    // Under a depth of other liquid a fraction of a cell would only open a gap.
    if (cell_phase(world, above) != TRAIT_LIQUID || (cover.liftable && cover.cells == 1)) {
        const int room = open ? AMOUNT_FULL : AMOUNT_FULL - amount;
        add_port(world, (Port){PORT_SURFACE, (int16_t)x, (int16_t)y, 0, open, (int16_t)amount,
                               (int16_t)room, height, 0});
    }
    if (!cover.liftable) return;
    const bool full = amount == AMOUNT_FULL;
    const bool gives = full || (*below == *cell && cell_amount(world, below) == AMOUNT_FULL);
    add_gate(world, (Gate){(int16_t)x, (int16_t)(y + full), 0, gives, height + cover.weight});
    world->levelling->covered |= !open;
}

// A free face of liquid collapses by itself. Pressure shows where something solid is near.
static bool is_hole(const World *world, const uint8_t *cell, const uint8_t *opening) {
    const ptrdiff_t up = world->row_stride;
    bool hole = !cell_is_open(world, opening - up);
    for (int dy = -REACH; dy <= REACH; dy++)
        hole |= is_solid(world, cell + dy * up) || is_solid(world, opening + dy * up);
    return hole;
}

static void add_side(World *world, int x, int y, int side) {
    const uint8_t *cell = cell_at(world, x, y), *opening = cell_at(world, x + side, y);
    if (!cell_is_open(world, opening) || *cell != world->levelling->kind ||
        cell_amount(world, cell) < AMOUNT_FULL)
        return;
    const int to = wrap_x(world, x + side);
    if (!is_inside(world, to, y) || is_pool(world, to, y) || is_wet(world, to, y - 1) ||
        is_pool(world, to + side, y) || !is_hole(world, cell, opening))
        return;
    // Shallower than a cell and a half, flow between neighbours does as well.
    const int height = y * AMOUNT_FULL + 3 * AMOUNT_FULL / 2;
    if (*opening == KIND_AIR)
        add_port(world, (Port){PORT_HOLE, (int16_t)x, (int16_t)y, (int8_t)side, 0, 0, AMOUNT_FULL,
                               height, 0});
    else
        world->levelling->covered = true;
    add_gate(world, (Gate){(int16_t)to, (int16_t)y, (int8_t)side, false, y * AMOUNT_FULL});
}

// Liquid that hangs in a pipe with no air above it can leave only by drawing more after it.
static void add_mouth(World *world, int x, int y, bool pipe_ends) {
    const uint8_t *cell = cell_at(world, x, y), *below = cell - world->row_stride;
    const bool clear = *below == KIND_AIR, hangs = clear || cell_vy(world, below) < VY_SINKING;
    if (*cell != world->levelling->kind || !(hangs || (pipe_ends && *below == *cell))) return;
    int top = y;
    while (is_pool(world, x, top)) top++;
    if (!is_solid(world, cell_at(world, x, top))) return;
    const bool claimed = is_pool(world, x, y - 1) || is_pool(world, x, y - 2) ||
                         is_pool(world, x - 1, y - 1) || is_pool(world, x + 1, y - 1);
    add_port(world, (Port){hangs ? PORT_MOUTH : PORT_SUNKEN_MOUTH, (int16_t)x, (int16_t)y, 0, -1, 0,
                           clear && !claimed ? AMOUNT_FULL : 0, y * AMOUNT_FULL, 0});
}

static void add_mouths(World *world, Stretch at) {
    const uint8_t *left = cell_at(world, at.from - 1, at.y), *right = cell_at(world, at.to, at.y);
    if (at.to - at.from > WIDEST_MOUTH || !is_solid(world, left) || !is_solid(world, right)) return;
    const bool pipe_ends =
        !is_solid(world, left - world->row_stride) || !is_solid(world, right - world->row_stride);
    for (int x = at.from; x < at.to; x++) add_mouth(world, x, at.y, pipe_ends);
}

void ports_find(World *world) {
    Levelling *levelling = world->levelling;
    levelling->ports.count = levelling->gates.count = 0;
    levelling->covered = false;
    for (int i = 0; i < levelling->body.count; i++) {
        const Stretch at = levelling->body.items[i];
        add_side(world, at.from, at.y, -1);
        for (int x = at.from; (x = bits_next(levelling, BITS_TOP, at.y, x, at.to)) < at.to; x++)
            add_top(world, x, at.y);
        add_side(world, at.to - 1, at.y, 1);
        add_mouths(world, at);
    }
}
