#include "core/hero/contact.h"

#include "core/bodies/push.h"
#include "core/hero/health.h"
#include "core/hero/terrain.h"
#include "core/rules/cluster.h"
#include "core/rules/rule.h"

#include <stdlib.h>

enum {
    CELL_WEIGHT = 1000, // of water, as bodies_press takes it
    WEIGHT = 4 * CELL_WEIGHT,
    STRONGEST_PUSH = 80 * CELL_WEIGHT,
    PUSHING_SPEED = HERO_CELL / 6,
    CRUSHING_MASS = 12, // in cells of water
    CRUSH_HARM = 6 * HARM_POINT,
    ARM_REACH = 4,
};

static int belt_speed(World *world, int x, int y) {
    const RuleContext belt = ctx_at(world, wrap_x(world, x), y, 0);
    const Behaviour *conveys = material_behaviour(belt.material, "convey");
    if (!conveys || !ctx_is_on(&belt)) return 0;
    return ctx_facing(&belt).x * behaviour_speed(conveys) * HERO_CELL / SPEED_UNIT;
}

Point hero_ride(World *world, const Hero *hero, Rect support) {
    Point speed = {0};
    for (int y = support.y; y < support.y + support.height; y++)
        for (int i = 0; i < HERO_WIDTH; i++) {
            const int x = hero->x + (i == 2 ? -1 : i); // the middle first
            if (!terrain_material(world, x, y)) continue;
            if (bodies_velocity_at(world, x, y, &speed)) {
                const int limit = max_int(bodies_mass_at(world, x, y), 1) * CELL_WEIGHT;
                bodies_press(world, x, y, 0, -1, min_int(WEIGHT, limit));
                return speed;
            }
            if ((speed.x = belt_speed(world, x, y))) return speed;
        }
    return speed;
}

// At the lowest cell, so that a crate slides rather than tips.
void hero_push(World *world, const Hero *hero, Rect ahead, int way) {
    for (int y = hero->y; y < hero->y + HERO_HEIGHT; y++) {
        Point speed;
        if (terrain_at(world, ahead.x, y) != TERRAIN_SOLID ||
            !terrain_material(world, ahead.x, y) || !bodies_velocity_at(world, ahead.x, y, &speed))
            continue;
        const int force = min_int(max_int(bodies_mass_at(world, ahead.x, y), 1), 1000) * 1500;
        if (speed.x * way < PUSHING_SPEED)
            bodies_press(world, ahead.x, y, way, 0, min_int(force, STRONGEST_PUSH));
        return;
    }
}

// The heaviest solid in a hero's box.
typedef struct {
    Point cell, speed;
    int mass; // 0 if there is none
} Intruder;

static Intruder find_intruder(const World *world, Rect box) {
    Intruder worst = {0};
    for (Point at = {0, box.y}; at.y < box.y + box.height; at.y++)
        for (at.x = box.x; at.x < box.x + box.width; at.x++) {
            if (!terrain_material(world, at.x, at.y) ||
                terrain_at(world, at.x, at.y) != TERRAIN_SOLID)
                continue;
            Intruder found = {at, {0}, INT32_MAX};
            if (bodies_velocity_at(world, at.x, at.y, &found.speed))
                found.mass = max_int(bodies_mass_at(world, at.x, at.y), 1);
            if (found.mass > worst.mass) worst = found;
        }
    return worst;
}

// Each new box overlaps the old one, so no wall can be between them.
static bool step_aside(const World *world, Hero *hero, Point speed) {
    const int side = speed.x ? sign_of(speed.x) : -hero->facing;
    const Point ways[] = {{0, 1},     {side, 0},     {-side, 0},     {0, -1}, {0, 2}, {side, 1},
                          {-side, 1}, {2 * side, 0}, {-2 * side, 0}, {0, -2}, {0, 3}, {0, 4}};
    const int count = (int)(sizeof ways / sizeof *ways) - (speed.y > 0 ? 0 : 2);
    for (int i = 0; i < count; i++) {
        const Point to = {hero->x + ways[i].x, hero->y + ways[i].y};
        if (terrain_in(world, hero_box_at(to.x, to.y)) & TERRAIN_SOLID) continue;
        hero->x = wrap_x(world, to.x);
        hero->y = to.y;
        return true;
    }
    return false;
}

// An edge may have closed on it, or a resize have cut through it.
static void step_inside(const World *world, Hero *hero) {
    const int margin = world->edges == EDGES_SOLID ? min_int(HERO_WIDTH, world->width - 1) / 2 : 0;
    hero->x = clamp_int(wrap_x(world, hero->x), margin, world->width - 1 - margin);
    hero->y = max_int(min_int(hero->y, world->height - HERO_HEIGHT), 0);
}

void hero_give_way(World *world, Hero *hero) {
    if (world->edges != EDGES_OPEN) step_inside(world, hero);
    const Intruder solid = find_intruder(world, hero_box_at(hero->x, hero->y));
    if (!solid.mass) return;
    const bool heavy = solid.mass >= CRUSHING_MASS;
    if (step_aside(world, hero, solid.speed)) {
        const int blow = max_int(abs(solid.speed.x - hero->vx), abs(solid.speed.y - hero->vy));
        if (!heavy || blow <= HERO_CELL || !(solid.speed.x || solid.speed.y)) return;
        hero->vx = clamp_int(solid.speed.x, -HERO_TOP_SPEED, HERO_TOP_SPEED);
        hero->vy = clamp_int(solid.speed.y, -HERO_TOP_SPEED, HERO_TOP_SPEED);
        hero_harm(hero, blow * 10 * HARM_POINT / HERO_CELL);
    } else if (heavy) {
        hero_harm(hero, CRUSH_HARM);
    } else {
        const int away = solid.cell.x == hero->x ? hero->facing : solid.cell.x - hero->x;
        bodies_push(world, solid.cell.x, solid.cell.y, away * SPEED_UNIT / 2, SPEED_UNIT / 2);
    }
}

void hero_bump_switch(World *world, Hero *hero, Rect ahead) {
    const bool was_at_switch = hero->at_switch;
    hero->at_switch = false;
    for (int y = ahead.y; y < ahead.y + ahead.height && !hero->at_switch; y++) {
        const Material *material = terrain_material(world, ahead.x, y);
        hero->at_switch = material && material->machine == MACHINE_SWITCH;
        if (hero->at_switch && !was_at_switch) world_operate(world, wrap_x(world, ahead.x), y);
    }
}

static bool arm_passes(const RuleContext *ctx, Offset at, Selector unused) {
    (void)unused;
    return terrain_at(ctx->world, ctx->x + at.x, ctx->y + at.y) != TERRAIN_SOLID ||
           material_is_flippable(ctx_material(ctx, at));
}

bool hero_use(World *world, const Hero *hero) {
    const int middle = hero->y + HERO_HEIGHT / 2;
    if (!is_inside(world, hero->x, middle)) return false;
    RuleContext ctx = ctx_at(world, hero->x, middle, 0);
    Cluster reach;
    cluster_find(&reach, &ctx, ARM_REACH + 1, arm_passes, 0);
    for (const Offset *at = reach.cells; at < reach.cells + reach.count; at++)
        if (material_is_flippable(ctx_material(&ctx, *at))) {
            world_operate(world, ctx_x(&ctx, *at), middle + at->y);
            return true;
        }
    return false;
}
