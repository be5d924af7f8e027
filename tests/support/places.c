#include "support/places.h"

#include "support/picture.h"

Rect bounds_of(const World *world, const char *material) {
    const Kind kind = kind_named(material);
    int left = WORLD_MAX_SIDE, bottom = WORLD_MAX_SIDE, right = -1, top = -1;
    for (int y = 0; y < world_height(world); y++) {
        for (int x = 0; x < world_width(world); x++) {
            if (world_get(world, x, y).kind != kind) continue;
            left = min_int(left, x);
            right = max_int(right, x);
            bottom = min_int(bottom, y);
            top = y;
        }
    }
    return top < 0 ? (Rect){0} : (Rect){left, bottom, right - left + 1, top - bottom + 1};
}

int cells_within(const World *world, const char *material, Rect area) {
    const Kind kind = kind_named(material);
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            count += world_get(world, x, y).kind == kind;
    return count;
}
