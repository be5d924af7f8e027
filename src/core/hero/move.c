#include "core/hero/move.h"

#include "core/hero/contact.h"
#include "core/hero/dig.h"
#include "core/hero/health.h"
#include "core/hero/terrain.h"
#include "core/liquid/liquid.h"

#include <stdlib.h>

// Speeds are in 256ths of a cell a tick, and accelerations in the same for each tick.
enum {
    GRAVITY = HERO_CELL / SPEED_UNIT,
    WALK_SPEED = 86, // 20 cells a second
    SWIM_SPEED = 56,
    CLIMB_SPEED = 56,
    FLOAT_SPEED = 24,
    JUMP_SPEED = 250,                 // 7 cells high
    SAFE_LANDING = 5 * HERO_CELL / 2, // after a fall of 50 cells
    GROUND_GRIP = 43,
    AIR_CONTROL = 12,
    GALE = SPEED_UNIT, // in the units of Wind
    STEP_HEIGHT = 2,
    BANK_HEIGHT = HERO_HEIGHT + 1, // that it can pull itself up on to, out of water or off a rope
    RISING_TICKS = 4,              // for each cell of a pile that grows round its feet
};

static int approach(int value, int goal, int most) {
    return value + clamp_int(goal - value, -most, most);
}

static bool is_blocked(const World *world, const Hero *hero, int dx, int dy) {
    return terrain_in(world, hero_edge(hero, dx, dy)) & TERRAIN_BLOCKS;
}

static bool has_floor(const World *world, const Hero *hero) {
    if (is_blocked(world, hero, 0, -1)) return true;
    for (int x = hero->x - 1; hero->want_y.way >= 0 && x <= hero->x + 1; x++)
        if (terrain_is_rope_bridge(world, x, hero->y - 1)) return true;
    return false;
}

static bool has_handhold(const World *world, const Hero *hero, int rise) {
    return terrain_in(world, hero_box_at(hero->x, hero->y + rise)) & TERRAIN_HANDHOLD;
}

static bool is_wet_at(const World *world, const Hero *hero, int row) {
    return terrain_in(world, (Rect){hero->x - 1, hero->y + row, HERO_WIDTH, 1}) & TERRAIN_LIQUID;
}

static bool is_on_foot(const Hero *hero) {
    return hero->pose == POSE_STANDING || hero->pose == POSE_WALKING;
}

// It floats with its head and chest clear.
static HeroPose find_pose(const World *world, const Hero *hero) {
    const bool grounded = hero->vy <= 0 && has_floor(world, hero);
    const bool leaping = hero->vy > CLIMB_SPEED;
    const int up = hero->want_y.way;
    const bool grabs = up > 0 || (!grounded && (up < 0 || hero->pose == POSE_CLIMBING));
    // Grass round its feet must not keep it from jumping.
    const Rect hands = {hero->x - 1, hero->y + HERO_CHEST, HERO_WIDTH, HERO_HEIGHT - HERO_CHEST};
    const bool holds = hero->pose == POSE_CLIMBING && !grounded
                           ? has_handhold(world, hero, 0)
                           : terrain_in(world, hands) & TERRAIN_HANDHOLD;
    if (grabs && !leaping && holds) return POSE_CLIMBING;
    if (is_wet_at(world, hero, HERO_CHEST) ||
        (!grounded && !leaping && is_wet_at(world, hero, HERO_CHEST - 1)))
        return POSE_SWIMMING;
    if (!grounded) return POSE_AIRBORNE;
    return hero->want_x.way ? POSE_WALKING : POSE_STANDING;
}

// Up, over a ledge, if it is no higher than `most`.
static bool step_up(const World *world, Hero *hero, int way, int most) {
    Hero raised = *hero;
    for (int rise = 0; rise < most && !is_blocked(world, &raised, 0, 1); rise++) {
        raised.y++;
        if (is_blocked(world, &raised, way, 0)) continue;
        hero->y = raised.y;
        return true;
    }
    return false;
}

// It keeps to the ground down a slope, and to the top of a rope bridge that rises.
static void follow_ground(const World *world, Hero *hero) {
    Hero moved = *hero;
    for (int row = 0; row < STEP_HEIGHT && hero->want_y.way >= 0; row++)
        if (terrain_is_rope_bridge(world, hero->x, moved.y + row))
            while (hero->y <= moved.y + row && !is_blocked(world, hero, 0, 1)) hero->y++;
    moved.y = hero->y;
    for (int drop = 0; drop < STEP_HEIGHT && !has_floor(world, &moved); drop++) moved.y--;
    if (has_floor(world, &moved)) hero->y = moved.y;
}

