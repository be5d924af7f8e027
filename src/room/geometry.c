#include "room/geometry.h"

#include <stdlib.h>

bool rect_contains(Rect rect, Point cell) {
    return cell.x >= rect.x && cell.x < rect.x + rect.width && cell.y >= rect.y &&
           cell.y < rect.y + rect.height;
}

Rect rect_between(Point a, Point b) {
    return (Rect){min_int(a.x, b.x), min_int(a.y, b.y), abs(a.x - b.x) + 1, abs(a.y - b.y) + 1};
}

Rect rect_overlap(Rect a, Rect b) {
    const int x = max_int(a.x, b.x), y = max_int(a.y, b.y);
    return (Rect){x, y, max_int(min_int(a.x + a.width, b.x + b.width) - x, 0),
                  max_int(min_int(a.y + a.height, b.y + b.height) - y, 0)};
}

Rect rect_of_world(const World *world) {
    return (Rect){0, 0, world_width(world), world_height(world)};
}

Edit rect_as_edit(Rect rect, Shape shape) {
    return (Edit){.x0 = rect.x,
                  .y0 = rect.y,
                  .x1 = rect.x + rect.width - 1,
                  .y1 = rect.y + rect.height - 1,
                  .size = 1,
                  .shape = shape};
}

Point point_within(const World *world, Point cell) {
    return (Point){clamp_int(cell.x, 0, world_width(world) - 1),
                   clamp_int(cell.y, 0, world_height(world) - 1)};
}

bool edit_paints(const Edit *edit) {
    return edit->effect <= EFFECT_REPLACE;
}
