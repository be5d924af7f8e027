// Pressure. Flow between neighbours would take ticks that grow with the square of a pool's width,
// and would never lift anything. So each tick, every connected body of one liquid that may be out
// of balance moves liquid straight from its high ports to its low ones.
#pragma once

#include "core/list.h"
#include "core/motion/motion.h"

// A bit for each cell. Only liquid at a standstill has any.
typedef enum {
    BITS_POOL,   // is such liquid; a pool is all of it that touches, of whatever kinds
    BITS_SEAM,   // its left neighbour is of another kind
    BITS_TOP,    // has something lighter above it, or is a part-full cell with nothing to fill it
    BITS_VENTED, // its pool has touched something lighter, so a change deep inside it can matter
    BITS_SEED,   // its pool must be looked at in this tick
    BITS_DUE,    // its pool has been found, and its body is still to be levelled
    BITS_COUNT,
} Bits;

enum { WORD_BITS = 64 };

// Cells of one row, from `from` up to `to`.
typedef struct {
    int16_t y, from, to;
} Stretch;

// A place where a body can gain or lose liquid. Heights are in amounts, from the floor.
typedef struct {
    int16_t x, y;   // the body's own cell
    int8_t dx, dy;  // from there to the air that liquid would flow into; both 0 for none
    int16_t spare;  // the most that it can give
    int16_t room;   // the most that it can take
    int32_t height; // of the liquid's surface, or of the opening
    int32_t wish;   // what it would take in this tick, or if negative, give
} Port;

// A place where a body can gain or lose only a whole cell, because something lighter is in the way.
typedef struct {
    int16_t x, y;     // where a cell would go in; one would leave from just below
    int8_t dx;        // which way the body lies, if it is to the side
    bool gives;       // the cell below is full and the body's own
    int32_t pressure; // height, plus the weight of what lies on top
} Gate;

// A whole cell on its way to a lower place.
typedef struct {
    int16_t x, y, to_x, to_y;
    Kind kind;
    int8_t vx;
    bool lifts; // pushes up what lies there; otherwise trades places with it
} Exchange;

typedef struct Levelling {
    uint64_t *bits; // the BITS_COUNT words of each 64 cells lie together
    int words;      // in a row
    bool seeded[WORLD_MAX_SIDE], due[WORLD_MAX_SIDE]; // the rows that have such bits
    LIST(Stretch) body;
    LIST(Port) ports;
    LIST(Gate) gates;
    bool covered; // the body has a gate that no port does the work of
    LIST(Exchange) exchanges;
} Levelling;

static inline uint64_t *bits_at(const Levelling *levelling, int word, int y) {
    return levelling->bits + ((size_t)y * levelling->words + word) * BITS_COUNT;
}

static inline bool is_pool(const World *world, int x, int y) {
    x = wrap_x(world, x);
    return is_inside(world, x, y) &&
           bits_at(world->levelling, x / WORD_BITS, y)[BITS_POOL] >> x % WORD_BITS & 1;
}

// The first x from `from` whose bit is set, or `to` if none before it is.
int bits_next(const Levelling *levelling, Bits plane, int y, int from, int to);
void bits_fill(Levelling *levelling, Bits plane, Stretch stretch, bool value);

// Lists in levelling->body all that is connected to a cell, and clears its bits in `plane`. In
// BITS_POOL that is a pool; in BITS_DUE it is a body, which ends where the kind changes.
void flood(World *world, Bits plane, int x, int y);

// Each of these works on levelling->body.
void ports_find(World *world);
void ports_balance(World *world);
void exchanges_plan(World *world);
// Comes after all bodies, since an exchange moves cells of more than one.
void exchanges_make(World *world);

// How fast liquid leaves a hole at that depth: as if it had fallen so far.
static inline int jet_speed(int depth, int friction) {
    const int speed = (int)square_root(max_int(depth, 0) * 2 * SPEED_UNIT / AMOUNT_FULL);
    return min_int(speed, SPEED_MAX) >> friction;
}
