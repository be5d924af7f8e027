// Wind in a pipe that is too narrow for the air's squares is followed cell by cell to its far ends.
#include "core/air/air.h"
#include "core/air/field.h"
#include "core/air/search.h"
#include "core/bodies/push.h"
#include "core/workers.h"

enum { WIDE = 5 }; // the air's squares carry wind round the bends of a passage this wide

enum { SALT_INLET = 0xd0c7, DICE_BITS = 24 };

// What a tick follows at most, in a world of one budget. Beyond that, inlets take turns.
enum { MOST_INLETS = 2048, MOST_CELLS = 8192 };

enum { JET_THRUST = 400 }; // for each unit of speed, where a cell of water weighs 1000

static bool is_passable(const World *world, int x, int y) {
    const int phase = cell_phase(world, cell_at(world, x, y));
    return phase != TRAIT_SOLID && phase != TRAIT_LIQUID;
}

static bool is_solid(const World *world, int x, int y) {
    return cell_phase(world, cell_at(world, x, y)) == TRAIT_SOLID;
}

static bool is_duct(const World *world, int x, int y, Point way) {
    if (!is_inside(world, x, y) || !is_passable(world, x, y)) return false;
    int width = 1;
    for (int side = -1; side <= 1; side += 2)
        for (int i = side; width < WIDE && !is_solid(world, x + i * way.y, y + i * way.x);
             i += side)
            width++;
    return width < WIDE;
}

// A bit for each stretch of a row, WIDE long, that covers a cell and holds no solid.
static unsigned clear_stretches(const World *world, int x, int y) {
    unsigned clear = 0;
#pragma GCC unroll 9
    for (int i = 0; i < 2 * WIDE - 1; i++)
        clear |= (unsigned)!is_solid(world, x + 1 - WIDE + i, y) << i;
    for (int length = 1; length < WIDE; length++) clear &= clear >> 1;
    return clear;
}

// Is a cell in a square, WIDE on a side, that holds no solid?
static bool is_far_end(const World *world, Point at) {
    if (!is_inside(world, at.x, at.y)) return true;
    unsigned above[WIDE]; // the stretches that are clear in all rows from the cell's up to each
    int top = 0;
    if (!(above[0] = clear_stretches(world, at.x, at.y))) return false;
    for (; top < WIDE - 1; top++)
        if (!(above[top + 1] = above[top] & clear_stretches(world, at.x, at.y + top + 1))) break;
    unsigned below = above[0];
    for (int down = 0; below; below &= clear_stretches(world, at.x, at.y - ++down))
        if (WIDE - 1 - down <= top && below & above[WIDE - 1 - down]) return true;
    return false;
}

// Powder lets air through, but only so far.
static int cost_of(const World *world, int x, int y) {
    return cell_is_open(world, cell_at(world, x, y)) ? 1 : 64;
}

// The wind loses an eighth at once, so that none can keep itself going round a loop.
static int speed_after(int speed, int cost) {
    enum { HALVING_COST = 512 };
    return speed * 7 / 8 * HALVING_COST / (HALVING_COST + cost);
}

void air_jet(World *world, int x, int y, Point way, int speed) {
    for (int i = 0; i < 2 * SQUARE + speed / 4; i++, x += way.x, y += way.y) {
        x = wrap_x(world, x);
        if (!is_inside(world, x, y)) return;
        // A thin jet is lost among the air's squares, so it strikes a body itself.
        if (bodies_owner(world, x, y)) bodies_press(world, x, y, way.x, way.y, JET_THRUST * speed);
        if (!is_passable(world, x, y)) return;
        // It brings its own air, or it would only pull a vacuum against the wall behind it.
        if (i == 0) air_press(world, x, y, 3 * speed);
        const Wind wind = world_wind(world, x, y);
        if (wind.vx * way.x + wind.vy * way.y < speed)
            world_blow(world, x, y, 0, way.x ? way.x * speed : wind.vx,
                       way.y ? way.y * speed : wind.vy);
        if (kind_at(world, x, y) != KIND_AIR) air_drag(world, x, y, way.x * speed, way.y * speed);
    }
}

