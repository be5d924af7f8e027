// Finds stacks and columns on the bit planes, 64 abreast. Only the rows where one starts, ends or
// changes cost anything more than a word, so the depth of a lake hardly matters.
#include "core/liquid/stack.h"

enum { WIDEST_HOLE = 8 };

// A word's runs of pooled cells, on the way up.
typedef struct {
    World *world;
    int x;
    uint64_t followed; // lanes in a run that has a stack
    uint64_t muddy;
    uint64_t layered; // all lanes or none
    int stacks[WORD_BITS];
} ColumnScan;

// Is the row closed by solids on both sides, not far apart?
static bool is_between_solids(const World *world, int x, int y) {
    int width = 1;
    for (int step = -1; step <= 1; step += 2)
        for (int at = x + step; cell_phase(world, cell_at(world, at, y)) != TRAIT_SOLID; at += step)
            if (++width > WIDEST_HOLE) return false;
    return true;
}

// Liquid with nothing under it is left to fall, unless it is at a hole that it must squeeze
// through.
static bool start_run(ColumnScan *scan, int lane, int y, bool was_mouth) {
    World *world = scan->world;
    const int x = scan->x + lane;
    const uint8_t *cell = cell_at(world, x, y);
    const bool hanging = cell_phase(world, cell - world->row_stride) < TRAIT_POWDER;
    if (hanging && !was_mouth &&
        (cell_is_open(world, cell + world->row_stride) || cell_vx(world, cell) ||
         !(is_between_solids(world, x, y) || is_between_solids(world, x, y - 1))))
        return true;
    const int stack = scan->stacks[lane] = stack_new(world->liquid, y);
    if (stack == NO_INDEX) return false;
    world->liquid->stacks.items[stack].hanging = hanging;
    scan->followed |= 1ULL << lane;
    return true;
}

// The column of a liquid cell, which is the highest met so far. Whatever is lighter and lies under
// it is on its way up, and counts as part of it: so the layers are always in order.
static Column *layer_of_cell(Liquid *liquid, int stack, int x, int y, Kind kind) {
    ColumnStack *owner = &liquid->stacks.items[stack];
    int below = NO_INDEX;
    for (int i = owner->layer; i != NO_INDEX; below = i, i = liquid->columns.items[i].above) {
        Column *column = &liquid->columns.items[i];
        if (column->kind > kind) continue;
        column->kind = kind;
        column->above = NO_INDEX;
        return column;
    }
    const int index = column_new(liquid, stack, x, below == NO_INDEX ? owner->bottom : y, kind);
    if (index == NO_INDEX) return NULL;
    *(below == NO_INDEX ? &owner->layer : &liquid->columns.items[below].above) = index;
    return &liquid->columns.items[index];
}

// A cell that may start a layer, or that has sideways speed to hand over.
static bool visit_cell(const ColumnScan *scan, int lane, int y) {
    World *world = scan->world;
    const int x = scan->x + lane;
    uint8_t *cell = cell_at(world, x, y);
    if (cell_phase(world, cell) != TRAIT_LIQUID) return true;
    Column *column = layer_of_cell(world->liquid, scan->stacks[lane], x, y, *cell);
    if (!column) return false;
    if (!cell_vx(world, cell)) return true;
    column->pushed += cell_amount(world, cell);
    column->impulse += cell_amount(world, cell) * cell_vx(world, cell);
    cell_set_byte(world, cell, PLANE_VX, 0);
    cell_changed(world, x, y);
    return true;
}

