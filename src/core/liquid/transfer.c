// Makes a pool's planned changes in its cells. Whatever the plan, exactly as much is taken as is
// given: each side gets its share of the smaller total, with no remainder.
#include "core/liquid/cells.h"
#include "core/liquid/flow.h"

// Shares out `moved` among requests that add up to `wanted`.
typedef struct {
    int64_t wanted, moved, wanted_so_far, moved_so_far;
} Shares;

static inline int next_share(Shares *shares, int request) {
    shares->wanted_so_far += request;
    if (shares->moved >= shares->wanted || !shares->wanted)
        return shares->moved_so_far += request, request;
    const int64_t before = shares->moved_so_far;
    shares->moved_so_far =
        (shares->wanted_so_far * shares->moved + shares->wanted / 2) / shares->wanted;
    return (int)(shares->moved_so_far - before);
}

// New liquid has the heat and the age of what is upstream.
static const uint8_t *source_for(const Pool *pool, const Column *column, const uint8_t *fallback) {
    const Column *source = column->source ? column->source : column;
    const uint8_t *cell = column_sample(pool->world, source);
    return cell ? cell : fallback;
}

static int64_t fill_columns(const Pool *pool, Shares *shares, const uint8_t *fallback) {
    int64_t filled = 0;
    EACH_COLUMN(pool, pool->lead, column) {
        if (column->change <= 0 || column->outlet) continue;
        const int share = next_share(shares, column->change);
        filled += column_give(pool->world, column, source_for(pool, column, fallback), share);
    }
    return filled;
}

// All by one share, since the faces have no order that favours neither side.
static int64_t fill_outlets(const Pool *pool, int64_t wanted, int64_t moved,
                            const uint8_t *fallback) {
    int64_t filled = 0;
    EACH_POOL_FACE(pool, face) {
        const Column *outlet = face->ends[face->ends[1]->outlet];
        if (!outlet->outlet || outlet->change <= 0) continue;
        const int share = (int)(moved < wanted ? outlet->change * moved / wanted : outlet->change);
        filled += outlet_give(pool->world, outlet, face, source_for(pool, outlet, fallback), share);
    }
    return filled;
}

int64_t transfer_apply(const Pool *pool) {
    World *world = pool->world;
    Shares giving = {0}, taking = {0};
    const Column *giver = NULL;
    bool has_outlet = false;
    EACH_COLUMN(pool, pool->lead, column) {
        if (column->rigid) column->change = 0;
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
    if (has_outlet)
        giving.moved += fill_outlets(pool, taking.wanted - taking.wanted_so_far,
                                     taking.moved - taking.moved_so_far, fallback);
    EACH_COLUMN(pool, pool->lead, column) {
        if (column->change < 0) column_take(world, column, next_share(&giving, -column->change));
    }
    return giving.moved;
}
