// Wind in a pipe that is too narrow for the air's squares is followed cell by cell to its far ends.
#include "core/air/air.h"
#include "core/air/field.h"
#include "core/air/search.h"
#include "core/bodies/push.h"
#include "core/cell.h"

enum { WIDE = 5 }; // the air's squares carry wind round the bends of a passage this wide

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

static bool is_clear_square(const World *world, int left, int bottom) {
    for (int i = 0; i < WIDE * WIDE; i++)
        if (is_solid(world, left + i % WIDE, bottom + i / WIDE)) return false;
    return true;
}

static bool is_far_end(const World *world, Point at) {
    if (!is_inside(world, at.x, at.y)) return true;
    for (int i = 0; i < WIDE * WIDE; i++)
        if (is_clear_square(world, at.x - i % WIDE, at.y - i / WIDE)) return true;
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

void air_blow_duct(World *world, int x, int y, Point way, int speed) {
    x = wrap_x(world, x);
    if (!is_duct(world, x, y, way)) return;
    Search search;
    Point onward[SEARCH_LIMIT]; // toward a far end; 0 in a blind branch
    search_begin(&search, world);
    search_add(&search, x, y, way, NO_NODE, 0);
    for (int from; (from = search_take(&search)) != NO_NODE;) {
        const SearchNode node = search.nodes[from];
        onward[from] = (Point){0};
        const int left = speed_after(speed, node.cost);
        for (int i = 0; i < 4 && left >= BREEZE; i++) {
            const Point step = search_step(&search, i);
            const Point to = {wrap_x(world, node.x + step.x), node.y + step.y};
            const bool goes_back = node.cost < WIDE && step.x == -way.x && step.y == -way.y;
            if (goes_back || !is_passable(world, to.x, to.y)) continue;
            if (is_far_end(world, to)) {
                onward[from] = step;
                air_jet(world, to.x, to.y, step, left);
            } else if (search_is_new(&search, to.x, to.y)) {
                search_add(&search, to.x, to.y, step, from, cost_of(world, to.x, to.y));
            }
        }
    }
    for (int i = search.count - 1; i >= 0; i--) {
        const SearchNode *node = &search.nodes[i];
        if (!onward[i].x && !onward[i].y) continue;
        if (node->parent != NO_NODE) onward[node->parent] = (Point){node->dx, node->dy};
        const int left = speed_after(speed, node->cost);
        if (kind_at(world, node->x, node->y) != KIND_AIR)
            air_drag(world, node->x, node->y, onward[i].x * left, onward[i].y * left);
    }
}
