// Finds stacks and columns on the bit planes, 64 abreast. Only the rows where one starts, ends or
// changes cost more than a word, so the depth of a lake hardly matters.
#include "core/liquid/stack.h"

enum { DOWNPOUR = WORD_BITS * TILE_ROWS / 8 }; // loose cells of a tile with air under them

// A word's runs of pooled cells, on the way up.
typedef struct {
    World *world;
    int word;
    uint64_t noted;    // lanes that have events
    uint64_t followed; // lanes in a run that is to have a stack
    uint64_t muddy;
    uint64_t passed;           // lanes of this tile that are to have none
    uint64_t layered;          // all lanes or none
    bool downpour;             // in this tile
    RunEvent *ends[WORD_BITS]; // of each lane's events
} ColumnScan;

static inline void note(ColumnScan *scan, int lane, int y, RunEventKind kind) {
    *scan->ends[lane]++ = (RunEvent){(int16_t)y, (int16_t)kind};
}

static bool is_downpour(const LiquidTile *tile) {
    return tile->falling >= DOWNPOUR &&
           __builtin_popcountll(tile->falling_lanes) >= WORD_BITS * 7 / 8;
}

// Liquid with nothing under it is left to fall, unless it is at a hole that it must squeeze
// through.
static inline bool is_followed(const ColumnScan *scan, int lane, int y, bool was_mouth,
                               bool *hanging) {
    const World *world = scan->world;
    const int x = scan->word * WORD_BITS + lane;
    const uint8_t *cell = plane_row(world, PLANE_KIND, y) + x;
    const int floor = cell_phase(world, cell - world->row_stride);
    if (floor == TRAIT_SOLID) return true;
    // A run may also start where the tile below has no turn, and then rests on that tile's liquid.
    const bool is_cut =
        y % TILE_ROWS == 0 && !was_mouth && cell_is_pooled(world, cell - world->row_stride);
    *hanging = floor < TRAIT_POWDER && !is_cut;
    if (*hanging && leaks_at(world, x, y)) return false;
    if (was_mouth) return true;
    if (scan->downpour) return false;
    return !*hanging || (!cell_is_open(world, cell + world->row_stride) && !cell_vx(world, cell) &&
                         (is_between_solids(world, x, y) || is_between_solids(world, x, y - 1)));
}

// The column of a liquid cell, which is the highest met so far. Whatever is lighter and lies under
// it is on its way up, and counts as part of it: so the layers are always in order.
static inline Column *layer_of_cell(Arena *arena, ColumnStack *stack, int y, Kind kind) {
    Column **link = &stack->layer;
    while (*link && (*link)->kind > kind) link = &(*link)->above;
    if (!*link) return *link = column_new(arena, stack, stack->layer ? y : stack->bottom, kind);
    (*link)->kind = kind;
    (*link)->above = NULL;
    return *link;
}

// A cell that may start a layer, or that has sideways speed to hand over.
static bool visit_cell(World *world, Arena *arena, ColumnStack *stack, int y) {
    uint8_t *cell = cell_at(world, stack->x, y);
    if (cell_phase(world, cell) != TRAIT_LIQUID) return true;
    Column *column = layer_of_cell(arena, stack, y, *cell);
    if (!column || !cell_vx(world, cell)) return column;
    column->pushed += cell_amount(world, cell);
    column->impulse += cell_amount(world, cell) * cell_vx(world, cell);
    cell_set_byte(world, cell, PLANE_VX, 0);
    cell_changed(world, stack->x, y);
    return true;
}

// Grains above the highest liquid cell are a cover, and no part of the stack.
static inline bool end_run(World *world, Arena *arena, ColumnStack *stack, int y) {
    Liquid *liquid = world->liquid;
    const uint8_t *top = plane_row(world, PLANE_KIND, y - 1) + stack->x;
    for (; cell_phase(world, top) != TRAIT_LIQUID; top -= world->row_stride)
        if (--y == stack->bottom) return true;
    stack->top = (int16_t)y;
    Column *column = layer_of_cell(arena, stack, y - 1, *top);
    if (!column) return false;
    if (column == stack->layer && !world->gas && stack_is_in_open(world, stack)) {
        stack_open(stack);
        column_measure(world, column, y);
        column_place(column, stack->bottom * AMOUNT_FULL);
    } else {
        stack_measure(world, stack);
    }
    ColumnStack **last = &liquid->cursors[stack->x];
    *(*last ? &(*last)->next : &liquid->lowest[stack->x]) = stack;
    *last = stack;
    return true;
}

static bool make_stacks(World *world, Arena *arena, int x, const RunEvent *event,
                        const RunEvent *end) {
    for (; event < end; event++) {
        ColumnStack *stack = stack_new(arena, x, event->y);
        if (!stack) return false;
        stack->hanging = event->kind == RUN_STARTS_HANGING;
        while ((++event)->kind == RUN_VISIT)
            if (!visit_cell(world, arena, stack, event->y)) return false;
        stack->muddy = event->kind == RUN_ENDS_MUDDY;
        if (!end_run(world, arena, stack, event->y)) return false;
    }
    return true;
}

