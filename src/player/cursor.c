#include "player/cursor.h"

void cursor_place(Cursor *cursor, const Camera *camera, const World *world, Point cell) {
    const Rect character = camera_character(camera, point_within(world, cell));
    const Point middle = {character.x + character.width / 2,
                          character.y + (character.height - 1) / 2};
    cursor->cell = point_within(world, middle);
}

Point cursor_target(const Cursor *cursor, const Camera *camera, const World *world) {
    const Point lower = cursor->cell, upper = {lower.x, lower.y + 1};
    if (camera->zoom > 0 || world_get(world, lower.x, lower.y).kind) return lower;
    return world_get(world, upper.x, upper.y).kind ? upper : lower;
}

void cursor_settle(Cursor *cursor, Camera *camera, const World *world, bool under_pointer) {
    camera_settle(camera, world);
    if (under_pointer) {
        cursor_place(cursor, camera, world,
                     camera_cell_at(camera, cursor->pointer.x, cursor->pointer.y));
    } else {
        cursor_place(cursor, camera, world, cursor->cell);
        camera_follow(camera, world, cursor->cell);
    }
}

static Point home(const Camera *camera, const World *world) {
    const int x = world_width(world) / 2, height = world_height(world);
    const int view = min_int(camera_area(camera).height, height);
    int ground = height > 2 * view ? height - 1 : 0;
    while (ground > 0 && !world_get(world, x, ground).kind) ground--;
    return (Point){x, clamp_int(ground + view / 2, view, height) - 1 - view / 8};
}

void cursor_go_home(Cursor *cursor, Camera *camera, const World *world) {
    const Rect view = camera_area(camera);
    const Point cell = home(camera, world);
    cursor_place(cursor, camera, world, cell);
    camera->x = cell.x - view.width / 2;
    camera->y = cell.y + 1 + view.height / 8 - view.height;
    cursor_settle(cursor, camera, world, false);
}

bool cursor_is_home(const Cursor *cursor, const Camera *camera, const World *world) {
    return rect_contains(camera_character(camera, cursor->cell), home(camera, world));
}
