// What hurts a hero, its death, and its return.
#pragma once

#include "core/world.h"

enum {
    HARM_POINT = 16, // harm is counted in parts of a point of health
    HURT_TICKS = 12,
    BURNING_TICKS = 90,
    DEAD_TICKS = 60,
};

void hero_harm(Hero *hero, int harm);
// A tick of heat, acid and lack of air.
void hero_suffer(const World *world, Hero *hero);
// A tick of a dead hero. It comes back at its start, once there is room there.
void hero_await_return(const World *world, Hero *hero);
// Keeps only its start, its count of deaths, and any key that is held.
void hero_revive(Hero *hero, Point feet);
