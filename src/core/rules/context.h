// What a rule is given: one cell, its random numbers, and access to the cells around it.
#pragma once

#include "core/cell.h"

// The cell whose turn it is.
typedef struct {
    World *world;
    int x, y;
    Kind kind;
    const Material *material;
    uint32_t rng; // the state of ctx_random
} RuleContext;

typedef struct {
    int x, y;
} Offset;

#define HERE ((Offset){0, 0})
#define ABOVE ((Offset){0, 1})
#define BELOW ((Offset){0, -1})

// A set of directions has a bit for each.
enum { DIRECTIONS = 8, SIDES = 0x55, CORNERS = 0xaa, AROUND = 0xff };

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
    ASSERT(*directions != 0);
    const unsigned direction = (unsigned)__builtin_ctz(*directions);
    *directions &= *directions - 1;
    return direction;
}

// `salt` tells apart the passes that visit a cell in one tick.
static inline RuleContext ctx_at(World *world, int x, int y, uint32_t salt) {
    const Kind kind = plane_row(world, PLANE_KIND, y)[x];
    return (RuleContext){
        world, x, y, kind, &world->materials.of[kind], world_random(world, x, y, salt)};
}

// Moves on to another cell of the same kind in the row, with random numbers from a key.
static inline RuleContext *ctx_moved(RuleContext *ctx, int x, uint32_t key) {
    ctx->x = x;
    ctx->rng = scramble(key + (uint32_t)x);
    return ctx;
}

// A number below `limit`. Each call in a turn gives another, so make one call per statement.
static inline uint32_t ctx_random(RuleContext *ctx, uint32_t limit) {
    ctx->rng = ctx->rng * 0x2c9277b5U + 0xac564b05U;
    ASSERT(limit > 0);
    return (uint32_t)((uint64_t)ctx->rng * limit >> 32);
}

static inline void ctx_stay_awake(const RuleContext *ctx) {
    marks_add(&ctx->world->marks, ctx->x, ctx->y, WAKE_REACTION);
}

// True by a chance out of CERTAIN.
static inline bool ctx_roll(RuleContext *ctx, int chance) {
    return (int)ctx_random(ctx, CERTAIN) < chance;
}

static inline bool ctx_percent(RuleContext *ctx, int times) {
    return ctx_roll(ctx, times * (CERTAIN / 100));
}

// The same as ctx_roll, but keeps the cell awake to try again in the next tick.
static inline bool ctx_chance(RuleContext *ctx, int chance) {
    ctx_stay_awake(ctx);
    return ctx_roll(ctx, chance);
}

// The world's column for an offset.
static inline int ctx_x(const RuleContext *ctx, Offset at) {
    return wrap_x(ctx->world, ctx->x + at.x);
}

static inline uint8_t *ctx_cell(const RuleContext *ctx, Offset at) {
    ASSERT(ctx->y + at.y >= -HALO_ROWS && ctx->y + at.y < ctx->world->height + HALO_ROWS);
    return cell_at(ctx->world, ctx->x + at.x, ctx->y + at.y);
}

static inline Kind ctx_kind(const RuleContext *ctx, Offset at) {
    return *ctx_cell(ctx, at);
}

static inline const Material *ctx_material(const RuleContext *ctx, Offset at) {
    return &ctx->world->materials.of[ctx_kind(ctx, at)];
}

// The context of another cell. It has no random numbers of its own.
static inline RuleContext ctx_neighbour(const RuleContext *ctx, Offset at) {
    return (RuleContext){ctx->world,        ctx_x(ctx, at),        ctx->y + at.y,
                         ctx_kind(ctx, at), ctx_material(ctx, at), 0};
}

static inline Phase ctx_phase(const RuleContext *ctx, Offset at) {
    return ctx_material(ctx, at)->phase;
}

static inline unsigned ctx_aux(const RuleContext *ctx, Offset at) {
    return cell_word(ctx->world, ctx_cell(ctx, at), PLANE_AUX_LOW);
}

