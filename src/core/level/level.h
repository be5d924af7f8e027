// Pressure. Flow between neighbours would take ticks that grow with the square of a pool's width,
// and would never lift anything. So each tick, every connected body of one liquid that may be out
// of balance moves liquid straight from its high ports to its low ones.
#pragma once

#include "core/list.h"
#include "core/motion/motion.h"

// A bit for each cell of liquid at a standstill. What sinks through a liquid counts as part of it:
// it passes pressure on, and muddy water would otherwise be thousands of tiny bodies.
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
    uint16_t y, from, to;
} Stretch;

typedef enum {
    PORT_SURFACE,
    PORT_HOLE,
    PORT_MOUTH,        // the lower end of a pipe with no air in it
    PORT_SUNKEN_MOUTH, // the same under liquid: it passes nothing itself, but must be held up
} PortType;

// A place where a body can gain or lose liquid. Heights are in amounts, from the floor.
typedef struct {
    PortType type;
    int16_t x, y;   // the body's own cell
    int8_t dx, dy;  // from there to the air that liquid would flow into; both 0 for none
    int16_t spare;  // the most that it can give
    int16_t room;   // the most that it can take
    int32_t height; // of the liquid's surface, or of the opening
    int32_t wish;   // what it would take in this tick, or if negative, give
} Port;

// A place where a body can gain, or lose, a whole cell: all it can do under something lighter.
typedef struct {
    int16_t x, y;     // the cell that would leave, or where one would go in
    int8_t dx;        // which way it would be going, if through a hole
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
    uint64_t *bits;              // the BITS_COUNT words of each 64 cells lie together
    unsigned words;              // in a row
    bool seeded[WORLD_MAX_SIDE]; // the rows that have seeds
    int due[WORLD_MAX_SIDE];     // how many cells of each row are due
    LIST(Stretch) body;
    Kind kind; // of the body
    LIST(Port) ports;
    LIST(Gate) sources, sinks;
    bool covered; // the body has a gate that no port does the work of
    LIST(Exchange) exchanges;
} Levelling;

static inline uint64_t *bits_at(const Levelling *levelling, unsigned word, int y) {
    return levelling->bits + ((size_t)y * levelling->words + word) * BITS_COUNT;
}

static inline bool is_pool(const World *world, int x, int y) {
    x = wrap_x(world, x);
    return is_inside(world, x, y) &&
           bits_at(world->levelling, (unsigned)x / WORD_BITS, y)[BITS_POOL] >>
                   (unsigned)x % WORD_BITS &
               1;
}

static inline uint64_t bits_from(unsigned x) {
    return UINT64_MAX << x % WORD_BITS;
}

// The first x from `from` whose bit is set; `to` or more if none before it is.
static inline int bits_next(const Levelling *levelling, Bits plane, int y, unsigned from,
                            unsigned to) {
    for (unsigned x = from; x < to; x = (x | (WORD_BITS - 1)) + 1) {
        const uint64_t bits = bits_at(levelling, x / WORD_BITS, y)[plane] >> x % WORD_BITS;
        if (bits) return (int)x + __builtin_ctzll(bits);
    }
    return (int)to;
}

// The bits of a stretch that lie in one of its words.
static inline uint64_t stretch_bits(Stretch stretch, unsigned word) {
    const unsigned last = stretch.to - 1U;
    return (word == stretch.from / WORD_BITS ? bits_from(stretch.from) : UINT64_MAX) &
           (word == last / WORD_BITS ? ~(bits_from(last) << 1) : UINT64_MAX);
}

// Makes all of the pool around a cell due.
void flood_pool(World *world, int x, int y);
// Lists the body of levelling->kind around a cell, which is then no longer due.
void flood_body(World *world, int x, int y);

// Each of these works on levelling->body.
void ports_find(World *world);
void ports_balance(World *world);
void exchanges_plan_lifts(World *world);
// The heavier liquid at one end of a stretch runs toward `side`, to the nearest place to sink.
void exchanges_plan_spread(World *world, Stretch at, int side);
// Comes after all bodies, since an exchange moves cells of more than one.
void exchanges_make(World *world);

// How fast liquid leaves a hole at that depth: as if it had fallen so far.
static inline int jet_speed(int depth, int friction) {
    const int speed = (int)square_root(max_int(depth, 0) * 2 * SPEED_UNIT / AMOUNT_FULL);
    return min_int(speed, SPEED_MAX) >> friction;
}
