// Curses' pairs of colours, on a terminal with at most 16. Eight colours and the default make 80
// mixes but have only 63 pairs, and past those alloc_pair gives numbers that curses will not draw.
#pragma once

#include "view/frame.h"

enum { FEW_COLORS = 16, MIXES = (FEW_COLORS + 1) * (FEW_COLORS + 1) };

// All zeros is a new one.
typedef struct {
    uint8_t of[MIXES]; // 0 if the mix has none
} ColorPairs;

// The pair for a tile's colours, on curses' current screen, which is to show `shown`. It is 0, the
// default colours, if that frame alone uses every pair.
int color_pairs_find(ColorPairs *pairs, const Frame *shown, Tile tile);
