// Charge. A source offers a full charge, and each cell takes the best offer around it less its own
// resistance, so a front runs a cell a tick and a steady circuit sleeps. A cell that loses its
// supply drains, ignoring all offers, until those that it fed have lost theirs.
// Inside a machine of many cells, its trigger spreads in the same way.
#pragma once

#include "core/rules/context.h"

enum {
    CHARGE_FULL = UINT16_MAX >> AUX_CHARGE_SHIFT,
    DRAINING = 4, // charges up to this count the ticks left to drain
};

static inline int charge_of(unsigned aux) {
    return (int)(aux >> AUX_CHARGE_SHIFT);
}

// 0 while it drains.
static inline int charge_live(unsigned aux) {
    return charge_of(aux) > DRAINING ? charge_of(aux) : 0;
}

static inline unsigned charge_aux(unsigned aux, int charge, bool on) {
    ASSERT(charge >= 0 && charge <= CHARGE_FULL);
    return (aux & (AUX_FACING | AUX_FLIPPED)) | (on ? AUX_ON : 0) |
           (unsigned)charge << AUX_CHARGE_SHIFT;
}

static inline bool machine_is_source(Machine machine) {
    return machine == MACHINE_BATTERY || machine == MACHINE_SENSOR || machine == MACHINE_INVERTER;
}

// The charge that a cell offers to this one: less than 0 if it never could.
int charge_offer(const RuleContext *ctx, Offset at);
// The cells that a wire is joined to, at its sides and corners and through crossings. Returns how
// many.
int charge_contacts(const RuleContext *wire, Offset contacts[DIRECTIONS]);
// What a wire would hold, from the best offer among those.
int charge_supply(const RuleContext *wire);
// The aux that a wire or a machine is to have after this tick.
unsigned charge_next(const RuleContext *ctx);