static int step_height(const Hero *hero) {
    if (hero->pose == POSE_SWIMMING || hero->pose == POSE_CLIMBING) return BANK_HEIGHT;
    return hero->pose == POSE_AIRBORNE ? hero->vy <= 0 : STEP_HEIGHT;
}

static void move_sideways(World *world, Hero *hero, int speed) {
    const int way = sign_of(speed);
    const bool walks = way == hero->want_x.way;
    hero->part_x = speed ? hero->part_x + speed : 0;
    for (; abs(hero->part_x) >= HERO_CELL; hero->part_x -= way * HERO_CELL) {
        if (walks) hero_bump_switch(world, hero, hero_edge(hero, way, 0));
        if (is_blocked(world, hero, way, 0) &&
            !(walks && step_up(world, hero, way, step_height(hero)))) {
            if (walks) hero_push(world, hero, hero_edge(hero, way, 0), way);
            // It stays on the point of moving, so that it pushes in every tick, and can rest.
            hero->part_x = walks ? way * (HERO_CELL - 1) : 0;
            hero->vx = 0;
            return;
        }
        hero->x = wrap_x(world, hero->x + way);
        if (is_on_foot(hero)) follow_ground(world, hero);
    }
}

static void land(Hero *hero) {
    if (hero->has_landed) hero_harm(hero, (-hero->vy - SAFE_LANDING) * HARM_POINT / 4);
    hero->has_landed = true;
}

static void move_upright(const World *world, Hero *hero, int speed) {
    const int way = sign_of(speed);
    const bool stopped = way > 0 ? is_blocked(world, hero, 0, 1) : has_floor(world, hero);
    hero->part_y = speed && !stopped ? hero->part_y + speed : 0;
    bool hits = speed && stopped;
    for (; !hits && abs(hero->part_y) >= HERO_CELL; hero->part_y -= way * HERO_CELL) {
        hero->y += way;
        hits = way > 0 ? is_blocked(world, hero, 0, 1) : has_floor(world, hero);
    }
    if (!hits) return;
    if (way < 0) land(hero);
    hero->vy = hero->part_y = 0;
}

static void fly(Hero *hero) {
    const int goal = hero->want_x.way * WALK_SPEED;
    const bool thrown = abs(hero->vx) > WALK_SPEED && goal * hero->vx >= 0;
    hero->vx = approach(hero->vx, goal, thrown ? 1 : AIR_CONTROL);
    hero->vy = max_int(hero->vy - GRAVITY, -HERO_TOP_SPEED);
}

static void swim(const World *world, Hero *hero) {
    const int up = hero->want_y.way;
    const bool submerged = is_wet_at(world, hero, HERO_CHEST);
    const int goal = up < 0 ? -SWIM_SPEED : !submerged ? 0 : up ? SWIM_SPEED : FLOAT_SPEED;
    hero->vx = approach(hero->vx, hero->want_x.way * SWIM_SPEED, 8 + abs(hero->vx) / 8);
    hero->vy = approach(hero->vy, goal, 8 + abs(hero->vy) / 4);
    hero->has_landed = true;
}

static int current_at(const World *world, int x, int y) {
    enum { CURRENT_CELL = 65536 }; // a cell a tick, as liquid_current gives it
    return is_inside(world, x, y) ? liquid_current(world, x, y) / (CURRENT_CELL / HERO_CELL) : 0;
}

static void climb(const World *world, Hero *hero) {
    const int up = hero->want_y.way;
    hero->vx = hero->want_x.way * CLIMB_SPEED;
    hero->vy = up > 0 && !has_handhold(world, hero, 1) ? 0 : up * CLIMB_SPEED;
    hero->has_landed = true;
}

// Up with a direction leaps off a rope. On the ground, Up that is held jumps again and again.
static void jump(const World *world, Hero *hero) {
    const bool afloat = hero->pose == POSE_SWIMMING && !is_wet_at(world, hero, HERO_CHEST);
    const bool leaves_rope = hero->pose == POSE_CLIMBING && hero->want_x.way;
    const bool held = hero->want_y.way > 0 && hero->want_y.ticks == HERO_HELD && is_on_foot(hero);
    if (hero->pose == POSE_AIRBORNE)
        hero->jump_allowed -= hero->jump_allowed > 0;
    else
        hero->jump_allowed = is_on_foot(hero) || afloat || leaves_rope ? JUMP_GRACE : 0;
    if ((hero->jump_wanted || held) && hero->jump_allowed && !is_blocked(world, hero, 0, 1)) {
        hero->vy = JUMP_SPEED;
        hero->pose = POSE_AIRBORNE;
        hero->jump_wanted = hero->jump_allowed = 0;
    }
    hero->jump_wanted -= hero->jump_wanted > 0;
}

