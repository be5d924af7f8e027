// The textbook falling-sand automaton: a fixed ruler, since times differ from machine to machine.
#pragma once

#include "core/scree.h"

// The CPU seconds that it takes to run the world's sand, water and solids; negative if memory ran
// out.
double baseline_seconds(const World *world, int ticks);