// Grains above the highest liquid cell are a cover, and no part of the stack.
static bool end_run(const ColumnScan *scan, int lane, int y) {
    World *world = scan->world;
    Liquid *liquid = world->liquid;
    const int x = scan->x + lane, index = scan->stacks[lane];
    ColumnStack *stack = &liquid->stacks.items[index];
    while (y > stack->bottom && cell_phase(world, cell_at(world, x, y - 1)) != TRAIT_LIQUID) y--;
    if (y == stack->bottom) return true;
    stack->top = (int16_t)y;
    if (!layer_of_cell(liquid, index, x, y - 1, kind_at(world, x, y - 1))) return false;
    for (int i = stack->layer; i != NO_INDEX; i = liquid->columns.items[i].above)
        liquid->columns.items[i].muddy = scan->muddy >> lane & 1;
    const int last = liquid->cursors[x];
    *(last == NO_INDEX ? &liquid->lowest[x] : &liquid->stacks.items[last].next) = index;
    liquid->cursors[x] = index;
    return true;
}

static bool scan_row(ColumnScan *scan, int y, const LiquidMask *mask, uint64_t pooled_below) {
    bool fits = true;
    const uint64_t going_on = pooled_below & mask->pooled & ~mask->mouth;
    for (uint64_t ends = scan->followed & ~going_on; ends; ends &= ends - 1)
        fits &= end_run(scan, __builtin_ctzll(ends), y);
    scan->followed &= going_on;
    scan->muddy = (scan->muddy | mask->foreign) & scan->followed;
    for (uint64_t starts = mask->pooled & ~going_on; starts; starts &= starts - 1) {
        const int lane = __builtin_ctzll(starts);
        fits &= start_run(scan, lane, y, mask->mouth >> lane & 1);
    }
    uint64_t cells =
        (((mask->foreign | ~going_on) & scan->layered) | mask->pushed) & scan->followed;
    for (; cells; cells &= cells - 1) fits &= visit_cell(scan, __builtin_ctzll(cells), y);
    return fits;
}

static bool scan_word(World *world, int word) {
    const Liquid *liquid = world->liquid;
    const LiquidMask dry = {0};
    ColumnScan scan;
    scan.world = world;
    scan.x = word * WORD_BITS;
    scan.followed = scan.muddy = 0;
    scan.layered = liquid->layered ? UINT64_MAX : 0;
    uint64_t below = 0;
    bool fits = true;
    for (int band = 0; band <= liquid->bands; band++) {
        const int bottom = band * TILE_ROWS;
        if (band == liquid->bands || liquid->tiles[band * liquid->words + word] != TILE_DUE) {
            if (below) fits &= scan_row(&scan, bottom, &dry, below);
            below = 0;
            continue;
        }
        const LiquidMask *mask = mask_at(liquid, word, bottom);
        for (int y = bottom; y < bottom + TILE_ROWS; below = mask->pooled, y++, mask++)
            if ((mask->pooled ^ below) |
                ((mask->foreign | mask->pushed | mask->mouth) & mask->pooled))
                fits &= scan_row(&scan, y, mask, below);
    }
    return fits;
}

// A stream from a pipe's mouth may land and reach all the way back up. As one column, it would let
// the liquid above out along its whole length, so it is cut at the mouth for as long as that runs.
static void flip_mouths(const Liquid *liquid) {
    for (int i = 0; i < liquid->mouths.count; i++) {
        const Current *mouth = &liquid->mouths.items[i];
        mask_at(liquid, mouth->x / WORD_BITS, mouth->bottom)->mouth ^= 1ULL << mouth->x % WORD_BITS;
    }
}

bool columns_find(World *world) {
    Liquid *liquid = world->liquid;
    liquid->stacks.count = liquid->columns.count = 0;
    for (int x = 0; x < world->width; x++) liquid->lowest[x] = liquid->cursors[x] = NO_INDEX;
    bool fits = true;
    flip_mouths(liquid);
    for (int word = 0; word < liquid->words; word++) fits &= scan_word(world, word);
    flip_mouths(liquid);
    if (!fits) return false;
    for (int x = 0; x < world->width; x++)
        for (int i = liquid->lowest[x]; i != NO_INDEX; i = liquid->stacks.items[i].next)
            stack_measure(world, &liquid->stacks.items[i], x);
    return true;
}