static void add_inlet(World *world, const void *inlet) {
    Air *air = air_of(world);
    world->out_of_memory |= !air || !LIST_ADD(air->inlets, *(const AirInlet *)inlet);
}

void air_blow_duct(World *world, int x, int y, Point way, int speed) {
    x = wrap_x(world, x);
    if (!is_duct(world, x, y, way)) return;
    const uint32_t dice = world_random(world, x + way.x, y + 3 * way.y, SALT_INLET);
    const AirInlet inlet = {
        {x, y}, way, speed, (uint32_t)speed << DICE_BITS | dice >> (32 - DICE_BITS)};
    CHANGE_SHARED(world, add_inlet, inlet);
}

static void follow_duct(World *world, Search *search, AirInlet inlet) {
    const Point way = inlet.way;
    Point onward[SEARCH_LIMIT]; // toward a far end; 0 in a blind branch
    search_add(search, inlet.cell.x, inlet.cell.y, way, NO_NODE, 0);
    for (int from; (from = search_take(search)) != NO_NODE;) {
        const SearchNode node = search->nodes[from];
        onward[from] = (Point){0};
        const int left = speed_after(inlet.speed, node.cost);
        for (int i = 0; i < 4 && left >= BREEZE; i++) {
            const Point step = search->steps[i];
            const Point to = {wrap_x(world, node.x + step.x), node.y + step.y};
            const bool goes_back = node.cost < WIDE && step.x == -way.x && step.y == -way.y;
            const bool is_new = search_is_new(search, to.x, to.y);
            if (goes_back || (!is_new && is_inside(world, to.x, to.y)) ||
                !is_passable(world, to.x, to.y))
                continue;
            if (is_far_end(world, to)) {
                onward[from] = step;
                air_jet(world, to.x, to.y, step, left);
            } else {
                search_add(search, to.x, to.y, step, from, cost_of(world, to.x, to.y));
            }
        }
    }
    for (int i = search->count - 1; i >= 0; i--) {
        const SearchNode *node = &search->nodes[i];
        if (!onward[i].x && !onward[i].y) continue;
        if (node->parent != NO_NODE) onward[node->parent] = (Point){node->dx, node->dy};
        const int left = speed_after(inlet.speed, node->cost);
        if (kind_at(world, node->x, node->y) != KIND_AIR)
            air_drag(world, node->x, node->y, onward[i].x * left, onward[i].y * left);
    }
}

static int64_t order_of(const AirInlet *inlet) {
    const int place = inlet->cell.y * WORLD_MAX_SIDE + inlet->cell.x;
    return (int64_t)inlet->rank << 30 | place << 3 | (inlet->way.x + 2 * inlet->way.y + 2);
}

static int strongest_first(const void *first, const void *second) {
    return sign_of(order_of(second) - order_of(first));
}

// Keeps about so many inlets, each by the same chance.
static void thin_inlets(Air *air, int most) {
    const int count = air->inlets.count;
    air->inlets.count = 0;
    for (const AirInlet *inlet = air->inlets.items; inlet < air->inlets.items + count; inlet++)
        if ((int64_t)(inlet->rank % (1U << DICE_BITS)) * count >> DICE_BITS < most)
            air->inlets.items[air->inlets.count++] = *inlet;
}

// A pipe carries only the strongest wind that enters it, so no cell is visited twice.
void air_follow_ducts(Air *air, World *world) {
    Search *search = search_begin(world);
    const int scale = world_budgets(world);
    thin_inlets(air, MOST_INLETS * scale);
    qsort(air->inlets.items, air->inlets.count, sizeof(AirInlet), strongest_first);
    for (int i = 0, left = MOST_CELLS * scale; search && i < air->inlets.count && left > 0; i++) {
        const AirInlet inlet = air->inlets.items[i];
        search_restart(search);
        if (search_is_new(search, inlet.cell.x, inlet.cell.y)) follow_duct(world, search, inlet);
        left -= search->count;
    }
    air->inlets.count = 0;
}
