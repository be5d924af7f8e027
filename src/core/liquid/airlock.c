#include "core/liquid/airlock.h"

#include "core/pores.h"
#include "core/workers.h"

enum { SALT_BUBBLE = 0xb0b, LONGEST_ROOF = 24, GUSHING_SPEED = FLOW_UNIT / 16 };

// The head that a hole holds against. In the open, a puddle just under it must not undo it.
static int tension_at(const Column *beyond) {
    return beyond->stack->pressure > 0 ? AMOUNT_FULL / 4 : 2 * AMOUNT_FULL;
}

int pool_lowest_open_head(const Pool *pool) {
    int lowest = INT32_MAX;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (!column_is_full(column) && !column->stack->pressure)
            lowest = min_int(lowest, column->head);
    }
    return lowest;
}

// The head that the gas over a column has at a height.
static int gas_head(const Column *column, int height) {
    return height + column->head - column_surface(column);
}

// Not the edge of the world, so that all this needs a solid, and a world without any can skip it.
static bool is_wall_at(const World *world, int x, int y) {
    return is_inside(world, wrap_x(world, x), y) &&
           cell_phase(world, cell_at(world, x, y)) == TRAIT_SOLID;
}

bool hole_holds(const Pool *pool, const Column *column, const FlowFace *face,
                const Column *beyond) {
    return face->lintel - face->sill <= AMOUNT_FULL && column->top * AMOUNT_FULL > face->lintel &&
           is_wall_at(pool->world, beyond->x, face->lintel / AMOUNT_FULL) &&
           pool->open_head >= gas_head(beyond, face->sill) - tension_at(beyond);
}

// Could a bubble at a cell get higher, by going along the roof over it?
static bool has_way_up(const World *world, int x, int y, int step) {
    for (int far = 0; far < LONGEST_ROOF; far++, x += step) {
        if (!cell_is_pooled(world, cell_at(world, x, y))) return false;
        if (cell_phase(world, cell_at(world, x, y + 1)) < TRAIT_POWDER) return true;
    }
    return false;
}

// Gas goes in under the top of an opening, if the trade lets it rise or the liquid fall.
static void let_bubble_in(const Pool *pool, const FlowFace *face, Flank side, bool gushes) {
    World *world = pool->world;
    const Column *column = face->ends[side], *beyond = face->ends[!side];
    if (column->stack->pressure == beyond->stack->pressure || !column->volume) return;
    const int y = min_int(face->lintel / AMOUNT_FULL, column->top) - 1;
    if (y < beyond->top) return;
    // A running siphon's stream may shut in a little air, which must not get into the pipe.
    if (gushes && column_is_full(column) && !column->vented) return;
    const int head =
        column_is_full(column) ? min_int(pool->open_head, pool->mean_head) : column->head;
    if (head > gas_head(beyond, (y + 2) * AMOUNT_FULL) ||
        !(is_wall_at(world, beyond->x, y + 1) || is_wall_at(world, column->x, y + 1)) ||
        hole_holds(pool, column, face, beyond) ||
        !cell_is_open(world, cell_at(world, beyond->x, y)) ||
        !cell_is_pooled(world, cell_at(world, column->x, y)))
        return;
    const bool forced = head < gas_head(beyond, face->sill) - tension_at(beyond);
    if (!forced && !cell_is_open(world, cell_at(world, beyond->x, y - 1)) &&
        !has_way_up(world, column->x, y, side_step(side)))
        return;
    marks_add(&world->marks, column->x, y, WAKE_MOTION);
    pool->part->moved = true;
    if (world_random(world, column->x, y, SALT_BUBBLE) & 1)
        world_swap(world, column->x, y, beyond->x, y);
}

static bool is_pinched(const World *world, int x, int y) {
    return cell_phase(world, cell_at(world, x - 1, y)) == TRAIT_SOLID &&
           cell_phase(world, cell_at(world, x + 1, y)) == TRAIT_SOLID &&
           (is_wall_at(world, x - 1, y) || is_wall_at(world, x + 1, y));
}

static void list_plug(World *world, const void *at) {
    world->out_of_memory |= !LIST_ADD(world->liquid->plugs, *(const Point *)at);
}

// Liquid that suction holds up, or that has no air over it, stays in a hole in its floor.
static void plug_mouth(const Pool *pool, const FlowFace *face, int highest) {
    World *world = pool->world;
    const Column *column = face->ends[0], *below = face->ends[1];
    const int x = column->x, y = face->bottom;
    const Point at = {x, y};
    const bool is_held = column->stack->pressure < 0 || !column_can_give(column);
    if (is_held && below->outlet && !seeps_at(world, x, y) &&
        highest <= below->head + AMOUNT_FULL &&
        pool->open_head >= below->head - tension_at(below) &&
        (is_pinched(world, x, y) || is_pinched(world, x, y - 1)) &&
        cell_is_pooled(world, cell_at(world, x, y)))
        CHANGE_SHARED(world, list_plug, at);
}

void pool_meet_gas(const Pool *pool) {
    int highest = INT32_MIN;
    bool is_pressed = false;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (column_can_give(column)) highest = max_int(highest, column->head);
        is_pressed |= column->stack->pressure != 0;
    }
    if (!is_pressed && !pool->has_mouth) return;
    const bool gushes = pool_mouth_speed(pool) > GUSHING_SPEED;
    EACH_POOL_FACE(pool, face) {
        if (face->down) {
            plug_mouth(pool, face, highest);
        } else if (is_pressed && !pool->world->liquid->stalled) {
            let_bubble_in(pool, face, pool->lead, gushes);
            let_bubble_in(pool, face, !pool->lead, gushes);
        }
    }
}

// Such a liquid would trade places with a plug, which would then stay solid.
static bool is_under_heavier_liquid(const World *world, Point at) {
    for (int x = at.x - 1; x <= at.x + 1; x++) {
        const uint8_t *above = cell_at(world, x, at.y + 1);
        if (cell_phase(world, above) == TRAIT_LIQUID && *above > kind_at(world, at.x, at.y))
            return true;
    }
    return false;
}

void plugs_set(World *world, bool solid) {
    for (int i = 0; world->liquid && i < world->liquid->plugs.count; i++) {
        const Point at = world->liquid->plugs.items[i];
        uint8_t *cell = cell_at(world, at.x, at.y);
        if (cell_is_open(world, cell) || (solid && is_under_heavier_liquid(world, at))) continue;
        // As a solid it would keep its speed, and so stay awake.
        if (solid && (cell_vx(world, cell) || cell_vy(world, cell))) {
            cell_set_byte(world, cell, PLANE_VX, 0);
            cell_set_byte(world, cell, PLANE_VY, 0);
            cell_changed(world, at.x, at.y);
        }
        const int shade = cell_byte(world, cell, PLANE_TRAITS) & TRAIT_SHADE;
        cell_set_byte(world, cell, PLANE_TRAITS,
                      (solid ? TRAIT_SOLID : world->traits[*cell]) | shade);
    }
    if (world->liquid && !solid) world->liquid->plugs.count = 0;
}
