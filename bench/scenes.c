#include "scenes.h"

#include <assert.h>
#include <string.h>

static const char *sandfall(Place at) {
    return at.y >= at.height / 2 && at.chance < 2 ? "sand" : NULL;
}

static const char *dam(Place at) {
    return at.x < at.width / 3 ? "water" : NULL;
}

static const char *mix(Place at) {
    return at.chance == 0 ? "sand" : at.chance == 1 ? "water" : NULL;
}

static const char *settled(Place at) {
    return at.y < at.height / 2 ? "sand" : NULL;
}

// Trays of oil on wood from floor to roof, all alight, with shafts between them for air.
static const char *inferno(Place at) {
    const int x = at.x % 64, y = at.y % 16;
    if (x < 8 || y > 6) return NULL;
    if (x == 8 || x == 63) return "wall";
    return y < 4 ? "wood" : y < 6 ? "oil" : at.chance ? NULL : "fire";
}

static const char *flames(Place at) {
    return at.chance == 0 ? "fire" : at.chance == 1 ? "smoke" : NULL;
}

static const char *circuits(Place at) {
    return at.chance < 2 ? "metal" : at.chance == 2 ? "inverter" : NULL;
}

static const char *pumps(Place at) {
    return at.chance < 2 ? "water" : at.chance == 2 ? "pump" : NULL;
}

static const char *crates(Place at) {
    return at.x % 8 < 4 && (at.height - 1 - at.y) % 8 < 4 ? "block" : NULL;
}

static const char *ropes(Place at) {
    return (at.height - 1 - at.y) % 8 == 2 && at.x % 64 >= 2 && at.x % 64 < 62 ? "rope" : NULL;
}

// The lower half is a stack of wood beside a pool of oil, both lit all along the top.
static const char *burning(Place at) {
    if (at.y < at.height / 2) return at.x < at.width / 2 ? "wood" : "oil";
    return at.y < at.height / 2 + 4 ? "fire" : NULL;
}

// Half a world of water, with heaters all through it, under a cold roof.
static const char *boiling(Place at) {
    if (at.y == at.height - 1) return "cooler";
    if (at.y >= at.height / 2) return NULL;
    return at.y % 32 == 0 && at.x % 16 < 12 ? "heater" : "water";
}

// Sand and stone mined with charges, which fuses of every length set off in turn.
static const char *blast(Place at) {
    const int x = at.x % 64, y = at.y % 64, length = 1 + (at.x / 64 * 7 + at.y / 64 * 23) % 48;
    if (at.y >= at.height / 2) return NULL;
    if (x >= 28 && x < 37 && y >= 4 && y < 13) return "c4";
    if (x == 32 && y >= 13 && y <= 13 + length) return y == 13 + length ? "wick" : "fuse";
    return y < 16 ? "stone" : "sand";
}

// Blocks and balls in the air, 200 of them at 512x512, over pegs and a pool.
static const char *bodies(Place at) {
    const int col = at.x / 25, row = (at.height - 1 - at.y) / 24;
    const int x = at.x % 25 - row % 3 * 4, y = (at.height - 1 - at.y) % 24;
    if (at.y < at.height / 8) return "water";
    if (at.y < at.height / 2)
        return at.y % 48 < 2 && (at.x + at.y / 48 * 37) % 80 < 2 ? "stone" : NULL;
    if (col >= at.width / 25 || row >= at.height / 48 || x < 0 || x >= 8 + col % 5 ||
        y >= 5 + row % 4)
        return NULL;
    return (col + row) % 5 ? "block" : "ball";
}

// Live wires with lamps on them, between belts that carry sand.
static const char *machines(Place at) {
    const int x = at.x % 128, y = at.y % 32;
    if (y == 0) return x == 0 ? "battery" : x > 120 ? NULL : x % 16 == 15 ? "lamp" : "metal";
    if (y == 16) return x > 120 ? NULL : "conveyor";
    return y > 16 && y < 24 && at.chance < 2 ? "sand" : NULL;
}

// Terraces of soil with ponds, sown and stocked.
static const char *life(Place at) {
    const int x = at.x % 64, y = at.y % 64;
    if (y >= 8 && y < 24 && x >= 44) return y == 14 && x % 8 == 0 ? "fish" : "water";
    if (y < 24) return "dirt";
    if (y != 26 || at.chance) return NULL;
    return x % 8 == 0 ? "ant" : x % 8 == 4 ? "mite" : "seed";
}

const Scene scenes[] = {
    {"sandfall", sandfall, true},  {"dam", dam, true},          {"mix", mix, true},
    {"settled", settled, true},    {"burning", burning, false}, {"inferno", inferno, false},
    {"boiling", boiling, false},   {"blast", blast, false},     {"bodies", bodies, false},
    {"machines", machines, false}, {"life", life, false},       {"circuits", circuits, false},
    {"pumps", pumps, false},       {"crates", crates, false},   {"ropes", ropes, false},
    {"flames", flames, false},     {NULL, NULL, false},
};

// splitmix64
static int next_chance(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (int)((bits ^ bits >> 31) >> 62);
}

World *scene_world(const Scene *scene, const Materials *materials, int width, int height) {
    World *world = world_new(materials, width, height, 1);
    uint64_t state = 1;
    Kind kind = KIND_AIR;
    for (int y = height - 1; world && y >= 0; y--) {
        for (int x = 0; x < width; x++) {
            const char *name =
                scene->material_at((Place){x, y, width, height, next_chance(&state)});
            if (!name) continue;
            const bool known =
                !strcmp(name, materials->of[kind].name) || materials_find(materials, name, &kind);
            assert(known);
            world_set(world, x, y, world_fresh(world, kind, x, y));
        }
    }
    return world;
}
