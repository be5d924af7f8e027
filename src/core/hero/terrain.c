#include "core/hero/terrain.h"

#include "core/motion/motion.h"

enum { HIGHEST_LIFT = 64 }; // of a hero that is put down inside the ground

const Material *terrain_material(const World *world, int x, int y) {
    return is_inside(world, wrap_x(world, x), y) ? material_at(world, x, y) : NULL;
}

HeroTerrain terrain_at(const World *world, int x, int y) {
    const Material *material = terrain_material(world, x, y);
    if (!material) return world->edges == EDGES_OPEN ? TERRAIN_OPEN : TERRAIN_SOLID;
    const uint8_t *cell = cell_at(world, x, y);
    const int vy = cell_vy(world, cell);
    const bool flies = vy < VY_SINKING || vy > VY_LIFTED;
    switch (material->phase) {
    case PHASE_GAS: return TERRAIN_OPEN;
    case PHASE_LIQUID:
        return flies || cell_amount(world, cell) < AMOUNT_FULL / 2 ? TERRAIN_OPEN : TERRAIN_LIQUID;
    case PHASE_POWDER: return flies ? TERRAIN_OPEN : TERRAIN_PILE;
    default: break;
    }
    if (material->structure == STRUCTURE_ROPE) return TERRAIN_HANDHOLD;
    if (!material_is_foliage(material)) return TERRAIN_SOLID;
    return material->collapse == COLLAPSE_NONE ? TERRAIN_OPEN
                                               : TERRAIN_HANDHOLD; // animals and stalks
}

unsigned terrain_in(const World *world, Rect area) {
    unsigned found = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) found |= terrain_at(world, x, y);
    return found;
}

Rect hero_edge(const Hero *hero, int dx, int dy) {
    const Rect box = hero_box_at(hero->x, hero->y);
    if (dx) return (Rect){dx < 0 ? box.x - 1 : box.x + box.width, box.y, 1, box.height};
    return (Rect){box.x, dy < 0 ? box.y - 1 : box.y + box.height, box.width, 1};
}

static bool is_rope(const World *world, int x, int y) {
    const Material *material = terrain_material(world, x, y);
    return material && material->structure == STRUCTURE_ROPE;
}

bool terrain_is_rope_bridge(const World *world, int x, int y) {
    if (!is_rope(world, x, y) || is_rope(world, x, y + 1)) return false;
    for (int dy = -1; dy <= 1; dy++)
        if (is_rope(world, x - 1, y + dy) || is_rope(world, x + 1, y + dy)) return true;
    return false;
}

static bool has_room(const World *world, Point feet) {
    return is_inside(world, feet.x, feet.y) &&
           !(terrain_in(world, hero_box_at(feet.x, feet.y)) & TERRAIN_BLOCKS);
}

// First the places that still cover the cell, which are on its own side of any wall.
bool terrain_find_room(const World *world, Point *feet) {
    for (int i = 0; i < HERO_HEIGHT + HIGHEST_LIFT; i++)
        for (int j = 0; j < HERO_WIDTH; j++) {
            const int dy = i < HERO_HEIGHT ? -i : i - HERO_HEIGHT + 1, dx = j == 2 ? -1 : j;
            const Point place = {wrap_x(world, feet->x + dx), feet->y + dy};
            if (has_room(world, place)) return *feet = place, true;
        }
    return false;
}

int terrain_dx(const World *world, int from, int to) {
    if (world->edges != EDGES_WRAP) return to - from;
    return wrap_x(world, to - from + world->width / 2) - world->width / 2;
}
