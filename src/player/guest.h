// The limits of a restricted game, so that its player cannot exhaust the machine.
#pragma once

#include "core/scree.h"
#include "io/error.h"

enum {
    GUEST_MAX_CELLS = 1024 * 512,
    GUEST_MAX_COLS = 500, // a world that fills such a screen is within that
    GUEST_MAX_ROWS = 150,
    GUEST_MAX_RATE = 240, // ticks a second, and ticks in one step
    GUEST_HISTORY_BUDGET = 32 << 20,
};

bool guest_check_size(Point size, Error *error);
// A change may leave the rate above the limit, where the host set it, but not raise it there.
bool guest_check_rate(uint64_t before, uint64_t after, Error *error);
