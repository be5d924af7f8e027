// A turn of a vast sponge has columns in only some of its slices, but pressure must reach through
// all of them. So the liquid of the rest is flooded on the masks, at a small part of the cost.
#include "core/cell_bits.h"
#include "core/liquid/turns.h"

// One word of a row.
typedef struct {
    uint64_t reached;
    Column *sources[2 * MASK_BITS / SLICE_WIDTH]; // from which each end of each slice was
} LinkRow;

typedef struct {
    NetworkPart *seams;
    uint64_t levelled[WORLD_MAX_SIDE / MASK_BITS]; // the lanes of each word
    LinkRow *rows;
    LIST(CellBits) frontier;
    Column *source; // of the flood
    bool failed;
} Linking;

static LinkRow *row_at(const Linking *linking, int word, int y) {
    return &linking->rows[(ptrdiff_t)word * linking->seams->world->height + y];
}

// Takes a cell at either end of a slice.
static Column **source_at(const Linking *linking, Point at) {
    const unsigned lane = (unsigned)at.x % MASK_BITS;
    return &row_at(linking, at.x / MASK_BITS, at.y)
                ->sources[lane / SLICE_WIDTH * 2 + (lane % SLICE_WIDTH > 0)];
}

static inline void enter(void *context, CellBits cells) {
    Linking *linking = context;
    World *world = linking->seams->world;
    if (cells.y == world->height) return;
    LinkRow *row = row_at(linking, cells.word, cells.y);
    const int left = cells.word * MASK_BITS;
    const uint64_t levelled = linking->levelled[cells.word];
    uint64_t open =
        mask_at(world->liquid, cells.word, cells.y)->pooled & ~(row->reached | levelled);
    if (!(cells.bits & open)) return;
    open &= world->kernel->mask_kind(world, left, cells.y, linking->source->kind);
    if (!(cells.bits & open)) return;
    cells.bits = runs_with(cells.bits & open, open);
    row->reached |= cells.bits;
    linking->source->linked |= leaks_at(world, left, cells.y);
    linking->failed |= !LIST_ADD(linking->frontier, cells);
    cells.bits &= levelled << 1 | levelled >> 1 | 1 | 1ULL << last_bit(world, cells.word);
    while (cells.bits) *source_at(linking, take_cell(&cells)) = linking->source;
}

static void flood(Linking *linking, Column *source, CellBits start) {
    const World *world = linking->seams->world;
    linking->source = source;
    enter(linking, start);
    while (linking->frontier.count)
        cells_visit_around(world, linking->frontier.items[--linking->frontier.count],
                           world->edges == EDGES_WRAP, enter, linking);
}

static void link_column(Linking *linking, Column *column, int beside) {
    for (int y = column->bottom; y < column->top; y++) {
        if (kind_at(linking->seams->world, beside, y) != column->kind) continue;
        Column *source = *source_at(linking, (Point){beside, y});
        if (!source)
            flood(linking, column, one_cell(beside, y));
        else if (source->linked)
            join_pools(linking->seams, source, column);
    }
}

static void link_side(Linking *linking, int x, Flank side) {
    const World *world = linking->seams->world;
    const int beside = wrap_x(world, x + side_step(side));
    if (!is_inside(world, beside, 0) || !is_levelled(world->liquid, x) ||
        is_levelled(world->liquid, beside))
        return;
    for (const ColumnStack *stack = world->liquid->lowest[x]; stack; stack = stack->next)
        for (Column *column = stack->layer; column; column = column->above)
            link_column(linking, column, beside);
}

INLINE_CALLS bool links_find(NetworkPart *seams) {
    const World *world = seams->world;
    const Liquid *liquid = world->liquid;
    Linking linking = {.seams = seams};
    linking.rows = calloc((size_t)liquid->words * world->height, sizeof *linking.rows);
    if (!linking.rows) return false;
    for (int word = 0; word < liquid->words; word++)
        linking.levelled[word] = levelled_lanes(liquid, word);
    for (int x = 0; x < world->width; x += SLICE_WIDTH) {
        link_side(&linking, x, SIDE_LEFT);
        link_side(&linking, min_int(x + SLICE_WIDTH, world->width) - 1, SIDE_RIGHT);
    }
    free(linking.rows);
    free(linking.frontier.items);
    return !linking.failed;
}
