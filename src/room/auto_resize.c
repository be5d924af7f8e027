#include "room/auto_resize.h"

// Would anything here spill, or drift off, if the edge beyond it were to move away?
static bool would_spill(const World *world, int x, int y, bool upward) {
    const Kind kind = world_get(world, x, y).kind;
    const Material *material = &world_materials(world)->of[kind];
    if (kind == KIND_AIR) return false;
    if (upward) return material->phase == PHASE_GAS;
    return material->phase != PHASE_SOLID || material->structure;
}

static bool side_is_free(const World *world, int x) {
    for (int y = 0; y < world_height(world); y++)
        if (would_spill(world, x, y, false)) return false;
    return true;
}

static bool top_is_free(const World *world) {
    for (int x = 0; x < world_width(world); x++)
        if (would_spill(world, x, world_height(world) - 1, true)) return false;
    return true;
}

Point auto_resize_size(const World *world, Point screen, int *shift) {
    const int width = world_width(world), height = world_height(world);
    const bool left = side_is_free(world, 0), right = side_is_free(world, width - 1);
    const bool widens = world_edges(world) == EDGES_WRAP ? left && right : left || right;
    const Point size = {max_int(width, widens ? screen.x : 0),
                        max_int(height, top_is_free(world) ? screen.y : 0)};
    *shift = right ? 0 : size.x - width;
    return size;
}
