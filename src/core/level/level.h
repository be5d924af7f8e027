// Pressure. Flow between neighbours would take ticks that grow with the square of a pool's width,
// and would never lift anything. So each tick, every connected body of one liquid that may be out
// of balance moves liquid straight from its high ports to its low ones.
#pragma once

#include "core/list.h"
#include "core/motion/motion.h"

enum { WORD_BITS = 64, TILE_ROWS = 16 };

// With less liquid than this above its foot, a hole is left to the flow between neighbours.
enum { HOLE_HEAD = 3 * AMOUNT_FULL / 2 };

// A bit for each of 64 cells of a row. What sinks through a liquid counts as part of it: it passes
// pressure on, and muddy water would otherwise be thousands of tiny bodies.
typedef struct {
    uint64_t pool; // is liquid at a standstill; the others mean nothing without this one
    uint64_t seam; // its left neighbour is another liquid
    uint64_t top;  // has something lighter above it, or is part-full with nothing to fill it
    uint64_t due;  // its body is still to be levelled in this tick
} LiquidMask;

// A tile is one word wide and TILE_ROWS high.
typedef enum { TILE_ASLEEP, TILE_STIRRED, TILE_DUE } TileState;

// Cells of one row, from `from` up to `to`.
typedef struct {
    uint16_t y, from, to;
} LiquidSpan;

typedef enum {
    PORT_SURFACE,
    PORT_HOLE,
    PORT_MOUTH,        // the lower end of a pipe with no air in it
    PORT_SUNKEN_MOUTH, // the same under liquid: it passes nothing itself, but must be held up
} PortType;

// A place where a body can gain or lose liquid. Heights are in amounts, from the floor.
typedef struct {
    int32_t height; // of the liquid's surface, or of the opening
    int16_t x, y;   // the body's own cell
    int16_t spare;  // the most that it can give
    int16_t room;   // the most that it can take
    int8_t dx, dy;  // from its cell to the air that liquid would flow into; both 0 for none
    uint8_t type;   // a PortType
    bool covered;   // gas or something lighter is where that air would be
} PressurePort;

// A port's part in one tick.
typedef struct {
    const PressurePort *port;
    int amount;
} FlowRequest;

// A place where a body can gain, or lose, a whole cell: all it can do under something lighter.
typedef struct {
    int16_t x, y;     // the cell that would leave, or where one would go in
    int8_t dx;        // which way it would be going, if through a hole
    int32_t pressure; // height, plus the weight of what lies on top
} ExchangePoint;

// A whole cell on its way to a lower place.
typedef struct {
    int16_t x, y, to_x, to_y;
    Kind kind;
    int8_t vx;
    bool lifts; // pushes up what lies there; otherwise trades places with it
} Exchange;

typedef struct Levelling {
    int words, bands; // the world's size in tiles
    LiquidMask *bits;
    uint8_t *tiles; // a TileState each
    LIST(int) waking;

    // The body being levelled.
    Kind kind;
    LIST(LiquidSpan) body;
    LIST(PressurePort) ports;
    bool covered, weighted; // some port is covered; by more than gas
    LIST(FlowRequest) givers, takers;
    LIST(ExchangePoint) sources, sinks;

    LIST(Exchange) exchanges;
} Levelling;

static inline LiquidMask *bits_at(const Levelling *levelling, unsigned word, int y) {
    return levelling->bits + (ptrdiff_t)y * levelling->words + word;
}

static inline bool is_pool(const World *world, int x, int y) {
    const unsigned at = wrap_x(world, x);
    return is_inside(world, (int)at, y) &&
           bits_at(world->levelling, at / WORD_BITS, y)->pool >> at % WORD_BITS & 1;
}

static inline uint64_t bits_from(unsigned x) {
    return UINT64_MAX << x % WORD_BITS;
}

// The bits of a stretch that lie in one of its words.
static inline uint64_t stretch_bits(LiquidSpan stretch, unsigned word) {
    const unsigned last = stretch.to - 1U;
    return (word == stretch.from / WORD_BITS ? bits_from(stretch.from) : UINT64_MAX) &
           (word == last / WORD_BITS ? ~(bits_from(last) << 1) : UINT64_MAX);
}

// Makes due the liquid of every stirred tile, and of all the tiles that it reaches.
void flood_tiles(World *world);
// Lists the body of levelling->kind around a cell, which is then no longer due.
void flood_body(World *world, int x, int y);

// Each of these works on the body being levelled.
void ports_find(World *world);
void ports_balance(World *world);
void exchanges_plan_lifts(World *world);
// The heavier liquid at one end of a stretch runs toward `side`, to the nearest place to sink.
void exchanges_plan_spread(World *world, LiquidSpan at, int side);

// Comes after all bodies, since an exchange moves cells of more than one.
void exchanges_apply(World *world);

// How fast liquid leaves a hole at that depth: as if it had fallen so far.
static inline int jet_speed(int depth, int friction) {
    const int speed = (int)square_root(max_int(depth, 0) * 2 * SPEED_UNIT / AMOUNT_FULL);
    return min_int(speed, SPEED_MAX) >> friction;
}
