// Where a body of liquid meets something lighter: its surface, holes in its sides, pipes' mouths.
#include "core/level/level.h"

enum { WIDEST_MOUTH = 16 };

static void add_port(World *world, Port port) {
    world->out_of_memory |= !LIST_ADD(world->levelling->ports, port);
}

static void add_sink(World *world, Gate gate) {
    world->out_of_memory |= !LIST_ADD(world->levelling->sinks, gate);
}

static bool is_solid(const World *world, const uint8_t *cell) {
    return cell_phase(world, cell) == TRAIT_SOLID;
}

// What lies between a top cell and the open: still liquid, or a single floating grain.
typedef struct {
    int cells;
    int weight, full_weight; // as amounts of the liquid beneath; the second as if no cell had a gap
    bool liftable;
} Cover;

static Cover cover_of(const World *world, int x, int y) {
    const Material *materials = world->materials.of;
    const uint8_t *top = cell_at(world, x, y), *cell = top + world->row_stride;
    const bool grain = cell_phase(world, cell) == TRAIT_POWDER;
    int64_t mass = 0, full_mass = 0;
    int cells = 0;
    for (; grain ? !cells : is_pool(world, x, y + 1 + cells); cells++, cell += world->row_stride) {
        const bool last = cell_is_open(world, cell + world->row_stride);
        mass += cell_amount(world, cell) * materials[*cell].density;
        full_mass += (last ? cell_amount(world, cell) : AMOUNT_FULL) * materials[*cell].density;
    }
    const int density = max_int(materials[*top].density, 1);
    return (Cover){cells, (int)(mass / density), (int)(full_mass / density),
                   cell_is_open(world, cell) && y + 1 + cells < world->height};
}

// A part-full cell under a cover can be measured two ways. Sources take the lower measure and
// sinks the higher, so that no exchange is undone by another.
static void add_top(World *world, int x, int y) {
    Levelling *levelling = world->levelling;
    const uint8_t *cell = cell_at(world, x, y), *above = cell + world->row_stride;
    const uint8_t *below = cell - world->row_stride;
    if (*cell != levelling->kind) return;
    const int amount = cell_amount(world, cell), height = y * AMOUNT_FULL + amount;
    const bool open = *above == KIND_AIR && y + 1 < world->height, full = amount == AMOUNT_FULL;
    const Cover cover = open ? (Cover){.liftable = true} : cover_of(world, x, y);
    const int room = open ? AMOUNT_FULL : AMOUNT_FULL - amount;
    add_port(world, (Port){PORT_SURFACE, (int16_t)x, (int16_t)y, 0, open, (int16_t)amount,
                           (int16_t)room, height, 0});
    if (!cover.liftable) return;
    levelling->covered |= !open;
    const int resistance = cover.cells ? (y + 1) * AMOUNT_FULL + cover.full_weight : height;
    add_sink(world, (Gate){(int16_t)x, (int16_t)(y + full), 0, resistance});
    if (!full && (*below != *cell || cell_amount(world, below) < AMOUNT_FULL)) return;
    const Gate source = {(int16_t)x, (int16_t)(y - !full), 0, height + cover.weight};
    world->out_of_memory |= !LIST_ADD(levelling->sources, source);
}

// A free face of liquid collapses by itself. Pressure shows where something solid is near.
static bool is_hole(const World *world, const uint8_t *cell, const uint8_t *opening) {
    const ptrdiff_t up = world->row_stride;
    return cell_phase(world, opening - up) >= TRAIT_POWDER || is_solid(world, opening + up) ||
           is_solid(world, opening - 2 * up) || is_solid(world, opening + 2 * up) ||
           is_solid(world, cell - up);
}

static void add_side(World *world, int x, int y, int side) {
    const uint8_t *cell = cell_at(world, x, y), *opening = cell_at(world, x + side, y);
    const int to = wrap_x(world, x + side), height = y * AMOUNT_FULL;
    // What has only dribbled out is swept into the jet, or it would block the hole for good.
    const bool dribble = *opening == *cell && !cell_vx(world, opening) && !is_pool(world, to, y);
    if (!(cell_is_open(world, opening) || dribble) || *cell != world->levelling->kind ||
        cell_amount(world, cell) < AMOUNT_FULL)
        return;
    if (is_pool(world, to, y - 1) || !is_hole(world, cell, opening)) return;
    // Shallower than a cell and a half, flow between neighbours does as well.
    if (*opening == KIND_AIR || dribble)
        add_port(world, (Port){PORT_HOLE, (int16_t)x, (int16_t)y, (int8_t)side, 0, 0, AMOUNT_FULL,
                               height + 3 * AMOUNT_FULL / 2, 0});
    else
        world->levelling->covered = true;
    if (!dribble && is_inside(world, to, y))
        add_sink(world, (Gate){(int16_t)to, (int16_t)y, (int8_t)side, height});
}

// Liquid that hangs in a pipe with no air above it can leave only by drawing more after it.
static void add_mouth(World *world, int x, int y, bool pipe_ends) {
    const uint8_t *cell = cell_at(world, x, y), *below = cell - world->row_stride;
    const bool clear = *below == KIND_AIR,
               hangs = clear || (!cell_is_open(world, below) && !cell_is_settled(world, below));
    if (*cell != world->levelling->kind || !(hangs || (pipe_ends && *below == *cell))) return;
    int top = y;
    while (is_pool(world, x, top)) top++;
    if (!is_solid(world, cell_at(world, x, top))) return;
    add_port(world, (Port){hangs ? PORT_MOUTH : PORT_SUNKEN_MOUTH, (int16_t)x, (int16_t)y, 0, -1, 0,
                           clear ? AMOUNT_FULL : 0, y * AMOUNT_FULL, 0});
}

static void add_mouths(World *world, Stretch at, const uint8_t *left, const uint8_t *right) {
    const bool pipe_ends =
        !is_solid(world, left - world->row_stride) || !is_solid(world, right - world->row_stride);
    for (int x = at.from; x < at.to; x++) add_mouth(world, x, at.y, pipe_ends);
}

static void add_end(World *world, Stretch at, int side, const uint8_t *beyond) {
    if (cell_phase(world, beyond) > TRAIT_LIQUID) return;
    if (*beyond > world->levelling->kind)
        exchanges_plan_spread(world, at, -side);
    else
        add_side(world, side < 0 ? at.from : at.to - 1, at.y, side);
}

void ports_find(World *world) {
    Levelling *levelling = world->levelling;
    levelling->ports.count = levelling->sources.count = levelling->sinks.count = 0;
    levelling->covered = false;
    for (int i = 0; i < levelling->body.count; i++) {
        const Stretch at = levelling->body.items[i];
        const uint8_t *left = cell_at(world, at.from - 1, at.y),
                      *right = cell_at(world, at.to, at.y);
        add_end(world, at, -1, left);
        for (unsigned word = at.from / WORD_BITS; word * WORD_BITS < at.to; word++)
            for (uint64_t tops = bits_at(levelling, word, at.y)[BITS_TOP] & stretch_bits(at, word);
                 tops; tops &= tops - 1)
                add_top(world, (int)word * WORD_BITS + __builtin_ctzll(tops), at.y);
        add_end(world, at, 1, right);
        if (at.to - at.from <= WIDEST_MOUTH && is_solid(world, left) && is_solid(world, right))
            add_mouths(world, at, left, right);
    }
}
