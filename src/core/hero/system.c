// A tick of the heroes, and their section of a save.
#include "core/system.h"
#include "core/hero/contact.h"
#include "core/hero/health.h"
#include "core/hero/heroes.h"
#include "core/hero/move.h"
#include "core/hero/terrain.h"

#include <string.h>

enum { OFF_WORLD = 2 * HERO_HEIGHT }; // how far beyond an open edge a hero can be

static bool has_left(const World *world, const Hero *hero) {
    return hero->y <= -HERO_HEIGHT || hero->y >= world->height || hero->x < -1 ||
           hero->x > world->width;
}

static void step_hero(World *world, Hero *hero) {
    if (hero->health == 0) {
        hero_await_return(world, hero);
        return;
    }
    hero_give_way(world, hero);
    if (hero->health) hero_move(world, hero);
    if (hero->health) hero_suffer(world, hero);
    if (has_left(world, hero)) hero_harm(hero, HERO_HEALTH * HARM_POINT);
}

static void step(World *world) {
    world_find_heroes(world);
    if (world->heroes) world->heroes->awake = false;
    EACH_HERO (world, hero) {
        const Hero before = *hero;
        step_hero(world, hero);
        if (!memcmp(&before, hero, sizeof before)) continue;
        hero_changed(world, &before);
        hero_changed(world, hero);
    }
}

static int awake(const World *world) {
    return world->heroes && world->heroes->awake;
}

#define FIELD(member, low, high)                                                                   \
    { offsetof(Hero, member), low, high }

static const struct {
    size_t offset;
    int low, high;
} fields[] = {
    FIELD(x, -2 * OFF_WORLD, WORLD_MAX_SIDE + 2 * OFF_WORLD),
    FIELD(y, -2 * OFF_WORLD, WORLD_MAX_SIDE + 2 * OFF_WORLD),
    FIELD(health, 0, HERO_HEALTH),
    FIELD(breath, 0, HERO_BREATH),
    FIELD(deaths, 0, INT32_MAX),
    FIELD(pose, POSE_STANDING, POSE_DEAD),
    FIELD(facing, -1, 1),
    FIELD(hurt, 0, HURT_TICKS),
    FIELD(burning, 0, BURNING_TICKS),
    FIELD(want_x.way, -1, 1),
    FIELD(want_x.ticks, HERO_LATCHED, HERO_MAX_TICKS),
    FIELD(want_y.way, -1, 1),
    FIELD(want_y.ticks, HERO_LATCHED, HERO_MAX_TICKS),
    FIELD(start_x, 0, WORLD_MAX_SIDE - 1),
    FIELD(start_y, 0, WORLD_MAX_SIDE - 1),
    FIELD(part_x, 1 - HERO_CELL, HERO_CELL - 1),
    FIELD(part_y, 1 - HERO_CELL, HERO_CELL - 1),
    FIELD(vx, -HERO_TOP_SPEED, HERO_TOP_SPEED),
    FIELD(vy, -HERO_TOP_SPEED, HERO_TOP_SPEED),
    FIELD(harm, 0, HARM_POINT - 1),
    FIELD(jump_wanted, 0, JUMP_GRACE),
    FIELD(jump_allowed, 0, JUMP_GRACE),
    FIELD(work, 0, DEAD_TICKS),
    FIELD(has_landed, 0, 1),
    FIELD(at_switch, 0, 1),
};

enum { FIELD_COUNT = sizeof fields / sizeof *fields };
_Static_assert(FIELD_COUNT * sizeof(int) == sizeof(Hero), "each member of a hero is saved");

static void write_heroes(const World *world, Writer *writer) {
    if (!world_has_heroes(world)) return;
    write_number(writer, (int64_t)world->heroes->used);
    EACH_HERO (world, hero)
        for (int i = 0; i < FIELD_COUNT; i++) {
            int value;
            memcpy(&value, (const char *)hero + fields[i].offset, sizeof value);
            write_number(writer, value);
        }
}

static void read_heroes(World *world, Reader *reader) {
    world->heroes = calloc(1, sizeof *world->heroes);
    world->out_of_memory |= !world->heroes;
    if (!world->heroes) return;
    world->heroes->used = (uint64_t)read_number(reader, INT64_MIN, INT64_MAX);
    EACH_HERO (world, hero) {
        for (int i = 0; i < FIELD_COUNT; i++) {
            const int value = (int)read_number(reader, fields[i].low, fields[i].high);
            memcpy((char *)hero + fields[i].offset, &value, sizeof value);
        }
        reader->failed |= !is_inside(world, hero->start_x, hero->start_y);
        hero_changed(world, hero);
    }
}

// One that is cut off goes, as cells do.
static void resized(World *world, int shift) {
    EACH_HERO (world, hero) {
        hero->x += shift;
        hero->start_x = clamp_int(hero->start_x + shift, 0, world->width - 1);
        hero->start_y = min_int(hero->start_y, world->height - 1);
        if (hero->health == 0) hero->x = hero->start_x, hero->y = hero->start_y;
        if (has_left(world, hero)) hero_remove(world, hero);
    }
}

static void release(World *world) {
    EACH_HERO (world, hero) hero_changed(world, hero);
    free(world->heroes);
    world->heroes = NULL;
}

const System hero_system = {.step = step,
                            .awake = awake,
                            .tag = "HERO",
                            .write = write_heroes,
                            .read = read_heroes,
                            .resized = resized,
                            .release = release};
