// Small named rules, which a materials file picks and tunes: `behaviour = emit fire 30%`.
//
// Each tick, every awake cell runs its material's behaviours in order, then its reactions. Rows go
// from the bottom up, each in a random direction. A cell whose kind was just changed by a
// neighbour waits for the next tick. A rule that looks only at the eight cells around it needs to
// do nothing about sleep, but for asking site_chance last, once it knows that it could act.
#pragma once

#include "core/world.h"

// The cell whose turn it is.
typedef struct {
    World *world;
    int x, y;
    Kind kind;
    const Material *material;
    uint32_t dice; // the state of site_random
} Site;

typedef struct {
    RuleForm form;
    // Returns true if the cell has moved or become something else, which ends its turn.
    bool (*act)(Site *site, const Behaviour *behaviour);
} Rule;

// Each table ends with a NULL name, and is listed in behaviour.c.
extern const Rule matter_rules[];

const Rule *rule_get(int rule);

typedef struct {
    int x, y;
} Offset;

enum { DIRECTIONS = 8 };

// Anticlockwise from the right, so that even directions are the four sides.
static inline Offset direction_offset(unsigned direction) {
    static const Offset offsets[DIRECTIONS] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                               {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    return offsets[direction % DIRECTIONS];
}

// A number below `limit`. Each call in a turn gives another, so make one call per statement.
static inline uint32_t site_random(Site *site, uint32_t limit) {
    site->dice = site->dice * 0x2c9277b5U + 0xac564b05U;
    return (uint32_t)((uint64_t)site->dice * limit >> 32);
}

static inline void site_stay_awake(const Site *site) {
    marks_add(&site->world->marks, site->x, site->y, WAKE_REACTION);
}

// True by a chance out of CERTAIN. Keeps the cell awake to try again.
static inline bool site_chance(Site *site, int chance) {
    site_stay_awake(site);
    return (int)site_random(site, CERTAIN) < chance;
}

static inline Kind site_kind(const Site *site, Offset at) {
    return kind_at(site->world, site->x + at.x, site->y + at.y);
}

static inline const Material *site_material(const Site *site, Offset at) {
    return material_at(site->world, site->x + at.x, site->y + at.y);
}

static inline bool site_matches(const Site *site, Offset at, Selector selector) {
    return materials_match(&site->world->materials, selector, site_kind(site, at));
}

#define HERE ((Offset){0, 0})

// These follow a wrapped edge.
Cell site_get(const Site *site, Offset at);
void site_set(const Site *site, Offset at, Cell cell);
// Puts a fresh cell there.
void site_put(const Site *site, Offset at, Kind kind);
// Picks one of the four sides where a cell matches.
bool site_find(Site *site, Selector selector, Offset *found);

// Makes a cell into a fresh one of another material, with the same amount and motion.
void cell_turn(World *world, int x, int y, Kind into);
// Sets a cell alight if it can burn, air or no air: it turns into its material's `burns_into`,
// with `fuel` as its aux, and `holds` what it was.
bool cell_ignite(World *world, int x, int y);
