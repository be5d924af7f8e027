// The cells of the world as bodies see them. Any place may be asked about, however far outside.
#pragma once

#include "core/bodies/matter.h"
#include "core/bodies/set.h"

#include <string.h>

static inline Rect rect_including(Rect box, Point cell) {
    if (!box.width) return (Rect){cell.x, cell.y, 1, 1};
    const int left = min_int(box.x, cell.x), bottom = min_int(box.y, cell.y);
    return (Rect){left, bottom, max_int(box.x + box.width, cell.x + 1) - left,
                  max_int(box.y + box.height, cell.y + 1) - bottom};
}

static inline Rect rect_grown(Rect box, int margin) {
    return (Rect){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

// The eight cells round one, anticlockwise from its right.
enum { AROUND_COUNT = 8 };

static inline Point point_around(Point cell, int direction) {
    static const int8_t steps[] = {1, 1, 0, -1, -1, -1, 0, 1};
    return point_offset(cell, steps[direction], steps[(direction + 6) % AROUND_COUNT]);
}

// How many separate groups the cells round one make, given a bit for each; 0 if all four sides are
// in.
static inline int groups_around(unsigned cells) {
    // Two sides touch across the corner between them.
    cells |= (cells << 1) & (cells >> 1 | cells << 7) & 0xaa;
    return count_bits(cells & ~(cells << 1 | cells >> 7));
}

// For qsort and bsearch: row by row, from the floor. It suits any struct that begins with a Point.
static inline int compare_places(const void *a, const void *b) {
    const Point *first = a, *second = b;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

static inline bool rect_holds(Rect box, Point cell) {
    return (unsigned)(cell.x - box.x) < (unsigned)box.width &&
           (unsigned)(cell.y - box.y) < (unsigned)box.height;
}

// Whether a box meets the one with these opposite corners.
static inline bool rect_meets(Rect box, Point a, Point b) {
    return box.width && max_int(a.x, b.x) >= box.x && min_int(a.x, b.x) < box.x + box.width &&
           max_int(a.y, b.y) >= box.y && min_int(a.y, b.y) < box.y + box.height;
}

static inline bool in_world(const World *world, Point at) {
    return (unsigned)at.y < (unsigned)world->height &&
           ((unsigned)at.x < (unsigned)world->width || world->edges == EDGES_WRAP);
}

// For a place that is not between the edges.
int owner_beyond(const World *world, Point at);
int phase_beyond(const World *world, Point at);

static inline int owner_at(const World *world, Point at) {
    if (!is_inside(world, at.x, at.y)) return owner_beyond(world, at);
    return world->bodies->owners[at.y * world->width + at.x];
}

static inline int phase_at(const World *world, Point at) {
    if (!is_inside(world, at.x, at.y)) return phase_beyond(world, at);
    return plane_row(world, PLANE_TRAITS, at.y)[at.x] & TRAIT_PHASE;
}

// A bit for each direction of point_around in which a cell has a side with no solid on it.
static inline unsigned bare_sides(const World *world, Point at) {
    unsigned sides = 0;
#pragma GCC unroll 4
    for (int direction = 0; direction < AROUND_COUNT; direction += 2)
        sides |= (unsigned)(phase_at(world, point_around(at, direction)) != TRAIT_SOLID)
                 << direction;
    return sides;
}

static inline int weight_of(const Material *material, int amount) {
    return material->density * amount / (AMOUNT_FULL * DENSITY_PER_WEIGHT);
}

static inline int weight_at(const World *world, Point at) {
    const uint8_t *cell = cell_at(world, at.x, at.y);
    return weight_of(&world->materials.of[*cell], cell_amount(world, cell));
}

// Whether a cell is of this phase, and is not falling.
static inline bool rests_there(const World *world, Point at, int phase) {
    return phase_at(world, at) == phase &&
           cell_vy(world, cell_at(world, at.x, at.y)) > -SPEED_UNIT / 2;
}

static inline bool is_wall(const World *world, Point at) {
    return phase_at(world, at) == TRAIT_SOLID && owner_is_static(world, owner_at(world, at));
}

// The top bit of each of eight bytes.
static inline uint32_t top_bits(uint64_t bytes) {
    return (uint32_t)((bytes & EACH_BYTE(0x80)) * 0x2040810204081U >> 56);
}

// The top bit of each byte that is zero.
static inline uint64_t zero_bytes(uint64_t bytes) {
    return ~(((bytes & EACH_BYTE(0x7f)) + EACH_BYTE(0x7f)) | bytes) & EACH_BYTE(0x80);
}

// A bit for each of a run of Bodies.owners that differs from the same one of `others`.
static inline uint32_t owners_differ(const uint16_t *owners, const uint16_t *others) {
    uint8_t flags[RUN];
    // A loop of fixed length becomes vector instructions.
    for (int i = 0; i < RUN; i++) flags[i] = owners[i] != others[i] ? UINT8_MAX : 0;
    uint32_t bits = 0;
#pragma GCC unroll 4
    for (int i = 0; i < RUN; i += 8) bits |= top_bits(word_at(flags + i)) << i;
    return bits;
}

static inline uint32_t owned_cells(const uint16_t *owners) {
    static const uint16_t ground[RUN];
    return owners_differ(owners, ground);
}

// A bit for each powder or solid among `count` cells, at most 32, from `from` rightward.
static inline uint32_t dense_cells(const World *world, Point from, int count) {
    uint32_t bits = 0;
    if (is_inside(world, from.x, from.y) && from.x + count <= world->width) {
        const uint8_t *traits = plane_row(world, PLANE_TRAITS, from.y) + from.x;
        for (int i = 0; i < count; i += 8) bits |= top_bits(word_at(traits + i)) << i;
        return bits & UINT32_MAX >> (32 - count);
    }
    for (int i = 0; i < count; i++)
        bits |= (uint32_t)(phase_at(world, point_offset(from, i, 0)) >= TRAIT_POWDER) << i;
    return bits;
}
_Static_assert(TRAIT_POWDER == 0x80, "dense_cells gathers the top bit of the traits");

static inline Cell get_at(const World *world, Point at) {
    return world_get(world, wrap_x(world, at.x), at.y);
}

static inline void set_at(World *world, Point at, Cell cell) {
    world_set(world, wrap_x(world, at.x), at.y, cell);
}

// The aux of a loose cell is its age in ticks, or says that it will never be part of a body. A
// machine needs its aux, and says so by holding its own kind.
enum { AGE_FIXED = UINT16_MAX };

static inline bool is_fixed(const World *world, Point at) {
    const uint8_t *cell = cell_at(world, at.x, at.y);
    return cell_word(world, cell, PLANE_AUX_LOW) == AGE_FIXED ||
           (cell_byte(world, cell, PLANE_HOLDS) == *cell && world->materials.of[*cell].machine);
}

// Whether its cell is still of a kind that fits the body.
static inline bool member_is_whole(const World *world, const Body *body, const Member *member) {
    if (!is_inside(world, member->x, member->y)) return false;
    const uint8_t *fits = world->bodies->fits;
    const int wanted = body->fallen ? FITS_FALLEN : 1 << body->structure;
    const int found = fits[plane_row(world, PLANE_KIND, member->y)[member->x]];
    if (!(found & FITS_PASSING)) return found & wanted;
    return fits_of(matter_at(world, place_of(member))) & wanted;
}
