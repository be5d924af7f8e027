// Where a body of liquid meets something lighter: its surface, holes in its sides, pipes' mouths.
#include "core/level/level.h"

enum { WIDEST_MOUTH = 16 };

static inline void add_port(World *world, PressurePort port) {
    if (!LIST_ADD(world->levelling->ports, port)) world->out_of_memory = true;
}

static bool is_solid(const World *world, const uint8_t *cell) {
    return cell_phase(world, cell) == TRAIT_SOLID;
}

static void add_tops(World *world, unsigned word, int y, uint64_t tops) {
    Levelling *levelling = world->levelling;
    const uint8_t *cells = plane_row(world, PLANE_KIND, y) + word * WORD_BITS;
    for (; tops; tops &= tops - 1) {
        const int lane = __builtin_ctzll(tops);
        const uint8_t *cell = cells + lane, *above = cell + world->row_stride;
        if (*cell != levelling->kind) continue;
        const int amount = cell_amount(world, cell);
        const bool open = *above == KIND_AIR && y + 1 < world->height,
                   covered = *above && *above < *cell;
        levelling->covered |= covered;
        levelling->weighted |= covered && !cell_is_open(world, above);
        add_port(world, (PressurePort){
                            .type = PORT_SURFACE,
                            .x = (int16_t)(word * WORD_BITS + lane),
                            .y = (int16_t)y,
                            .dy = open ? 1 : 0,
                            .covered = covered,
                            .height = y * AMOUNT_FULL + amount,
                            .spare = (int16_t)amount,
                            .room = (int16_t)(open ? AMOUNT_FULL : AMOUNT_FULL - amount),
                        });
    }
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
    const int to = wrap_x(world, x + side);
    // What has only dribbled out is swept into the jet, or it would block the hole for good.
    const bool dribble = *opening == *cell && !cell_vx(world, opening) && !is_pool(world, to, y);
    if (!(cell_is_open(world, opening) || dribble) || *cell != world->levelling->kind ||
        cell_amount(world, cell) < AMOUNT_FULL)
        return;
    if (is_pool(world, to, y - 1) || !is_hole(world, cell, opening)) return;
    const bool covered = *opening != KIND_AIR && !dribble;
    world->levelling->covered |= covered;
    add_port(world, (PressurePort){
                        .type = PORT_HOLE,
                        .x = (int16_t)x,
                        .y = (int16_t)y,
                        .dx = (int8_t)side,
                        .covered = covered,
                        .height = y * AMOUNT_FULL + HOLE_HEAD,
                        .room = covered ? 0 : AMOUNT_FULL,
                    });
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
    add_port(world, (PressurePort){
                        .type = hangs ? PORT_MOUTH : PORT_SUNKEN_MOUTH,
                        .x = (int16_t)x,
                        .y = (int16_t)y,
                        .dy = -1,
                        .height = y * AMOUNT_FULL,
                        .room = clear ? AMOUNT_FULL : 0,
                    });
}

static void add_mouths(World *world, LiquidSpan at, const uint8_t *left, const uint8_t *right) {
    const bool pipe_ends =
        !is_solid(world, left - world->row_stride) || !is_solid(world, right - world->row_stride);
    for (int x = at.from; x < at.to; x++) add_mouth(world, x, at.y, pipe_ends);
}

static void add_end(World *world, LiquidSpan at, int side, const uint8_t *beyond) {
    if (cell_phase(world, beyond) > TRAIT_LIQUID) return;
    if (*beyond > world->levelling->kind)
        exchanges_plan_spread(world, at, -side);
    else
        add_side(world, side < 0 ? at.from : at.to - 1, at.y, side);
}

void ports_find(World *world) {
    Levelling *levelling = world->levelling;
    levelling->ports.count = 0;
    levelling->covered = levelling->weighted = false;
    for (int i = 0; i < levelling->body.count; i++) {
        const LiquidSpan at = levelling->body.items[i];
        const uint8_t *left = cell_at(world, at.from - 1, at.y),
                      *right = cell_at(world, at.to, at.y);
        add_end(world, at, -1, left);
        for (unsigned word = at.from / WORD_BITS; word * WORD_BITS < at.to; word++) {
            const uint64_t tops = bits_at(levelling, word, at.y)->top;
            if (tops) add_tops(world, word, at.y, tops & stretch_bits(at, word));
        }
        add_end(world, at, 1, right);
        if (at.to - at.from <= WIDEST_MOUTH && is_solid(world, left) && is_solid(world, right))
            add_mouths(world, at, left, right);
    }
}
