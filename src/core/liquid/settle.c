// The last fraction of a cell. Waves that small would take for ever to die away, so a calm pool
// drops its speeds and closes the remaining gaps directly.
#include "core/liquid/flow.h"

enum { STIFF = 256, LAST_DRIP = AMOUNT_FULL / 2, DRIP = AMOUNT_FULL / 8 };

static bool takes_part(const Column *column) {
    return !column_is_full(column) || column_can_give(column);
}

// If one pool covers every column, it will level itself. Leaving its weight out then lets the
// boundary come exactly level.
static bool has_one_cover(const Pool *pool) {
    const Pool *cover = NULL;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (!takes_part(column)) continue;
        if (column->outlet || !column->above) return false;
        const Column *above = column->above;
        if (!above->volume || column_is_full(above) || (cover && cover != above->pool))
            return false;
        cover = above->pool;
    }
    return true;
}

// A column that pushes on a stiff pocket of gas gains more head from each drop.
static int weight_of(const Column *column) {
    return STIFF * STIFF / (STIFF + column->stack->stiffness) + 1;
}

// Plans to close this part of the gap between a column's height and the level.
static void plan_step(Column *column, int gap, int shift) {
    const int amount = (int)((int64_t)gap * STIFF / (STIFF + column->stack->stiffness));
    const int step = div_up(abs(amount), 1 << shift);
    if (amount > 0 && !column_is_full(column)) column->change = step;
    if (amount < 0 && column_can_give(column)) column->change = -step;
}

static int head_of(const Column *column) {
    return column->head;
}

// The level is kept strictly between the extremes, so some column always gives and another takes.
static bool find_level(const Pool *pool, int (*height)(const Column *), int *level,
                       Column **outlet) {
    int64_t sum = 0, weights = 0;
    int high = INT32_MIN, low = INT32_MAX;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (column_can_give(column)) high = max_int(high, height(column));
        if (column_is_full(column)) continue;
        low = min_int(low, height(column));
        if (column->outlet && (!*outlet || height(column) < height(*outlet))) *outlet = column;
    }
    if (*outlet && height(*outlet) < high) {
        *level = height(*outlet);
        return true;
    }
    *outlet = NULL;
    if ((int64_t)high - low < 2) return false;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (!takes_part(column) || height(column) > high || height(column) < low) continue;
        sum += (int64_t)weight_of(column) * height(column);
        weights += weight_of(column);
    }
    *level = clamp_int((int)(sum / max_int64(weights, 1)), low + 1, high - 1);
    return true;
}

// A film runs off its ledge in drops, and in the end all at once, so that none is left stranded.
static void plan_drain(const Pool *pool, int level) {
    int64_t total = 0;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (!column_can_give(column) || column->head <= level) continue;
        column->change = -min_int(column->head - level, column->volume);
        total -= column->change;
    }
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (column->outlet && !column_is_full(column) && column->head == level)
            column->change = total <= LAST_DRIP ? LAST_DRIP : DRIP;
    }
}

void settle_plan(const Pool *pool, int shift) {
    int (*const height)(const Column *) = has_one_cover(pool) ? column_surface : head_of;
    int level;
    Column *outlet = NULL;
    if (!find_level(pool, height, &level, &outlet)) return;
    if (outlet) {
        plan_drain(pool, level);
        return;
    }
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (!column->outlet || level < height(column))
            plan_step(column, level - height(column), shift);
    }
}

void seep_plan(const Pool *pool, int shift) {
    int64_t sum = 0, weights = 0;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (!takes_part(column)) continue;
        sum += (int64_t)weight_of(column) * column->head;
        weights += weight_of(column);
    }
    const int level = (int)(sum / max_int64(weights, 1));
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        plan_step(column, level - column->head, shift);
        if (column->outlet && column->change > 0) column->change = AMOUNT_FULL;
    }
}
