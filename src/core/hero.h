// Characters that walk about in a world. A hero owns no cells: it is a box that solids and piles
// stop, and that liquid, gas and falling grains pass through.
// Part of the public interface: include core/scree.h to get it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct World World;

enum {
    MAX_HEROES = 64,
    HERO_WIDTH = 3,
    HERO_HEIGHT = 5,
    HERO_HEALTH = 100,
    HERO_BREATH = 480, // ticks
};

// How long a direction lasts, if not for a number of ticks.
enum {
    HERO_HELD = 0,     // until it is changed, as while a key is down
    HERO_LATCHED = -1, // the same, but up or down ends once there is nothing to climb, swim or dig
    HERO_MAX_TICKS = 30000,
};

typedef struct {
    int way;   // -1, 0 or 1
    int ticks; // that are left, or one of the two above
} HeroAxis;

// What a player asks of a hero.
typedef struct {
    HeroAxis x, y;
    bool jump; // once: now, or if it lands within a few ticks
    bool use;  // once: flips the nearest switch or valve in reach
} HeroControls;

typedef enum {
    POSE_STANDING,
    POSE_WALKING,
    POSE_AIRBORNE,
    POSE_SWIMMING,
    POSE_CLIMBING,
    POSE_DIGGING,
    POSE_DEAD,
} HeroPose;

// Every member is an int, so that one table can save them all.
typedef struct {
    int x, y; // the cell at the middle of its feet
    int health, breath, deaths;
    int pose;    // a HeroPose
    int facing;  // -1 or 1
    int hurt;    // the ticks for which it still shows its last hurt
    int burning; // the ticks for which it will still burn
    HeroAxis want_x, want_y;

    int start_x, start_y;
    int part_x, part_y; // its progress toward the next cell, in 256ths, either way
    int vx, vy;         // in 256ths of a cell a tick
    int harm;           // in 16ths, toward the next point of health
    int jump_wanted;    // ticks left
    int jump_allowed;   // ticks left: it can still jump just after walking off an edge
    int work;           // ticks spent on digging or rising out of a pile, or since it died
    int has_landed;     // its first fall does no harm
    int at_switch;      // it has flipped the switch that it is walking into
} Hero;

// The hero of a number below MAX_HEROES, or NULL. A hero keeps its number.
const Hero *world_hero(const World *world, int number);
bool world_has_heroes(const World *world);
// Turns each group of cells of a hero's material into a hero, as the next tick would.
void world_find_heroes(World *world);
