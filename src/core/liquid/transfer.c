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

static int64_t fill_columns(const Pool *pool, Column *takers, Shares *shares,
                            const uint8_t *fallback) {
    int64_t filled = 0;
    for (Column *column = takers; column; column = column->next_alike) {
        if (column->outlet) continue;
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

typedef enum { ROLE_GIVES, ROLE_KEEPS, ROLE_TAKES, ROLES } TransferRole;

// Lists the columns by role, with no branch: in choppy liquid it could not be predicted.
static void sort_by_role(const Pool *pool, Column *firsts[ROLES]) {
    Column **ends[ROLES] = {&firsts[ROLE_GIVES], &firsts[ROLE_KEEPS], &firsts[ROLE_TAKES]};
    EACH_COLUMN(pool, pool->lead, column) {
        column->change = column->rigid ? 0 : min_int(column->change, column->room);
        const int role = ROLE_KEEPS + sign_of(column->change);
        *ends[role] = column;
        ends[role] = &column->next_alike;
    }
    for (int role = 0; role < ROLES; role++) *ends[role] = NULL;
}

int64_t transfer_apply(const Pool *pool) {
    World *world = pool->world;
    Column *firsts[ROLES];
    sort_by_role(pool, firsts);
    Shares giving = {0}, taking = {0};
    const Column *giver = NULL;
    for (Column *column = firsts[ROLE_GIVES]; column; column = column->next_alike) {
        column->change = -column_available(world, column, -column->change);
        giving.wanted -= column->change;
        if (column->change) giver = column;
    }
    if (!giver) return 0;
    bool has_outlet = false;
    for (const Column *column = firsts[ROLE_TAKES]; column; column = column->next_alike) {
        taking.wanted += column->change;
        has_outlet |= column->outlet;
    }

    // Takers come first, since they copy cells that the givers may empty.
    const uint8_t *fallback = column_sample(world, giver);
    taking.moved = min_int64(giving.wanted, taking.wanted);
    giving.moved = fill_columns(pool, firsts[ROLE_TAKES], &taking, fallback);
    if (has_outlet)
        giving.moved += fill_outlets(pool, taking.wanted - taking.wanted_so_far,
                                     taking.moved - taking.moved_so_far, fallback);
    for (Column *column = firsts[ROLE_GIVES]; column; column = column->next_alike)
        if (column->change) column_take(world, column, next_share(&giving, -column->change));
    return giving.moved;
}
