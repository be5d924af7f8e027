#include "app/growth.h"

#include "app/change.h"

// Would anything here spill, or drift off, if the edge beyond it were to move away?
static bool leans(const World *world, int x, int y, bool upward) {
    const Kind kind = world_get(world, x, y).kind;
    const Material *material = &world_materials(world)->of[kind];
    if (kind == KIND_AIR) return false;
    if (upward) return material->phase == PHASE_GAS;
    return material->phase != PHASE_SOLID || material->structure;
}

static bool side_is_free(const World *world, int x) {
    for (int y = 0; y < world_height(world); y++)
        if (leans(world, x, y, false)) return false;
    return true;
}

static bool top_is_free(const World *world) {
    for (int x = 0; x < world_width(world); x++)
        if (leans(world, x, world_height(world) - 1, true)) return false;
    return true;
}

void growth_follow_screen(Game *game) {
    if (!game->automatic) return;
    const World *world = game->world;
    const int old_width = world_width(world), old_height = world_height(world);
    const bool left = side_is_free(world, 0), right = side_is_free(world, old_width - 1);
    const bool widens = world_edges(world) == EDGES_WRAP ? left && right : left || right;
    const int width = max_int(old_width, widens ? game->camera.cols : 0);
    const int height = max_int(old_height, top_is_free(world) ? 2 * game->camera.rows : 0);
    if (width > old_width || height > old_height)
        change_size(game, width, height, right ? 0 : width - old_width);
}
