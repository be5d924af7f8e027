// Heroes as cells, which is how a drawing or a copy holds them.
#include "core/hero/heroes.h"
#include "core/hero/terrain.h"

#include <string.h>

// Takes away the cells of one material that are joined to a cell, and gives the middle of the
// lowest row of them.
static Point take_group(World *world, Point first) {
    const Kind kind = kind_at(world, first.x, first.y);
    int last = first.x;
    while (last + 1 < world->width && kind_at(world, last + 1, first.y) == kind) last++;
    const Edit flood = {.shape = SHAPE_FLOOD, .x1 = first.x, .y1 = first.y, .paused = true};
    world_edit(world, &flood);
    return (Point){(first.x + last) / 2, first.y};
}

void world_find_heroes(World *world) {
    int groups_left = MAX_HEROES; // any more could not become heroes, and are only cleared
    for (int kind = KIND_AIR + 1; kind < world->materials.count; kind++) {
        if (!world->present[kind] || !world->materials.of[kind].hero) continue;
        world->present[kind] = false;
        for (int y = 0; y < world->height; y++) {
            const Kind *row = plane_row(world, PLANE_KIND, y);
            for (const Kind *at = row; (at = memchr(at, kind, row + world->width - at));) {
                const Point first = {(int)(at - row), y};
                if (groups_left-- > 0) heroes_add(world, take_group(world, first));
                world_set(world, first.x, y, (Cell){0});
            }
        }
    }
}

// The lowest cell of air in its middle, so that nothing is written over; or else its feet.
static Point cell_of(const World *world, const Hero *hero) {
    const Point feet =
        hero->health ? (Point){hero->x, hero->y} : (Point){hero->start_x, hero->start_y};
    for (int y = feet.y; y < feet.y + HERO_HEIGHT; y++)
        if (is_inside(world, feet.x, y) && kind_at(world, feet.x, y) == KIND_AIR)
            return (Point){feet.x, y};
    return feet;
}

void world_show_heroes(const World *world, int x, int y, int count, Cell *cells) {
    EACH_HERO (world, hero) {
        const Point at = cell_of(world, hero);
        if (at.y != y || at.x < x || at.x >= x + count) continue;
        const Kind kind = materials_hero(&world->materials);
        if (kind != KIND_AIR) cells[at.x - x] = (Cell){.kind = kind, .amount = AMOUNT_FULL};
    }
}

// Where a cell goes when an area is turned. Both count from the area's bottom left.
static Point turn_within(Point cell, Rect area, Turn turn) {
    const Point to = point_turn(cell, turn);
    const Point far = point_turn((Point){area.width - 1, area.height - 1}, turn);
    return (Point){to.x - min_int(far.x, 0), to.y - min_int(far.y, 0)};
}

void world_copy_heroes(const World *from, Rect area, Turn turn, World *copy) {
    const Cell cell = {.kind = materials_hero(&from->materials), .amount = AMOUNT_FULL};
    EACH_HERO (from, hero) {
        const Point at = cell_of(from, hero);
        const Point to = turn_within((Point){at.x - area.x, at.y - area.y}, area, turn);
        if (cell.kind != KIND_AIR) world_set(copy, to.x, to.y, cell);
    }
}

// About its middle, so that the opposite turn brings it back.
static void turn_feet(int *x, int *y, Rect area, Point corner, Turn turn) {
    const Point from = {*x - area.x, *y + HERO_HEIGHT / 2 - area.y};
    if (from.x < 0 || from.y < 0 || from.x >= area.width || from.y >= area.height) return;
    const Point to = turn_within(from, area, turn);
    *x = corner.x + to.x;
    *y = max_int(corner.y + to.y - HERO_HEIGHT / 2, 0);
}

void world_turn_heroes(World *world, Rect area, Point corner, Turn turn) {
    EACH_HERO (world, hero) {
        hero_changed(world, hero);
        turn_feet(&hero->x, &hero->y, area, corner, turn);
        turn_feet(&hero->start_x, &hero->start_y, area, corner, turn);
        hero_changed(world, hero);
    }
}
