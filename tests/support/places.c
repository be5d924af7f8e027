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

static void wipe_piece(World *world, Kind kind, int x, int y) {
    if (world_get(world, x, y).kind != kind) return;
    world_set(world, x, y, (Cell){0});
    for (int around = 0; around < 9; around++)
        wipe_piece(world, kind, x + around % 3 - 1, y + around / 3 - 1);
}

int pieces_of(const World *world, const char *material) {
    World *copy = copy_world(world);
    const Kind kind = kind_named(material);
    int pieces = 0;
    for (int y = 0; y < world_height(copy); y++) {
        for (int x = 0; x < world_width(copy); x++) {
            pieces += world_get(copy, x, y).kind == kind;
            wipe_piece(copy, kind, x, y);
        }
    }
    world_free(copy);
    return pieces;
}
