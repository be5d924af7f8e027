// Charge. A source offers a full charge, and each cell takes the best offer around it less its own
// resistance, so a front runs a cell a tick and a steady circuit sleeps. A cell that loses its
// supply drains, ignoring all offers, until those that it fed have lost theirs.
// Inside a machine of many cells, its trigger spreads in the same way.
#pragma once

#include "core/circuits/parts.h"

// The aux that a wire or a machine is to have after this tick.
unsigned charge_next(const Parts *parts, CircuitCell at);