// A pile that grows slowly lifts it. One that is over its knees holds it until it digs.
static bool dig_or_rise(World *world, Hero *hero) {
    const Rect box = hero_box_at(hero->x, hero->y);
    const int way = hero->want_x.way, up = hero->want_y.way;
    const bool buried =
        terrain_in(world, (Rect){hero->x, box.y + STEP_HEIGHT, 1, HERO_HEIGHT - STEP_HEIGHT}) &
        TERRAIN_PILE;
    const bool wades = terrain_at(world, hero->x, hero->y) == TERRAIN_PILE;
    if (up < 0 && hero->pose != POSE_AIRBORNE && hero->pose != POSE_CLIMBING &&
        ((way && hero_dig(world, hero, way, 0)) || (!way && hero_dig(world, hero, 0, -1))))
        return true;
    if (buried && up > 0 && hero_dig(world, hero, 0, 1)) return true;
    if (!wades || up < 0 || (buried && up == 0) || is_blocked(world, hero, 0, 1)) {
        hero->work = 0;
        return false;
    }
    if (++hero->work >= RISING_TICKS) hero->y++, hero->work = 0;
    return buried;
}

static void blow(const World *world, Hero *hero) {
    if (!is_inside(world, hero->x, hero->y + HERO_CHEST)) return;
    const Wind wind = world_wind(world, hero->x, hero->y + HERO_CHEST);
    if (abs(wind.vx) > GALE) hero->vx += (wind.vx * HERO_CELL / SPEED_UNIT - hero->vx) / 16;
    if (wind.vy > GALE) hero->vy += (wind.vy * HERO_CELL / SPEED_UNIT - hero->vy) / 16;
    hero->vx = clamp_int(hero->vx, -HERO_TOP_SPEED, HERO_TOP_SPEED);
    hero->vy = clamp_int(hero->vy, -HERO_TOP_SPEED, HERO_TOP_SPEED);
}

static void count_down(HeroAxis *axis) {
    if (axis->ticks > 0 && --axis->ticks == 0) axis->way = 0;
}

static void travel(World *world, Hero *hero) {
    Point carried = {0};
    jump(world, hero);
    if (hero->pose == POSE_AIRBORNE) {
        fly(hero);
    } else if (hero->pose == POSE_SWIMMING) {
        swim(world, hero);
        carried.x = current_at(world, hero->x, hero->y + HERO_CHEST - 1);
    } else if (hero->pose == POSE_CLIMBING) {
        climb(world, hero);
        carried = hero_ride(world, hero, hero_box_at(hero->x, hero->y));
    } else {
        hero->vx = approach(hero->vx, hero->want_x.way * WALK_SPEED, GROUND_GRIP);
        land(hero);
        hero->vy = 0;
        carried.x = hero_ride(world, hero, hero_edge(hero, 0, -1)).x;
    }
    blow(world, hero);
    move_sideways(world, hero, clamp_int(hero->vx + carried.x, -HERO_TOP_SPEED, HERO_TOP_SPEED));
    move_upright(world, hero, clamp_int(hero->vy + carried.y, -HERO_TOP_SPEED, HERO_TOP_SPEED));
}

void hero_move(World *world, Hero *hero) {
    if (hero->want_x.way) hero->facing = hero->want_x.way;
    hero->pose = (int)find_pose(world, hero);
    if (dig_or_rise(world, hero)) {
        hero->pose = POSE_DIGGING;
        hero->vx = hero->vy = hero->jump_wanted = 0;
    } else {
        travel(world, hero);
    }
    if (hero->health == 0) hero->pose = POSE_DEAD;
    const bool afloat =
        hero->pose == POSE_SWIMMING && hero->want_y.way > 0 && !is_wet_at(world, hero, HERO_CHEST);
    if (hero->want_y.ticks == HERO_LATCHED && (is_on_foot(hero) || afloat))
        hero->want_y = (HeroAxis){0};
    count_down(&hero->want_x);
    count_down(&hero->want_y);
}
