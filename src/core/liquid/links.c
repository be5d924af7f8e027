// A turn of a vast sponge has columns in only some of its words, but pressure must reach through
// all of them. So the liquid of the rest is flooded on the masks, at a small part of the cost.
#include "core/cell_bits.h"
#include "core/liquid/turns.h"

// A row of a word that is not levelled.
typedef struct {
    uint64_t reached;
    Column *sources[2]; // from which the cell at each end was
} LinkRow;

typedef struct {
    NetworkPart *seams;
    LinkRow *rows;
    LIST(CellBits) frontier;
    Column *source; // of the flood
    bool failed;
} Linking;

static LinkRow *row_at(const Linking *linking, int word, int y) {
    return &linking->rows[(ptrdiff_t)word * linking->seams->world->height + y];
}

static inline void enter(void *context, CellBits cells) {
    Linking *linking = context;
    World *world = linking->seams->world;
    if (cells.y == world->height || is_levelled(world->liquid, cells.word)) return;
    LinkRow *row = row_at(linking, cells.word, cells.y);
    const int left = cells.word * MASK_BITS;
    uint64_t open = mask_at(world->liquid, cells.word, cells.y)->pooled & ~row->reached;
    if (!(cells.bits & open)) return;
    open &= world->kernel->mask_kind(world, left, cells.y, linking->source->kind);
    if (!(cells.bits & open)) return;
    cells.bits = runs_with(cells.bits & open, open);
    row->reached |= cells.bits;
    if (has_bit(cells.bits, 0)) row->sources[SIDE_LEFT] = linking->source;
    if (has_bit(cells.bits, last_bit(world, cells.word)))
        row->sources[SIDE_RIGHT] = linking->source;
    linking->source->linked |= leaks_at(world, left, cells.y);
    linking->failed |= !LIST_ADD(linking->frontier, cells);
}

static void flood(Linking *linking, Column *source, CellBits start) {
    const World *world = linking->seams->world;
    linking->source = source;
    enter(linking, start);
    while (linking->frontier.count)
        cells_visit_around(world, linking->frontier.items[--linking->frontier.count],
                           world->edges == EDGES_WRAP, enter, linking);
}

// The cells at `beside` are the first of their word, seen from this side.
static void link_column(Linking *linking, Column *column, int beside, Flank side) {
    const World *world = linking->seams->world;
    for (int y = column->bottom; y < column->top; y++) {
        if (kind_at(world, beside, y) != column->kind) continue;
        Column *source = row_at(linking, beside / MASK_BITS, y)->sources[!side];
        if (!source)
            flood(linking, column, one_cell(beside, y));
        else if (source->linked)
            join_pools(linking->seams, source, column);
    }
}

static void link_side(Linking *linking, int word, Flank side) {
    const World *world = linking->seams->world;
    const int x = word * MASK_BITS + (side == SIDE_RIGHT ? last_bit(world, word) : 0);
    const int beside = wrap_x(world, x + side_step(side));
    if (!is_inside(world, beside, 0) || is_levelled(world->liquid, beside / MASK_BITS)) return;
    for (const ColumnStack *stack = world->liquid->lowest[x]; stack; stack = stack->next)
        for (Column *column = stack->layer; column; column = column->above)
            link_column(linking, column, beside, side);
}

INLINE_CALLS bool links_find(NetworkPart *seams) {
    const Liquid *liquid = seams->world->liquid;
    Linking linking = {.seams = seams};
    linking.rows = calloc((size_t)liquid->words * seams->world->height, sizeof *linking.rows);
    if (!linking.rows) return false;
    for (int word = 0; word < liquid->words; word++)
        for (Flank side = SIDE_LEFT; side <= SIDE_RIGHT && is_levelled(liquid, word); side++)
            link_side(&linking, word, side);
    free(linking.rows);
    free(linking.frontier.items);
    return !linking.failed;
}
