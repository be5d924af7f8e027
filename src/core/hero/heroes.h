// A world's heroes, for the core's own systems.
#pragma once

#include "core/world.h"

typedef struct Heroes {
    uint64_t used; // a bit for each
    bool awake;    // one has changed since the last tick began
    Hero of[MAX_HEROES];
} Heroes;

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare
#define EACH_HERO(world, hero)                                                                     \
    for (Hero *hero = hero_after(world, NULL); hero; hero = hero_after(world, hero))
// NOLINTEND(bugprone-macro-parentheses)

Hero *hero_after(const World *world, const Hero *hero);
// NULL if there is no such hero.
Hero *hero_numbered(const World *world, int number);
// Adds one at the nearest place with room. False if there are too many, or one started just there.
bool heroes_add(World *world, Point start);
void hero_remove(World *world, Hero *hero);
// Notes that a hero has changed, for the view and for the sensors beside it.
void hero_changed(World *world, const Hero *hero);

// The living hero whose box, widened by `margin`, holds a cell; or NULL.
Hero *heroes_at(const World *world, int x, int y, int margin);
// These do nothing unless a hero is at the cell. The first takes the speed of a Cell.
void heroes_blast(World *world, int x, int y, Point speed, int force);
// True if a hero is in the way.
bool heroes_stop_beam(World *world, int x, int y);