static inline int ctx_amount(const RuleContext *ctx, Offset at) {
    return cell_amount(ctx->world, ctx_cell(ctx, at));
}

static inline Kind ctx_holds(const RuleContext *ctx, Offset at) {
    return cell_byte(ctx->world, ctx_cell(ctx, at), PLANE_HOLDS);
}

static inline bool ctx_matches(const RuleContext *ctx, Offset at, Selector selector) {
    return materials_match(&ctx->world->materials, selector, ctx_kind(ctx, at));
}

// A material that is no machine is always on.
static inline bool ctx_is_on(const RuleContext *ctx) {
    return !ctx->material->machine || ctx_aux(ctx, HERE) & AUX_ON;
}

static inline Offset ctx_facing(const RuleContext *ctx) {
    return direction_offset(2 * (ctx_aux(ctx, HERE) & AUX_FACING));
}

// False beyond an edge that does not wrap.
static inline bool ctx_in_world(const RuleContext *ctx, Offset at) {
    return is_inside(ctx->world, ctx_x(ctx, at), ctx->y + at.y);
}

// Is there air to put something in?
static inline bool ctx_is_free(const RuleContext *ctx, Offset at) {
    return ctx_kind(ctx, at) == KIND_AIR && ctx_in_world(ctx, at);
}

// A gas, a liquid or a powder.
static inline bool ctx_is_loose(const RuleContext *ctx, Offset at) {
    return ctx_kind(ctx, at) != KIND_AIR && ctx_phase(ctx, at) != PHASE_SOLID;
}

// Which of some directions pass a test. Unrolled, it has no branch that is hard to predict.
static inline unsigned ctx_where(const RuleContext *ctx, unsigned among,
                                 bool (*test)(const RuleContext *, Offset)) {
    unsigned found = 0;
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        if (among >> direction & 1)
            found |= (unsigned)test(ctx, direction_offset(direction)) << direction;
    return found;
}

// Which of some directions lead to a cell that matches.
unsigned ctx_matching(const RuleContext *ctx, unsigned among, Selector selector);
// Picks one of a set of directions. False if the set is empty.
bool ctx_pick(RuleContext *ctx, unsigned directions, Offset *picked);
// Steps through more of what is at `from`, and gives the first place past it, or the last tried.
Offset ctx_skip_same(const RuleContext *ctx, Offset from, Offset step, int most);
// Counts the cells that match within `reach` of the neighbour at `step`, leaving out those behind
// it. Growing or digging only where this is 0 makes branches with gaps between them.
int ctx_count_ahead(const RuleContext *ctx, Offset step, int reach, Selector selector);
// The first air straight up, not far off and with nothing solid in the way. Failing that, gives
// the place where the search ended.
bool ctx_find_outlet(const RuleContext *ctx, Offset *outlet);
// Is a diagonal neighbour cut off by solids at both sides of their corner, as by a diagonal wall?
static inline bool ctx_corner_is_blocked(const RuleContext *ctx, Offset at) {
    return at.x && at.y && ctx_phase(ctx, (Offset){at.x, 0}) == PHASE_SOLID &&
           ctx_phase(ctx, (Offset){0, at.y}) == PHASE_SOLID;
}

// The directions of the neighbours that match, less those at a blocked corner.
unsigned ctx_touching(const RuleContext *ctx, Selector selector);
// Does a line of solid cells, such as a wire or a fuse, go on to this neighbour? It may run
// diagonally inside other solids, but does not cross a thin diagonal wall.
bool ctx_line_continues(const RuleContext *ctx, Offset at);

// Changes only the cell's aux.
void ctx_set_aux(const RuleContext *ctx, unsigned aux);
// Exchanges two cells.
void ctx_swap(const RuleContext *ctx, Offset one, Offset other);
// Gives a cell a random upward throw, of up to a speed.
Cell ctx_toss(RuleContext *ctx, Cell cell, int speed);
