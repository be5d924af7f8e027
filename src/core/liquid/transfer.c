// Makes a pool's planned changes in its cells. Whatever the plan, exactly as much is taken as is
// given: each side gets its share of the smaller total, with no remainder.
#include "core/liquid/cells.h"
#include "core/liquid/flow.h"

// Shares out `moved` among requests that add up to `wanted`.
typedef struct {
    int64_t wanted, moved, wanted_so_far, moved_so_far;
} Shares;

static int next_share(Shares *shares, int request) {
    if (shares->moved >= shares->wanted) return request;
    shares->wanted_so_far += request;
    const int64_t before = shares->moved_so_far;
    shares->moved_so_far =
        (shares->wanted_so_far * shares->moved + shares->wanted / 2) / shares->wanted;
    return (int)(shares->moved_so_far - before);
}

static Column *nth_column(const Pool *pool, int i) {
    return pool->columns[pool->forward ? i : pool->count - 1 - i];
}

// New liquid has the heat and the age of what is upstream.
static const uint8_t *source_for(const Pool *pool, const Column *column, const uint8_t *fallback) {
    const Column *source = column->source == NO_INDEX ? column : &pool->all[column->source];
    const uint8_t *cell = column_sample(pool->world, source);
    return cell ? cell : fallback;
}

static int64_t fill_columns(const Pool *pool, Shares *shares, const uint8_t *fallback) {
    int64_t filled = 0;
    for (int i = 0; i < pool->count; i++) {
        Column *column = nth_column(pool, i);
        if (column->change <= 0 || column->outlet) continue;
        const int share = next_share(shares, column->change);
        filled += column_give(pool->world, column, source_for(pool, column, fallback), share);
    }
    return filled;
}

static int64_t fill_outlets(const Pool *pool, Shares *shares, const uint8_t *fallback) {
    int64_t filled = 0;
    for (int i = 0; i < pool->face_count; i++) {
        const FlowFace *face = pool->faces[pool->forward ? i : pool->face_count - 1 - i];
        const Column *outlet = &pool->all[face->ends[pool->all[face->ends[1]].outlet]];
        if (!outlet->outlet || outlet->change <= 0) continue;
        const int share = next_share(shares, outlet->change);
        filled += outlet_give(pool->world, outlet, face, source_for(pool, outlet, fallback), share);
    }
    return filled;
}

int64_t transfer_apply(const Pool *pool) {
    World *world = pool->world;
    Shares giving = {0}, taking = {0};
    const Column *giver = NULL;
    bool has_outlet = false;
    for (int i = 0; i < pool->count; i++) {
        Column *column = nth_column(pool, i);
        if (column->change > 0) {
            taking.wanted += column->change = min_int(column->change, column->room);
            has_outlet |= column->outlet;
        } else if (column->change < 0) {
            column->change = -column_available(world, column, -column->change);
            giving.wanted -= column->change;
            if (column->change) giver = column;
        }
    }
    if (!giver) return 0;

    // Takers come first, since they copy cells that the givers may empty.
    const uint8_t *fallback = column_sample(world, giver);
    taking.moved = min_int64(giving.wanted, taking.wanted);
    giving.moved = fill_columns(pool, &taking, fallback);
    if (has_outlet) giving.moved += fill_outlets(pool, &taking, fallback);
    for (int i = 0; i < pool->count; i++) {
        Column *column = nth_column(pool, i);
        if (column->change < 0) column_take(world, column, next_share(&giving, -column->change));
    }
    return giving.moved;
}
