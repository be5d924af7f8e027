#include "core/hero/heroes.h"

#include "core/hero/health.h"
#include "core/hero/terrain.h"

#include <stdlib.h>

enum { LEAST_SPACING = 3 }; // between the starts of two heroes

Hero *hero_after(const World *world, const Hero *hero) {
    Heroes *heroes = world->heroes;
    const int first = hero ? (int)(hero - heroes->of) + 1 : 0;
    const uint64_t rest = heroes && first < MAX_HEROES ? heroes->used >> first : 0;
    return rest ? &heroes->of[first + __builtin_ctzll(rest)] : NULL;
}

Hero *hero_numbered(const World *world, int number) {
    const bool exists =
        world->heroes && number >= 0 && number < MAX_HEROES && world->heroes->used >> number & 1;
    return exists ? &world->heroes->of[number] : NULL;
}

const Hero *world_hero(const World *world, int number) {
    return hero_numbered(world, number);
}

bool world_has_heroes(const World *world) {
    return world->heroes && world->heroes->used;
}

void hero_changed(World *world, const Hero *hero) {
    world->heroes->awake = true;
    for (int y = hero->y - 1; y <= hero->y + HERO_HEIGHT; y++)
        for (int x = hero->x - 2; x <= hero->x + 2; x++)
            if (is_inside(world, wrap_x(world, x), y))
                marks_add(&world->marks, wrap_x(world, x), y, WAKE_REACTION | MARK_COUNTED);
}

bool heroes_add(World *world, Point start) {
    if (!is_inside(world, start.x, start.y)) return false;
    terrain_find_room(world, &start);
    EACH_HERO (world, other)
        if (abs(other->start_x - start.x) < LEAST_SPACING &&
            abs(other->start_y - start.y) < LEAST_SPACING)
            return false;
    if (!world->heroes) world->heroes = calloc(1, sizeof *world->heroes);
    world->out_of_memory |= !world->heroes;
    if (!world->heroes || world->heroes->used == UINT64_MAX) return false;
    const int number = __builtin_ctzll(~world->heroes->used);
    world->heroes->used |= 1ULL << number;
    Hero *hero = &world->heroes->of[number];
    *hero = (Hero){.start_x = start.x, .start_y = start.y};
    hero_revive(hero, start);
    hero_changed(world, hero);
    return true;
}

void hero_remove(World *world, Hero *hero) {
    hero_changed(world, hero);
    world->heroes->used &= ~(1ULL << (hero - world->heroes->of));
}

Hero *heroes_at(const World *world, int x, int y, int margin) {
    EACH_HERO (world, hero)
        if (hero->health > 0 && y >= hero->y - margin && y < hero->y + HERO_HEIGHT + margin &&
            abs(terrain_dx(world, hero->x, x)) <= HERO_WIDTH / 2 + margin)
            return hero;
    return NULL;
}

// The wave meets each of its cells in turn, and the strongest throw has its way.
void heroes_blast(World *world, int x, int y, Point speed, int force) {
    Hero *hero = heroes_at(world, x, y, 0);
    if (!hero) return;
    const Point thrown = {speed.x * HERO_CELL / SPEED_UNIT, speed.y * HERO_CELL / SPEED_UNIT};
    if (abs(thrown.x) + thrown.y > abs(hero->vx) + hero->vy) {
        hero->vx = clamp_int(thrown.x, -HERO_TOP_SPEED, HERO_TOP_SPEED);
        hero->vy = clamp_int(thrown.y, -HERO_TOP_SPEED, HERO_TOP_SPEED);
        hero->pose = POSE_AIRBORNE;
    }
    hero_harm(hero, force * 2 / 3);
    hero_changed(world, hero);
}

bool heroes_stop_beam(World *world, int x, int y) {
    Hero *hero = heroes_at(world, x, y, 0);
    if (!hero) return false;
    hero_harm(hero, HARM_POINT / 2);
    hero_changed(world, hero);
    return true;
}
