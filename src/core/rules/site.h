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

#define HERE ((Offset){0, 0})
#define ABOVE ((Offset){0, 1})
#define BELOW ((Offset){0, -1})

// A set of directions has a bit for each.
enum { DIRECTIONS = 8, SIDES = 0x55, AROUND = 0xff };

// Anticlockwise from the right, so that even directions are the four sides.
static inline Offset direction_offset(unsigned direction) {
    static const Offset offsets[DIRECTIONS] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                               {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    return offsets[direction % DIRECTIONS];
}

static inline Offset offset_plus(Offset from, Offset step, int times) {
    return (Offset){from.x + step.x * times, from.y + step.y * times};
}

// Removes the first of a set of directions, which must not be empty.
static inline unsigned direction_take(unsigned *directions) {
    const unsigned direction = (unsigned)__builtin_ctz(*directions);
    *directions &= *directions - 1;
    return direction;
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

static inline bool site_percent(Site *site, int times) {
    return site_rolls(site, times * (CERTAIN / 100));
}

// Rolls, and keeps the cell awake to try again.
static inline bool site_chance(Site *site, int chance) {
    site_stay_awake(site);
    return site_rolls(site, chance);
}

// The world's column for an offset.
static inline int site_x(const Site *site, Offset at) {
    return wrap_x(site->world, site->x + at.x);
}

static inline uint8_t *site_cell(const Site *site, Offset at) {
    return cell_at(site->world, site->x + at.x, site->y + at.y);
}

static inline Kind site_kind(const Site *site, Offset at) {
    return *site_cell(site, at);
}

static inline const Material *site_material(const Site *site, Offset at) {
    return &site->world->materials.of[site_kind(site, at)];
}

// The site of another cell, with no dice of its own.
static inline Site site_near(const Site *site, Offset at) {
    return (Site){site->world,         site_x(site, at),        site->y + at.y,
                  site_kind(site, at), site_material(site, at), 0};
}

static inline Phase site_phase(const Site *site, Offset at) {
    return site_material(site, at)->phase;
}

static inline unsigned site_aux(const Site *site, Offset at) {
    return cell_word(site->world, site_cell(site, at), PLANE_AUX_LOW);
}

static inline int site_amount(const Site *site, Offset at) {
    return cell_amount(site->world, site_cell(site, at));
}

static inline Kind site_holds(const Site *site, Offset at) {
    return cell_byte(site->world, site_cell(site, at), PLANE_HOLDS);
}

static inline bool site_matches(const Site *site, Offset at, Selector selector) {
    return materials_match(&site->world->materials, selector, site_kind(site, at));
}

// False beyond an edge that does not wrap.
static inline bool site_reaches(const Site *site, Offset at) {
    return is_inside(site->world, site_x(site, at), site->y + at.y);
}

// Is there air to put something in?
static inline bool site_is_free(const Site *site, Offset at) {
    return site_kind(site, at) == KIND_AIR && site_reaches(site, at);
}

// A gas, a liquid or a powder.
static inline bool site_is_loose(const Site *site, Offset at) {
    return site_kind(site, at) != KIND_AIR && site_phase(site, at) != PHASE_SOLID;
}

// Which of some directions pass a test. Unrolled, it has no branch that is hard to predict.
static inline unsigned site_where(const Site *site, unsigned among,
                                  bool (*test)(const Site *, Offset)) {
    unsigned found = 0;
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        if (among >> direction & 1)
            found |= (unsigned)test(site, direction_offset(direction)) << direction;
    return found;
}

// Which of some directions lead to a cell that matches.
unsigned site_matching(const Site *site, unsigned among, Selector selector);
// Picks one of a set of directions. False if the set is empty.
bool site_pick(Site *site, unsigned directions, Offset *picked);
// Steps through more of what is at `from`, and gives the first place past it, or the last tried.
Offset site_beyond(const Site *site, Offset from, Offset step, int most);
// Counts what matches within reach of the neighbour at `step`, beside it or beyond it. Growing or
// digging only where that is clear makes branches with gaps between them.
int site_count_ahead(const Site *site, Offset step, int reach, Selector selector);
// The first air straight up, not far off and with nothing solid in the way. Failing that, gives
// the place where the search ended.
bool site_find_outlet(const Site *site, Offset *outlet);
// A diagonal wall has gaps at its corners, which must not let a flame through.
bool site_is_screened(const Site *site, Offset at);

Cell site_get(const Site *site, Offset at);
void site_set(const Site *site, Offset at, Cell cell);
Cell site_fresh(const Site *site, Offset at, Kind kind);
// What a cell would be as another material: a fresh one, with the same amount and motion. It keeps
// its heat too, unless the material has a heat of its own.
Cell site_turned(const Site *site, Offset at, Kind into);
// These set the cell that the last two give.
void site_put(const Site *site, Offset at, Kind kind);
void site_turn(const Site *site, Offset at, Kind into);
// Changes only the cell's aux.
void site_remember(const Site *site, unsigned aux);
// Exchanges two cells.
void site_swap(const Site *site, Offset one, Offset other);
// Gives a cell a random upward throw, of up to a speed.
Cell site_toss(Site *site, Cell cell, int speed);
