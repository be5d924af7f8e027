#include "core/hero/dig.h"

#include "core/hero/terrain.h"

#include <string.h>

enum { TICKS_A_CELL = 6, SALT_DIG = 0xd16 };

static bool is_diggable(const World *world, int x, int y) {
    const Materials *materials = &world->materials;
    const Material *material = terrain_material(world, x, y);
    for (int tag = 0; material && tag < materials->tag_count; tag++)
        if (material->tags >> tag & 1 && !strcmp(materials->tags[tag], "diggable")) return true;
    return false;
}

// A grain goes through the hero to its other side, and is flung on. If there is no room for it
// there, it stays, and the hero wades in.
static void throw_behind(World *world, Point grain, int dx, int dy) {
    const Point to = {wrap_x(world, grain.x - dx * HERO_WIDTH), grain.y - dy * HERO_HEIGHT};
    const Material *there = terrain_material(world, to.x, to.y);
    if (!there || there->phase > PHASE_LIQUID) return;
    world_swap(world, grain.x, grain.y, to.x, to.y);
    if (dy > 0) return;
    const uint32_t random = world_random(world, grain.x, grain.y, SALT_DIG);
    const int side = dx ? -dx : random & 1 ? 1 : -1;
    cell_set_byte(world, cell_at(world, to.x, to.y), PLANE_VX, side * (int)(8 + random / 2 % 8));
    cell_set_byte(world, cell_at(world, to.x, to.y), PLANE_VY, dx ? 8 : 24);
}

bool hero_dig(World *world, Hero *hero, int dx, int dy) {
    const Rect face = hero_edge(hero, dx, dy);
    bool any = false, hard = false;
    const bool done = hero->work + 1 >= TICKS_A_CELL;
    for (Point at = {0, face.y}; at.y < face.y + face.height; at.y++)
        for (at.x = face.x; at.x < face.x + face.width; at.x++) {
            const HeroTerrain terrain = terrain_at(world, at.x, at.y);
            const bool crumbles = terrain == TERRAIN_SOLID && is_diggable(world, at.x, at.y);
            hard |= terrain == TERRAIN_SOLID && !crumbles;
            any |= crumbles || terrain == TERRAIN_PILE;
            if (done && crumbles) world_set(world, wrap_x(world, at.x), at.y, (Cell){0});
            if (done && terrain == TERRAIN_PILE) throw_behind(world, at, dx, dy);
        }
    if (!any) return false;
    hero->work = done ? 0 : hero->work + 1;
    if (done && !hard) {
        hero->x = wrap_x(world, hero->x + dx);
        hero->y += dy;
    }
    return true;
}