static void scan_row(ColumnScan *scan, int y, const LiquidMask *mask, uint64_t pooled_below) {
    const uint64_t pooled = mask->pooled & ~scan->passed;
    const uint64_t going_on = pooled_below & pooled & ~mask->mouth;
    for (uint64_t ends = scan->followed & ~going_on; ends; ends &= ends - 1) {
        const int lane = __builtin_ctzll(ends);
        note(scan, lane, y, scan->muddy >> lane & 1 ? RUN_ENDS_MUDDY : RUN_ENDS);
    }
    scan->followed &= going_on;
    scan->muddy = (scan->muddy | mask->foreign) & scan->followed;
    for (uint64_t starts = pooled & ~going_on; starts; starts &= starts - 1) {
        const int lane = __builtin_ctzll(starts);
        bool hanging = false;
        if (!is_followed(scan, lane, y, mask->mouth >> lane & 1, &hanging)) continue;
        note(scan, lane, y, hanging ? RUN_STARTS_HANGING : RUN_STARTS);
        scan->followed |= 1ULL << lane;
    }
    scan->noted |= scan->followed;
    uint64_t cells = ((mask->foreign | ~going_on) & scan->layered) | mask->pushed;
    for (cells &= scan->followed; cells; cells &= cells - 1)
        note(scan, __builtin_ctzll(cells), y, RUN_VISIT);
}

// A tile that was plain when last scanned, as is the depth of a lake, needs only its first row.
static inline void scan_tile(ColumnScan *scan, int band, uint64_t below) {
    const Liquid *liquid = scan->world->liquid;
    bool *plain = &liquid->plain[band * liquid->words + scan->word];
    const int bottom = band * TILE_ROWS, end = bottom + (*plain ? 1 : TILE_ROWS);
    const LiquidMask *mask = mask_at(liquid, scan->word, bottom);
    bool changes = false;
    for (int y = bottom; y < end; below = mask->pooled, y++, mask++) {
        const uint64_t edges =
            (mask->pooled ^ below) | ((mask->pushed | mask->mouth) & mask->pooled);
        const uint64_t foreign = mask->foreign & mask->pooled;
        if (!(edges | foreign)) continue;
        changes |= y > bottom;
        if (edges | (foreign & (~scan->muddy | scan->layered))) scan_row(scan, y, mask, below);
    }
    if (*plain == changes) *plain = !changes; // other strips share its cache line
}

static bool scan_word(NetworkPart *part, int word) {
    World *world = part->world;
    const Liquid *liquid = world->liquid;
    ColumnScan scan;
    scan.world = world;
    scan.word = word;
    scan.noted = scan.followed = scan.muddy = 0;
    const ptrdiff_t room = events_per_lane(world);
    for (int lane = 0; lane < WORD_BITS; lane++) scan.ends[lane] = part->events + lane * room;
    scan.downpour = false;
    scan.layered = liquid->layered ? UINT64_MAX : 0;
    const bool has_solids = world->phases & phase_bit(TRAIT_SOLID);
    uint64_t below = 0;
    for (int band = 0; band <= liquid->bands; band++) {
        const int bottom = band * TILE_ROWS;
        const bool due = band < liquid->bands && tile_at(liquid, word, band)->due;
        scan.passed = due ? tile_at(liquid, word, band)->passed_lanes : UINT64_MAX;
        // Runs end where they come to lanes that have no turn.
        if (below & scan.passed) scan_row(&scan, bottom, &(LiquidMask){.pooled = below}, below);
        if (!due) {
            below = 0;
            continue;
        }
        scan.downpour = is_downpour(tile_at(liquid, word, band));
        // In a downpour, a run can start only on a solid or at a mouth.
        if (!scan.downpour || scan.followed || has_solids || !band || liquid->mouths.count)
            scan_tile(&scan, band, below);
        below = mask_at(liquid, word, bottom + TILE_ROWS - 1)->pooled & ~scan.passed;
    }
    bool fits = true;
    for (; scan.noted; scan.noted &= scan.noted - 1) {
        const int lane = __builtin_ctzll(scan.noted);
        fits &= make_stacks(world, &part->arena, word * WORD_BITS + lane,
                            part->events + lane * room, scan.ends[lane]);
    }
    return fits;
}

// A stream from a pipe's mouth may land and reach all the way back up. As one column, it would let
// the liquid above out along its whole length, so it is cut at the mouth for as long as that runs.
void mouths_flip(const Liquid *liquid) {
    for (int i = 0; i < liquid->mouths.count; i++) {
        const Current *mouth = &liquid->mouths.items[i];
        mask_at(liquid, mouth->x / WORD_BITS, mouth->bottom)->mouth ^= 1ULL << mouth->x % WORD_BITS;
    }
}

INLINE_CALLS bool columns_find(NetworkPart *part, Span span) {
    const Liquid *liquid = part->world->liquid;
    const size_t size = (size_t)(span.to - span.from) * sizeof(ColumnStack *);
    memset((void *)&liquid->lowest[span.from], 0, size);
    memset((void *)&liquid->cursors[span.from], 0, size);
    bool fits = true;
    for (int word = span.from / WORD_BITS; word * WORD_BITS < span.to; word++)
        fits &= scan_word(part, word);
    return fits;
}
