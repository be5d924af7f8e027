#include "core/circuits/charge.h"

#include "core/hero/heroes.h"

enum {
    START_DELAY = 20, // the ticks that a new machine waits, to learn whether it is to start at all
    MACHINE_RESISTANCE = 8, // so a trigger reaches 511 cells
};

// What a machine has at its sides. The sets are of directions.
typedef struct {
    int from_itself;  // the best offer from its own other cells
    unsigned powered; // a live wire or source
    unsigned wired;   // a solid wire or source, live or not
} MachineInputs;

static int next_charge(unsigned aux, int offer) {
    const int charge = charge_of(aux);
    if (offer > DRAINING && offer >= charge && (charge <= 1 || charge > DRAINING)) return offer;
    return charge > START_DELAY ? DRAINING : max_int(charge - 1, 0);
}

static MachineInputs inputs_of(const Parts *parts, CircuitCell at) {
    const ptrdiff_t *steps = part_steps(parts, at);
    MachineInputs inputs = {0};
#pragma GCC unroll 4
    for (unsigned side = 0; side < DIRECTIONS; side += 2) {
        const uint8_t *other = at.cell + steps[side];
        const bool same = *other == *at.cell;
        if (parts->of[*other].role & ROLE_CROSSING)
            other = part_beyond_crossings(parts, at, side).cell;
        const unsigned aux = part_aux(parts, other);
        const unsigned solid = cell_phase(parts->world, other) == TRAIT_SOLID;
        inputs.from_itself = max_int(inputs.from_itself, charge_of(aux) * same);
        inputs.powered |= (unsigned)(!same & (part_offer(parts, other, side) > DRAINING)) << side;
        inputs.wired |= parts->of[*other].terminals[aux & AUX_FACING] & (same ? 0 : solid) << side;
    }
    inputs.from_itself -= MACHINE_RESISTANCE;
    return inputs;
}

static bool is_triggered(const RuleContext *ctx, unsigned aux, MachineInputs inputs) {
    switch (ctx->material->machine) {
    case MACHINE_SENSOR:
        return ctx_where(ctx, SIDES, ctx_is_loose) || heroes_at(ctx->world, ctx->x, ctx->y, 1);
    case MACHINE_INVERTER: return inputs.powered >> (2 * (aux & AUX_FACING) + 4) % DIRECTIONS & 1;
    case MACHINE_MOTOR: return inputs.wired && !inputs.powered;
    default: return inputs.powered;
    }
}

static unsigned next_machine(const Parts *parts, CircuitCell at, unsigned aux) {
    const RuleContext ctx = part_context(parts->world, at);
    const Machine machine = ctx.material->machine;
    if (machine == MACHINE_SPARK) return aux;
    if (machine == MACHINE_BATTERY) return AUX_ON;
    const MachineInputs inputs = inputs_of(parts, at);
    const int charge =
        next_charge(aux, is_triggered(&ctx, aux, inputs) ? CHARGE_FULL : inputs.from_itself);
    if (machine != MACHINE_INVERTER && machine != MACHINE_MOTOR)
        return charge_aux(aux, charge, charge > 0 || aux & AUX_FLIPPED);
    // These run until they are triggered.
    const bool is_new = !(aux & ~(unsigned)AUX_FACING);
    return is_new && !charge ? charge_aux(aux, START_DELAY, false)
                             : charge_aux(aux, charge, !charge);
}

unsigned charge_next(const Parts *parts, CircuitCell at) {
    const unsigned aux = part_aux(parts, at.cell);
    if (!parts->of[*at.cell].resistance) return next_machine(parts, at, aux);
    const int charge = next_charge(aux, wire_supply(parts, at));
    return charge_aux(aux, charge, charge > 0);
}
