// A cell as a rule sees it: its place, its dice, and the cells around it.
#pragma once

#include "core/cell.h"

// The cell whose turn it is.
typedef struct {
    World *world;
    int x, y;
    Kind kind;
    const Material *material;
    uint32_t dice; // the state of site_random
} Site;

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

static inline Offset offset_plus(Offset from, Offset step, int times) {
    return (Offset){from.x + step.x * times, from.y + step.y * times};
}

// `salt` tells apart the passes that visit a cell in one tick.
static inline Site site_at(World *world, int x, int y, uint32_t salt) {
    const Kind kind = plane_row(world, PLANE_KIND, y)[x];
    return (Site){world, x, y, kind, &world->materials.of[kind], world_random(world, x, y, salt)};
}

// A number below `limit`. Each call in a turn gives another, so make one call per statement.
static inline uint32_t site_random(Site *site, uint32_t limit) {
    site->dice = site->dice * 0x2c9277b5U + 0xac564b05U;
    return (uint32_t)((uint64_t)site->dice * limit >> 32);
}

static inline void site_stay_awake(const Site *site) {
    marks_add(&site->world->marks, site->x, site->y, WAKE_REACTION);
}

// True by a chance out of CERTAIN.
static inline bool site_rolls(Site *site, int chance) {
    return (int)site_random(site, CERTAIN) < chance;
}

// The same, and keeps the cell awake to try again.
static inline bool site_chance(Site *site, int chance) {
    site_stay_awake(site);
    return site_rolls(site, chance);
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

static inline unsigned site_aux(const Site *site) {
    return cell_word(site->world, cell_at(site->world, site->x, site->y), PLANE_AUX_LOW);
}

// False beyond an edge that does not wrap.
static inline bool site_reaches(const Site *site, Offset at) {
    return is_inside(site->world, wrap_x(site->world, site->x + at.x), site->y + at.y);
}

// Is there air to put something in?
static inline bool site_is_free(const Site *site, Offset at) {
    return site_kind(site, at) == KIND_AIR && site_reaches(site, at);
}

#define HERE ((Offset){0, 0})

// These follow a wrapped edge.
Cell site_get(const Site *site, Offset at);
void site_set(const Site *site, Offset at, Cell cell);
// Puts a fresh cell there.
void site_put(const Site *site, Offset at, Kind kind);
// Changes only the cell's aux.
void site_remember(const Site *site, unsigned aux);
// Moves the cell, and what was there takes its place.
void site_move(const Site *site, Offset to);
// Turns a cell into another material, as cell_turned describes.
void site_turn(const Site *site, Offset at, Kind into);
// Picks one of a set of directions, a bit for each. False if the set is empty.
bool site_pick(Site *site, unsigned directions, Offset *picked);
// Picks one of the four sides where a cell matches.
bool site_find(Site *site, Selector selector, Offset *found);
// The first air straight up, not far off and with nothing solid in the way. Failing that, gives
// the place where the search ended.
bool site_find_outlet(const Site *site, Offset *outlet);
// Gives a cell a random upward throw, of up to a speed.
Cell site_toss(Site *site, Cell cell, int speed);
// Does any of the eight cells around match?
bool site_touches(const Site *site, Selector selector);

// What a cell would be as another material: a fresh one, with the same amount and motion. It keeps
// its heat too, unless the material has a heat of its own.
Cell cell_turned(const World *world, int x, int y, Kind into);
// A diagonal wall has gaps at its corners, which must not let a flame through.
bool site_is_screened(const Site *site, Offset at);
