#include "tui/color_pairs.h"

#include <curses.h>
#include <string.h>

static int mix_of(Tile tile) {
    return (tile.fore + 1) * (FEW_COLORS + 1) + tile.back + 1;
}

static void free_unseen(ColorPairs *pairs, const Frame *shown) {
    bool seen[MIXES] = {0};
    for (int i = 0; i < shown->cols * shown->rows; i++) seen[mix_of(shown->tiles[i])] = true;
    for (int mix = 0; mix < MIXES; mix++)
        if (!seen[mix]) pairs->of[mix] = 0;
}

// The lowest that is not in use, or 0.
static uint8_t spare(const ColorPairs *pairs) {
    for (int pair = 1; pair < COLOR_PAIRS && pair <= UINT8_MAX; pair++)
        if (!memchr(pairs->of, pair, sizeof pairs->of)) return (uint8_t)pair;
    return 0;
}

int color_pairs_find(ColorPairs *pairs, const Frame *shown, Tile tile) {
    uint8_t *pair = &pairs->of[mix_of(tile)];
    if (*pair) return *pair;
    if (!spare(pairs)) free_unseen(pairs, shown);
    *pair = spare(pairs);
    if (*pair) init_pair(*pair, (short)tile.fore, (short)tile.back);
    return *pair;
}
