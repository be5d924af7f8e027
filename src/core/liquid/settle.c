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
        const int weight = STIFF * STIFF / (STIFF + column->stack->stiffness) + 1;
        sum += (int64_t)weight * height(column);
        weights += weight;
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
        const int stiffness = column->stack->stiffness;
        const int gap = (int)((int64_t)(level - height(column)) * STIFF / (STIFF + stiffness));
        const int step = div_up(abs(gap), 1 << shift);
        if (gap > 0 && !column_is_full(column) && !column->outlet) column->change = step;
        if (gap < 0 && column_can_give(column)) column->change = -step;
    }
}

void seep_plan(const Pool *pool) {
    int64_t sum = 0, weights = 0;
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        if (!takes_part(column)) continue;
        const int weight = STIFF * STIFF / (STIFF + column->stack->stiffness) + 1;
        sum += (int64_t)weight * column->head;
        weights += weight;
    }
    const int level = (int)(sum / max_int64(weights, 1));
    EACH_COLUMN(pool, SIDE_RIGHT, column) {
        const int stiffness = column->stack->stiffness;
        const int gap = (int)((int64_t)(level - column->head) * STIFF / (STIFF + stiffness));
        const int step = div_up(abs(gap), 2);
        if (gap > 0 && !column_is_full(column))
            column->change = column->outlet ? AMOUNT_FULL : step;
        if (gap < 0 && column_can_give(column)) column->change = -step;
    }
}
