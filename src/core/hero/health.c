#include "core/hero/health.h"

#include "core/heat/heat.h"
#include "core/hero/terrain.h"
#include "core/rules/rule.h"

enum {
    FREEZING = -100,
    SCALDING = 90,
    IGNITING = 300,
    MOLTEN = 1000,
    BREATH_REGAINED = 8, // in a tick
};

void hero_harm(Hero *hero, int harm) {
    if (harm <= 0 || hero->health == 0) return;
    harm += hero->harm;
    hero->health = max_int(hero->health - harm / HARM_POINT, 0);
    hero->harm = harm % HARM_POINT;
    hero->hurt = HURT_TICKS;
    if (hero->health > 0) return;
    hero->deaths += hero->deaths < INT32_MAX;
    hero->pose = POSE_DEAD;
    hero->work = hero->burning = hero->hurt = hero->vx = hero->vy = 0;
}

// The worst of what a hero is in or stands on.
typedef struct {
    int harm;
    bool ignites, wet;
} Exposure;

static void expose(const World *world, int x, int y, Exposure *exposure) {
    const Material *material = terrain_material(world, x, y);
    if (!material || kind_at(world, x, y) == KIND_AIR) return;
    const int heat = heat_at(world, x, y);
    int harm = heat >= SCALDING || heat <= FREEZING ? HARM_POINT / 8 : 0;
    if (heat >= IGNITING) harm = heat >= MOLTEN ? 4 * HARM_POINT : HARM_POINT / 2;
    // Smoke is born as hot as its flame, but carries too little of that heat to hurt.
    if (material->phase == PHASE_GAS && material->conduction <= 1) harm = 0;
    exposure->ignites |= harm > 0 && heat >= IGNITING;
    exposure->wet |= material->phase == PHASE_LIQUID && heat < SCALDING && !material->flammability;
    if (material_behaviour(material, "corrode")) harm = max_int(harm, HARM_POINT);
    exposure->harm = max_int(exposure->harm, harm);
}

void hero_suffer(const World *world, Hero *hero) {
    const Rect box = hero_box_at(hero->x, hero->y);
    Exposure exposure = {0};
    for (int x = box.x; x < box.x + box.width; x++) {
        for (int y = box.y; y < box.y + box.height; y++) expose(world, x, y, &exposure);
        if (terrain_at(world, x, box.y - 1) & TERRAIN_BLOCKS)
            expose(world, x, box.y - 1, &exposure);
    }
    hero->hurt -= hero->hurt > 0;
    hero->burning -= hero->burning > 0;
    if (exposure.ignites) hero->burning = BURNING_TICKS;
    if (exposure.wet) hero->burning = 0;

    const bool breathes =
        !(terrain_at(world, hero->x, hero->y + HERO_HEAD) & (TERRAIN_LIQUID | TERRAIN_BLOCKS));
    hero->breath = clamp_int(hero->breath + (breathes ? BREATH_REGAINED : -1), 0, HERO_BREATH);
    hero_harm(hero, exposure.harm + (hero->burning ? HARM_POINT / 8 : 0) +
                        (hero->breath ? 0 : HARM_POINT / 2));
}

void hero_await_return(const World *world, Hero *hero) {
    Point feet = {hero->start_x, hero->start_y};
    if (hero->work < DEAD_TICKS)
        hero->work++;
    else if (terrain_find_room(world, &feet))
        hero_revive(hero, feet);
}

static HeroAxis if_held(HeroAxis axis) {
    return axis.ticks == HERO_HELD ? axis : (HeroAxis){0};
}

void hero_revive(Hero *hero, Point feet) {
    *hero = (Hero){.x = feet.x,
                   .y = feet.y,
                   .health = HERO_HEALTH,
                   .breath = HERO_BREATH,
                   .deaths = hero->deaths,
                   .facing = 1,
                   .want_x = if_held(hero->want_x),
                   .want_y = if_held(hero->want_y),
                   .start_x = hero->start_x,
                   .start_y = hero->start_y};
}
