#include "core/generate/land.h"
#include "core/maths.h"

#include <stdlib.h>

// Plants drink, so none is put where it would touch water.
static void sprout(Land *land, int x, int y, Kind kind) {
    for (int i = 0; i < 9; i++)
        if (land_get(land, x + i % 3 - 1, y + i / 3 - 1) == land->water) return;
    const Kind there = land_get(land, x, y);
    if (there == KIND_AIR || there == land->plant) land_set(land, x, y, kind);
}

static void grow_stalk(Land *land, int x, int y, int height, int girth, Kind kind) {
    for (int dx = 0; dx < girth; dx++)
        for (int dy = -girth; dy < height; dy++) sprout(land, x + dx - girth / 2, y + dy, kind);
}

static void grow_leafy(Land *land, int x, int y, int height) {
    const int radius = height * 2 / 5 + 1, middle = y + height - radius / 2;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            if (dx * dx + 2 * dy * dy <= radius * radius + land_random(land, radius + 1))
                sprout(land, x + dx, middle + dy, land->plant);
    grow_stalk(land, x, y, middle - y - radius / 3, 1 + height / 12, land->wood);
}

static void grow_pine(Land *land, int x, int y, int height) {
    for (int down = 0; down < height * 3 / 4; down++)
        for (int reach = (down + down % 4) / 3, dx = -reach; dx <= reach; dx++)
            sprout(land, x + dx, y + height - down, land->plant);
    grow_stalk(land, x, y, height / 3 + 1, 1 + height / 16, land->wood);
}

static void grow_palm(Land *land, int x, int y, int height) {
    const int lean = land_random(land, height + 1) - height / 2, reach = height / 2 + 1;
    for (int dy = 0; dy < height; dy++)
        for (int dx = 0; dx <= height / 14; dx++)
            sprout(land, x + dx + lean * dy * dy / (height * height), y + dy, land->wood);
    for (int rise = 1; rise <= 3; rise += height < 12 ? 2 : 1)
        for (int dx = -reach; dx <= reach; dx++) {
            const int out = abs(dx), dy = (rise * out * reach - 2 * out * out - out) / (2 * reach);
            grow_stalk(land, x + lean + dx, y + height + dy, 0, 1, land->plant);
        }
}

static void grow_cactus(Land *land, int x, int y, int height) {
    const int girth = 1 + height / 12;
    grow_stalk(land, x, y, height * 3 / 4, girth, land->plant);
    for (int side = -1; side <= 1; side += 2) {
        const int elbow = y + height / 4 + land_random(land, height / 4 + 1);
        for (int dx = 1; dx < 2 * girth; dx++)
            grow_stalk(land, x + side * dx, elbow, 0, girth, land->plant);
        grow_stalk(land, x + side * 2 * girth, elbow, height / 4, girth, land->plant);
    }
}

static bool is_fertile(const Land *land, int x, Kind soil) {
    const int y = land->ground[x];
    const Kind above = land_get(land, x, y);
    return land_get(land, x, y - 1) == soil && (above == KIND_AIR || above == land->plant);
}

void land_grow(Land *land, Kind soil, Tree tree, int spacing) {
    static void (*const growers[])(Land *, int, int, int) = {
        [TREE_LEAFY] = grow_leafy,
        [TREE_PALM] = grow_palm,
        [TREE_PINE] = grow_pine,
        [TREE_CACTUS] = grow_cactus,
    };
    const int size = clamp_int(land->height / 8, 3, 26);
    for (int x = 0, next = land_random(land, size); x < land->width; x++) {
        if (!is_fertile(land, x, soil)) continue;
        const int y = land->ground[x];
        if (soil == land->dirt) {
            sprout(land, x, y, land->plant);
            if (land_random(land, 9) == 0 && land_get(land, x, y) == land->plant)
                sprout(land, x, y + 1, land->flower);
        }
        if (--next > 0) continue;
        growers[tree](land, x, y, size + land_random(land, size * 2 / 3));
        next = size + land_random(land, 2 * size * spacing);
    }
}
