#include "room/clip.h"

#include "room/geometry.h"

World *clip_copy(const World *world, Rect area, Turn turn) {
    World *clip = world_copy_cells(world, area, turn);
    if (clip) world_copy_heroes(world, area, turn, clip);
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

void clip_paste(const World *clip, World *world, Point corner) {
    Kind kinds[MAX_KINDS + 1];
    clip_kinds(clip, world, kinds);
    if (world_edges(world) == EDGES_WRAP) {
        world_paste_cells(world, (Point){corner.x - world_width(world), corner.y}, clip, kinds);
        world_paste_cells(world, (Point){corner.x + world_width(world), corner.y}, clip, kinds);
    }
    world_paste_cells(world, corner, clip, kinds);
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
            bool mirrored = false;
            do {
                at = (Point){from.x + at.y - to.y, from.y + at.x - to.x};
                mirrored = !mirrored;
            } while (rect_contains(to, at));
            Cell cell = world_get(world, x, y);
            if (mirrored) cells_turn(world_materials(world), &cell, 1, TURN_TRANSPOSE);
            world_set(world, at.x, at.y, cell);
        }
}

static bool move_cells(World *world, Rect area, Point corner, Turn turn) {
    World *turned = world_copy_cells(world, area, turn);
    if (!turned) return false;
    const Rect to = {corner.x, corner.y, world_width(turned), world_height(turned)};
    if (to.width != area.width) move_aside(world, area, to);
    world_put_cells(world, corner, turned);
    world_free(turned);
    return true;
}

bool clip_turn(World *world, Rect area, Point corner, Turn turn) {
    const bool flips = turn == TURN_MIRROR || turn == TURN_UPSIDE_DOWN;
    if (flips && corner.x == area.x && corner.y == area.y)
        world_flip_cells(world, area, turn);
    else if (!move_cells(world, area, corner, turn))
        return false;
    world_turn_heroes(world, area, corner, turn);
    return world_turn_bodies(world, area, turn, corner);
}
