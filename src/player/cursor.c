#include "player/cursor.h"

#include <limits.h>
#include <stdlib.h>

void cursor_place(Cursor *cursor, const Camera *camera, const World *world, Point cell) {
    const Rect character = camera_character(camera, point_within(world, cell));
    const Point middle = {character.x + character.width / 2,
                          character.y + (character.height - 1) / 2};
    cursor->cell = point_within(world, middle);
    cursor->exact = false;
}

void cursor_aim(Cursor *cursor, const World *world, Point cell) {
    cursor->cell = point_within(world, cell);
    cursor->exact = true;
}

// A named cell gets no coarser when the view is zoomed out.
Rect cursor_area(const Cursor *cursor, const Camera *camera) {
    if (cursor->exact && camera->density > 1) return (Rect){cursor->cell.x, cursor->cell.y, 1, 1};
    Camera scale = *camera;
    if (cursor->exact) scale.zoom = max_int(camera->zoom, 0);
    return camera_character(&scale, cursor->cell);
}

Point cursor_tip(const Cursor *cursor, const Camera *camera) {
    return cursor->exact ? (Point){cursor->cell.x, cursor_area(cursor, camera).y} : cursor->cell;
}

static bool is_matter(const Materials *materials, Kind kind) {
    (void)materials;
    return kind != KIND_AIR;
}

static bool is_operable(const Materials *materials, Kind kind) {
    return material_is_flippable(&materials->of[kind]) || materials->of[kind].directed;
}

// Moves `cell` to the nearest in an area that passes a test. False if none does.
static bool find_nearest(const World *world, Rect area, bool passes(const Materials *, Kind),
                         Point *cell) {
    const Materials *materials = world_materials(world);
    const Point from = *cell;
    int nearest = passes(materials, world_get(world, from.x, from.y).kind) ? 0 : INT_MAX;
    for (int y = area.y; nearest && y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            const int distance = abs(x - from.x) + abs(y - from.y);
            if (distance >= nearest || !passes(materials, world_get(world, x, y).kind)) continue;
            nearest = distance;
            *cell = (Point){x, y};
        }
    return nearest < INT_MAX;
}

Point cursor_target(const Cursor *cursor, const Camera *camera, const World *world) {
    Point cell = cursor->cell;
    if (!cursor->exact) find_nearest(world, cursor_area(cursor, camera), is_matter, &cell);
    return cell;
}

Point cursor_machine(const Cursor *cursor, const Camera *camera, const World *world) {
    Point cell = cursor->cell;
    if (cursor->exact && world_get(world, cell.x, cell.y).kind) return cell;
    if (find_nearest(world, cursor_area(cursor, camera), is_operable, &cell)) return cell;
    return cursor_target(cursor, camera, world);
}

void cursor_settle(Cursor *cursor, Camera *camera, const World *world, bool under_pointer) {
    camera_settle(camera, world);
    const Point cell = under_pointer ? camera_cell_at(camera, cursor->pointer) : cursor->cell;
    if (cursor->exact && (!under_pointer || camera->density > 1))
        cursor_aim(cursor, world, cell);
    else
        cursor_place(cursor, camera, world, cell);
    if (!under_pointer) camera_follow(camera, world, cursor->cell);
}

void cursor_carry(Cursor *cursor, const Camera *camera, const World *world, Point moved) {
    if (cursor->by_mouse) {
        cursor_place(cursor, camera, world, camera_cell_at(camera, cursor->pointer));
        return;
    }
    const Rect view = camera_area(camera);
    cursor_aim(cursor, world,
               (Point){clamp_int(cursor->cell.x + moved.x, view.x, view.x + view.width - 1),
                       clamp_int(cursor->cell.y + moved.y, view.y, view.y + view.height - 1)});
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
