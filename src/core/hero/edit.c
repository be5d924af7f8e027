#include "core/hero/edit.h"

#include "core/hero/contact.h"
#include "core/hero/heroes.h"
#include "core/hero/move.h"
#include "core/hero/terrain.h"

#include <stdlib.h>
#include <string.h>

enum {
    ARM_LENGTH = 3,   // what it throws starts this far off, clear of its own box
    BUILD_REACH = 16, // for solids, and for the eraser
    SALT_THROW = 0x7420,
};

static HeroAxis valid_axis(HeroAxis axis) {
    const int way = sign_of(axis.way);
    return (HeroAxis){way, way ? clamp_int(axis.ticks, HERO_LATCHED, HERO_MAX_TICKS) : 0};
}

bool hero_steer(World *world, const Edit *edit) {
    Hero *hero = hero_numbered(world, edit->hero);
    if (!hero) return false;
    const Hero before = *hero;
    hero->want_x = valid_axis(edit->controls.x);
    hero->want_y = valid_axis(edit->controls.y);
    if (edit->controls.jump && hero->health) hero->jump_wanted = JUMP_GRACE;
    const bool used = edit->controls.use && hero->health && hero_use(world, hero);
    if (!used && !memcmp(&before, hero, sizeof before)) return false;
    hero_changed(world, hero);
    return true;
}

// A line from a hero toward the cursor, a side step at a time, so that it passes no wall.
typedef struct {
    Point from, aim, at; // the last two are offsets from the first
} HeroRay;

static Point ray_cell(const World *world, const HeroRay *ray) {
    return (Point){wrap_x(world, ray->from.x + ray->at.x), ray->from.y + ray->at.y};
}

static void ray_step(HeroRay *ray) {
    const int64_t across = (2 * abs(ray->at.x) + 1) * (int64_t)abs(ray->aim.y);
    const int64_t up = (2 * abs(ray->at.y) + 1) * (int64_t)abs(ray->aim.x);
    if (across < up)
        ray->at.x += sign_of(ray->aim.x);
    else
        ray->at.y += sign_of(ray->aim.y);
}

static int ray_length(const HeroRay *ray) {
    return max_int(abs(ray->at.x), abs(ray->at.y));
}

static HeroRay ray_toward(const World *world, const Hero *hero, int row, const Edit *edit) {
    HeroRay ray = {.from = {hero->x, hero->y + row}};
    ray.aim = (Point){terrain_dx(world, edit->x0, edit->x1), edit->y1 - edit->y0 - row};
    if (!ray.aim.x && !ray.aim.y) ray.aim.x = hero->facing;
    return ray;
}

// The speed that lands it on the cursor, in a low arc, and with a little extra for drag. Gas goes
// straight.
static Point launch_speed(Point way, bool falls) {
    const int distance = max_int(abs(way.x), abs(way.y));
    const int ticks =
        max_int(max_int(falls ? 3 * (int)square_root(distance) : 0, distance / 3 + !falls), 1);
    return (Point){way.x * (SPEED_UNIT + (falls ? 2 : 0)) / ticks,
                   way.y * SPEED_UNIT / ticks + (falls ? ticks / 2 : 0)};
}

static bool throw_loose(World *world, const Hero *hero, const Edit *edit) {
    const Phase phase = world->materials.of[edit->kind].phase;
    HeroRay ray = ray_toward(world, hero, HERO_CHEST, edit);
    int left = edit->size;
    while (left > 0 && ray_length(&ray) < ARM_LENGTH + edit->size) {
        ray_step(&ray);
        const Point at = ray_cell(world, &ray);
        const Material *there = terrain_material(world, at.x, at.y);
        if (!there || terrain_at(world, at.x, at.y) & TERRAIN_BLOCKS) break;
        if (ray_length(&ray) < ARM_LENGTH || kind_at(world, at.x, at.y) != KIND_AIR) continue;
        const Point speed =
            launch_speed((Point){ray.aim.x - ray.at.x, ray.aim.y - ray.at.y}, phase != PHASE_GAS);
        const uint32_t random = world_random(world, at.x, at.y, SALT_THROW);
        Cell cell = world_fresh(world, edit->kind, at.x, at.y);
        cell.vx = (int8_t)clamp_int(speed.x + (int)(random % 3) - 1, -SPEED_MAX, SPEED_MAX);
        cell.vy = (int8_t)clamp_int(speed.y + (int)(random / 3 % 3) - 1, -SPEED_MAX, SPEED_MAX);
        world_set(world, at.x, at.y, cell);
        left--;
    }
    return left < edit->size;
}

static bool ray_goes_on(const HeroRay *ray) {
    return (ray->at.x != ray->aim.x || ray->at.y != ray->aim.y) && ray_length(ray) < BUILD_REACH;
}

// A solid cannot fly. It is laid at the far end of the line, so that a spray builds a ramp or a
// bridge back to the hero's feet.
static bool lay_solid(World *world, const Hero *hero, const Edit *edit) {
    Point last = {-1, -1};
    for (HeroRay ray = ray_toward(world, hero, 0, edit); ray_goes_on(&ray);) {
        ray_step(&ray);
        const Point at = ray_cell(world, &ray);
        const Material *there = terrain_material(world, at.x, at.y);
        if (!there || there->phase >= PHASE_POWDER) break;
        if (!heroes_at(world, at.x, at.y, 0)) last = at;
    }
    if (last.y < 0) return false;
    Cell cell = world_fresh(world, edit->kind, last.x, last.y);
    if (world->materials.of[edit->kind].directed) cell.aux |= (uint16_t)edit->facing;
    world_set(world, last.x, last.y, cell);
    return true;
}

// The eraser takes the first thing on the line, unless that is unbreakable.
static bool erase_first(World *world, const Hero *hero, const Edit *edit) {
    for (HeroRay ray = ray_toward(world, hero, HERO_CHEST, edit); ray_goes_on(&ray);) {
        ray_step(&ray);
        const Point at = ray_cell(world, &ray);
        const Material *there = terrain_material(world, at.x, at.y);
        if (!there || there->strength >= UNBREAKABLE) break;
        if (kind_at(world, at.x, at.y) == KIND_AIR) continue;
        world_set(world, at.x, at.y, (Cell){0});
        return true;
    }
    return false;
}

bool hero_throw(World *world, const Edit *edit) {
    const Hero *hero = hero_numbered(world, edit->hero);
    const Material *material = &world->materials.of[edit->kind];
    if (!hero || hero->health == 0 || material->hero) return false;
    if (edit->kind != KIND_AIR && material->phase != PHASE_SOLID)
        return throw_loose(world, hero, edit);
    int done = 0;
    while (done < edit->size && (edit->kind ? lay_solid : erase_first)(world, hero, edit)) done++;
    return done > 0;
}

bool heroes_erase(World *world, const Edit *edit, int y, int left, int right) {
    bool erased = false;
    EACH_HERO (world, hero) {
        const bool spared = edit->spared_heroes >> (hero - world->heroes->of) & 1;
        if (spared || hero->x < left || hero->x > right || hero->y + HERO_HEIGHT / 2 != y) continue;
        hero_remove(world, hero);
        erased = true;
    }
    return erased;
}
