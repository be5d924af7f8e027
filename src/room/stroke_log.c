#include "room/stroke_log.h"

#include <string.h>

// For each player, besides their newest stroke.
enum { MAX_STROKES = 200, MAX_CELLS = 1 << 17 };

static Point cell_at(const World *world, int index) {
    return (Point){index % world_width(world), index / world_width(world)};
}

static void free_stroke(LoggedStroke *stroke) {
    free(stroke->cells.items);
    vast_change_free(&stroke->vast);
}

static void clear_stack(StrokeStack *stack) {
    for (int i = 0; i < stack->count; i++) free_stroke(&stack->items[i]);
    free(stack->items);
    *stack = (StrokeStack){0};
}

static void drop_oldest(StrokeStack *stack) {
    int kept = 0;
    for (int64_t cells = 0; kept < min_int(stack->count, MAX_STROKES); kept++) {
        const LoggedStroke *stroke = &stack->items[stack->count - 1 - kept];
        cells += stroke->vast.after ? MAX_CELLS + 1 : stroke->cells.capacity;
        if (kept && cells > MAX_CELLS) break;
    }
    const int dropped = stack->count - kept;
    if (!dropped) return;
    for (int i = 0; i < dropped; i++) free_stroke(&stack->items[i]);
    memmove(stack->items, stack->items + dropped, (size_t)kept * sizeof *stack->items);
    stack->count = kept;
}

void stroke_log_begin(StrokeLog *log, int player, bool has_snapshot) {
    clear_stack(&log->undone[player]);
    drop_oldest(&log->done[player]);
    const LoggedStroke stroke = {.id = ++log->last_id, .has_snapshot = has_snapshot};
    (void)LIST_ADD(log->done[player], stroke);
}

static void expect_cell(StrokeLog *log, const World *world, int x, int y) {
    const LoggedCell cell = {.index = y * world_width(world) + x,
                             .other_claim = claims_get(&log->claims, (Point){x, y}),
                             .other = world_get(world, x, y)};
    (void)LIST_ADD(log->pending, cell);
}

typedef struct {
    StrokeLog *log;
    const World *world;
} SpanLogger;

static void expect_span(void *context, int y, int left, int right) {
    const SpanLogger *logger = context;
    for (int x = left; x <= right; x++) expect_cell(logger->log, logger->world, x, y);
}

void stroke_log_expect_edit(StrokeLog *log, const World *world, const Edit *edit) {
    edit_trace(world, edit, WORLD_MAX_SIDE, expect_span, &(SpanLogger){log, world});
}

void stroke_log_expect_paste(StrokeLog *log, const World *world, const World *clip, Point corner) {
    for (int y = 0; y < world_height(clip); y++)
        for (int x = 0; x < world_width(clip); x++)
            if (world_get(clip, x, y).kind && world_contains(world, corner.x + x, corner.y + y))
                expect_cell(log, world, corner.x + x, corner.y + y);
}

void stroke_log_expect_vast(StrokeLog *log, const World *world, SnapshotStore *store) {
    log->pending_vast = (VastChange){store, snapshot_take(store, world), NULL};
}

static LoggedStroke *last_of(const StrokeStack *stack) {
    return stack->count ? &stack->items[stack->count - 1] : NULL;
}

static bool is_live(const StrokeLog *log, const World *world, const LoggedCell *cell) {
    const Point at = cell_at(world, cell->index);
    return claims_get(&log->claims, at) == cell->claim &&
           world_get(world, at.x, at.y).kind == cell->kind;
}

// A pour paints the same cells again and again, as its grains fall out of them.
static void drop_fallen(const StrokeLog *log, const World *world, LoggedStroke *stroke) {
    int kept = 0;
    for (int i = 0; i < stroke->cells.count; i++) {
        const LoggedCell *cell = &stroke->cells.items[i];
        if (claims_get(&log->claims, cell_at(world, cell->index)))
            stroke->cells.items[kept++] = *cell;
    }
    stroke->cells.count = kept;
}

static bool is_strokes_own(const World *world, Cell before, Cell now, int paint) {
    if (paint < 0 || now.kind != before.kind || now.amount != before.amount) return true;
    return now.kind == paint && paint != KIND_AIR &&
           world_materials(world)->of[paint].phase == PHASE_SOLID;
}

static void commit_vast(StrokeLog *log, const World *world, LoggedStroke *stroke) {
    VastChange change = log->pending_vast;
    log->pending_vast = (VastChange){0};
    change.after = snapshot_take(change.store, world);
    if (stroke && change.after)
        stroke->vast = change;
    else
        vast_change_free(&change);
    claims_update(&log->claims, world);
}

static void commit_cells(StrokeLog *log, const World *world, LoggedStroke *stroke, int paint) {
    if (stroke && stroke->cells.count + log->pending.count > stroke->cells.capacity)
        drop_fallen(log, world, stroke);
    const int most = 2 * world_width(world) * world_height(world);
    for (int i = 0; stroke && i < log->pending.count; i++) {
        LoggedCell cell = log->pending.items[i];
        const Point at = cell_at(world, cell.index);
        const Cell now = world_get(world, at.x, at.y);
        if (!is_strokes_own(world, cell.other, now, paint)) continue;
        if (cell.other_claim == stroke->id && now.kind == cell.other.kind) continue;
        cell.claim = stroke->id;
        cell.kind = now.kind;
        if (claims_set(&log->claims, world, at, stroke->id) && stroke->cells.count < most)
            (void)LIST_ADD(stroke->cells, cell);
    }
    log->pending.count = 0;
}

