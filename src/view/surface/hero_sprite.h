// Heroes as dots.
#pragma once

#include "view/surface/dot.h"

// Which picture of its pose a hero shows: they alternate as it moves.
int hero_stride(const Hero *hero);
// Lays the heroes over `count` dots of a row, each `span` cells a side, from the dot at (x, y).
void hero_sprites_lay(const World *world, int x, int y, int span, int count, Dot *dots);
