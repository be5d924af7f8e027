// A character is twice as tall as it is wide, so it shows two dots: as ASCII, or as half blocks.
#pragma once

#include "view/inks.h"

Tile tile_for(Inks *inks, Dot upper, Dot lower);