void stroke_log_commit(StrokeLog *log, const World *world, int player, int paint) {
    const LoggedStroke *last = last_of(&log->done[player]);
    const bool vast = log->pending_vast.before;
    if (last && (last->vast.after || (vast && last->cells.count)))
        stroke_log_begin(log, player, false);
    if (vast)
        commit_vast(log, world, last_of(&log->done[player]));
    else
        commit_cells(log, world, last_of(&log->done[player]), paint);
}

const LoggedStroke *stroke_log_last(const StrokeLog *log, int player) {
    return last_of(&log->done[player]);
}

static int by_index(const void *a, const void *b) {
    return ((const LoggedCell *)a)->index - ((const LoggedCell *)b)->index;
}

// Where a later stroke has covered this one, undoing that must not bring this one back. `covered`
// holds those cells, and is sorted here.
static void pass_on(StrokeLog *log, const LoggedStroke *stroke, LoggedCell *covered, int count) {
    if (!count) return;
    const StrokeId id = stroke->id,
                   claim = stroke->vast.after ? 0 : id; // a vast change claims none
    qsort(covered, (size_t)count, sizeof *covered, by_index);
    for (const StrokeStack *stack = log->done; stack < log->done + MAX_MEMBERS; stack++) {
        for (int i = 0; i < stack->count; i++) {
            const LoggedStroke *later = &stack->items[i];
            for (int j = 0; later->id > id && j < later->cells.count; j++) {
                LoggedCell *cell = &later->cells.items[j];
                if (cell->other_claim != claim) continue;
                const LoggedCell *under =
                    bsearch(cell, covered, (size_t)count, sizeof *cell, by_index);
                if (under && under->kind == cell->other.kind)
                    cell->other = under->other, cell->other_claim = under->other_claim;
            }
        }
    }
}

typedef struct {
    int width;
    LIST(LoggedCell) cells;
} CoveredCells;

static void list_covered(void *context, Point at, Cell before, Kind after) {
    CoveredCells *covered = context;
    (void)LIST_ADD(
        covered->cells,
        (LoggedCell){.index = at.y * covered->width + at.x, .other = before, .kind = after});
}

static int reverse_vast(StrokeLog *log, World *world, LoggedStroke stroke, StrokeStack *to) {
    CoveredCells covered = {.width = world_width(world)};
    const int changed = vast_change_reverse(
        &stroke.vast, world, (VastReversal){stroke.id, &log->claims, list_covered, &covered});
    pass_on(log, &stroke, covered.cells.items, covered.cells.count);
    free(covered.cells.items);
    claims_update(&log->claims, world);
    stroke.has_snapshot = false;
    if (!changed || !LIST_ADD(*to, stroke)) free_stroke(&stroke);
    return changed;
}

// Swaps each live cell with what the stroke holds for it, so that doing it again is the inverse.
static int reverse(StrokeLog *log, World *world, StrokeStack *from, StrokeStack *to) {
    if (!from->count) return -1;
    LoggedStroke stroke = from->items[--from->count];
    if (stroke.vast.after) return reverse_vast(log, world, stroke, to);
    LoggedStroke inverse = {.id = stroke.id};
    int skipped = stroke.cells.count;
    for (int i = stroke.cells.count - 1; i >= 0; i--) {
        const LoggedCell cell = stroke.cells.items[i];
        if (!is_live(log, world, &cell)) {
            stroke.cells.items[--skipped] = cell;
            continue;
        }
        const Point at = cell_at(world, cell.index);
        const LoggedCell swapped = {cell.index, cell.other_claim, cell.claim,
                                    world_get(world, at.x, at.y), cell.other.kind};
        world_set(world, at.x, at.y, cell.other);
        if (claims_set(&log->claims, world, at, cell.other_claim))
            (void)LIST_ADD(inverse.cells, swapped);
    }
    if (stroke.cells.items)
        pass_on(log, &stroke, stroke.cells.items + skipped, stroke.cells.count - skipped);
    free(stroke.cells.items);
    const int changed = inverse.cells.count;
    if (!changed || !LIST_ADD(*to, inverse)) free(inverse.cells.items);
    return changed;
}

int stroke_log_undo(StrokeLog *log, World *world, int player) {
    return reverse(log, world, &log->done[player], &log->undone[player]);
}

int stroke_log_redo(StrokeLog *log, World *world, int player) {
    return reverse(log, world, &log->undone[player], &log->done[player]);
}

void stroke_log_drop_last(StrokeLog *log, int player) {
    StrokeStack *stack = &log->done[player];
    if (stack->count) free_stroke(&stack->items[--stack->count]);
}

void stroke_log_follow(StrokeLog *log, const World *world) {
    if (changes_follows(&log->claims.changes, world))
        claims_update(&log->claims, world);
    else
        stroke_log_clear(log);
}

void stroke_log_forget(StrokeLog *log, int player) {
    clear_stack(&log->done[player]);
    clear_stack(&log->undone[player]);
}

void stroke_log_clear(StrokeLog *log) {
    for (int player = 0; player < MAX_MEMBERS; player++) stroke_log_forget(log, player);
    claims_clear(&log->claims);
    free(log->pending.items);
    *log = (StrokeLog){0};
}
