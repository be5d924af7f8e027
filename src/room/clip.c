#include "room/clip.h"

#include "room/geometry.h"

// Cells move in squares, so that even a rotation reads and writes along rows.
enum { SQUARE = 64 };

// About the origin.
static Rect turn_area(Rect area, Turn turn) {
    const Point far = {area.x + area.width - 1, area.y + area.height - 1};
    return rect_between(point_turn((Point){area.x, area.y}, turn), point_turn(far, turn));
}

// Sets the cells of a row that lies inside the world, except its air. With `warm_air`, air that has
// heat is set too.
static void paste_row(World *world, int x, int y, int count, const Cell *cells, bool warm_air) {
    for (int from = 0, to = 0; from < count; from = ++to) {
        while (to < count && (cells[to].kind || (warm_air && cells[to].heat))) to++;
        if (to > from) world_set_row(world, x + from, y, to - from, cells + from);
    }
}

// `origin` is where the clip's bottom left corner lies among the turned cells of the world.
static void copy_square(const World *world, Rect square, Turn turn, World *clip, Point origin,
                        bool with_heroes) {
    const Materials *materials = world_materials(world);
    const Rect target = turn_area(square, turn);
    Cell row[SQUARE], turned[SQUARE][SQUARE] = {0};
    for (int y = square.y; y < square.y + square.height; y++) {
        world_get_row(world, square.x, y, square.width, row);
        if (with_heroes) world_show_heroes(world, square.x, y, square.width, row);
        cells_turn(materials, row, square.width, turn);
        for (int i = 0; i < square.width; i++) {
            const Point to = point_turn((Point){square.x + i, y}, turn);
            turned[to.y - target.y][to.x - target.x] = row[i];
        }
    }
    for (int i = 0; i < target.height; i++)
        paste_row(clip, target.x - origin.x, target.y - origin.y + i, target.width, turned[i],
                  true);
}

static World *copy_area(const World *world, Rect area, Turn turn, bool with_heroes) {
    const Rect target = turn_area(area, turn);
    World *clip = world_new(world_materials(world), target.width, target.height, world_seed(world));
    for (int y = 0; clip && y < area.height; y += SQUARE) {
        for (int x = 0; x < area.width; x += SQUARE) {
            const Rect square = {area.x + x, area.y + y, min_int(area.width - x, SQUARE),
                                 min_int(area.height - y, SQUARE)};
            copy_square(world, square, turn, clip, (Point){target.x, target.y}, with_heroes);
        }
    }
    return clip;
}

World *clip_copy(const World *world, Rect area, Turn turn) {
    World *clip = copy_area(world, area, turn, true);
    if (!clip || world_copy_bodies(world, area, turn, clip, (Point){0})) return clip;
    world_free(clip);
    return NULL;
}

void clip_kinds(const World *clip, const World *world, Kind kinds[MAX_KINDS + 1]) {
    const Materials *from = world_materials(clip);
    for (int kind = 0; kind <= MAX_KINDS; kind++)
        if (kind >= from->count ||
            !materials_find(world_materials(world), from->of[kind].name, &kinds[kind]))
            kinds[kind] = KIND_AIR;
}

static void paste_at(const World *clip, World *world, Point corner) {
    Kind kinds[MAX_KINDS + 1];
    clip_kinds(clip, world, kinds);
    const int left = max_int(-corner.x, 0), bottom = max_int(-corner.y, 0);
    const int count = min_int(world_width(clip), world_width(world) - corner.x) - left;
    const int top = min_int(world_height(clip), world_height(world) - corner.y);
    Cell cells[WORLD_MAX_SIDE];
    for (int y = bottom; y < top && count > 0; y++) {
        world_get_row(clip, left, y, count, cells);
        for (Cell *cell = cells; cell < cells + count; cell++) {
            cell->kind = kinds[cell->kind];
            cell->holds = kinds[cell->holds];
        }
        paste_row(world, corner.x + left, corner.y + y, count, cells, false);
    }
}

void clip_paste(const World *clip, World *world, Point corner) {
    if (world_edges(world) == EDGES_WRAP) {
        paste_at(clip, world, (Point){corner.x - world_width(world), corner.y});
        paste_at(clip, world, (Point){corner.x + world_width(world), corner.y});
    }
    paste_at(clip, world, corner);
    // With no memory for them, they form again from their cells.
    world_copy_bodies(clip, rect_of_world(clip), TURN_NONE, world, corner);
}

// Fills what `from` leaves with what `to` will cover. Each such cell is mirrored about the
// diagonal, from its place in `to` to the same place in `from`, until it is clear of `to`.
static void move_aside(World *world, Rect from, Rect to) {
    for (int y = to.y; y < to.y + to.height; y++)
        for (int x = to.x; x < to.x + to.width; x++) {
            Point at = {x, y};
            if (rect_contains(from, at)) continue;
            Cell cell = world_get(world, x, y);
            do {
                at = (Point){from.x + at.y - to.y, from.y + at.x - to.x};
                cells_turn(world_materials(world), &cell, 1, TURN_TRANSPOSE);
            } while (rect_contains(to, at));
            world_set(world, at.x, at.y, cell);
        }
}

bool clip_turn(World *world, Rect area, Point corner, Turn turn) {
    World *turned = copy_area(world, area, turn, false);
    if (!turned) return false;
    const Rect to = {corner.x, corner.y, world_width(turned), world_height(turned)};
    if (to.width != area.width) move_aside(world, area, to);
    Cell cells[WORLD_MAX_SIDE];
    for (int y = 0; y < to.height; y++) {
        world_get_row(turned, 0, y, to.width, cells);
        world_set_row(world, to.x, to.y + y, to.width, cells);
    }
    world_turn_heroes(world, area, corner, turn);
    world_free(turned);
    return world_turn_bodies(world, area, turn, corner);
}
