#include "core/circuits/net.h"

bool part_states_add(PartStates *list, const Parts *parts, CircuitCell at, unsigned aux) {
    const bool added = LIST_ADD(*list, (PartState){at, aux});
    parts->world->out_of_memory |= !added;
    return added;
}

// A liquid loses its supply whenever it moves, which is too often to be worth rerouting.
bool net_loss_begins(const Parts *parts, CircuitCell wire) {
    if (cell_phase(parts->world, wire.cell) != TRAIT_SOLID) return false;
    CircuitCell others[DIRECTIONS];
    for (int i = wire_neighbours(parts, wire, others); i-- > 0;) {
        const int charge = charge_of(part_aux(parts, others[i].cell));
        if (charge > 0 && charge <= DRAINING) return false;
    }
    return true;
}

// A wire is on just when it has charge. While it is being rerouted, it is the other way round.
static bool is_rerouted(unsigned aux) {
    return !(aux & AUX_ON) == (charge_of(aux) > 0);
}

static void set_rerouted(const Parts *parts, CircuitCell wire, int charge) {
    const unsigned aux = charge_aux(part_aux(parts, wire.cell), charge, charge == 0);
    cell_set_word(parts->world, wire.cell, PLANE_AUX_LOW, (int)aux);
}

static void cut_off(const Parts *parts, PartStates *cut, CircuitCell wire) {
    const unsigned aux = part_aux(parts, wire.cell);
    if (!is_rerouted(aux) && part_states_add(cut, parts, wire, aux)) set_rerouted(parts, wire, 0);
}

// Cuts off the neighbours that relied on a wire which had this charge.
static void cut_off_dependants(const Parts *parts, PartStates *cut, CircuitCell wire, int had) {
    CircuitCell others[DIRECTIONS];
    for (int i = wire_neighbours(parts, wire, others); i-- > 0;) {
        const int charge = charge_live(part_aux(parts, others[i].cell));
        if (charge && charge < had && wire_supply(parts, others[i]) < charge)
            cut_off(parts, cut, others[i]);
    }
}

// Gives a wire a better charge, and queues it to pass that on.
static void recharge(const Parts *parts, PartStates *queue, CircuitCell wire, int charge) {
    const unsigned aux = part_aux(parts, wire.cell);
    if (!is_rerouted(aux) || charge <= max_int(charge_of(aux), DRAINING)) return;
    const bool is_open =
        parts->world->materials.of[*wire.cell].machine == MACHINE_SWITCH && !(aux & AUX_FLIPPED);
    if (!is_open && part_states_add(queue, parts, wire, 0)) set_rerouted(parts, wire, charge);
}

static void recharge_all(const Parts *parts, const PartStates *cut) {
    PartStates queue = {0};
    for (int i = cut->count; i-- > 0;) // from the far end, which is nearest the other sources
        recharge(parts, &queue, cut->items[i].at, wire_supply(parts, cut->items[i].at));
    for (int i = 0; i < queue.count; i++) {
        const CircuitCell wire = queue.items[i].at;
        const int charge = charge_of(part_aux(parts, wire.cell));
        CircuitCell others[DIRECTIONS];
        for (int j = wire_neighbours(parts, wire, others); j-- > 0;)
            recharge(parts, &queue, others[j], charge - parts->of[*others[j].cell].resistance);
    }
    free(queue.items);
}

void net_reroute(const Parts *parts, const PartStates *losses) {
    PartStates cut = {0};
    for (int i = 0; i < losses->count; i++) cut_off(parts, &cut, losses->items[i].at);
    const int first_dependant = cut.count;
    for (int i = 0; i < losses->count; i++)
        cut_off_dependants(parts, &cut, losses->items[i].at, charge_of(losses->items[i].aux));
    for (int i = first_dependant; i < cut.count; i++)
        cut_off_dependants(parts, &cut, cut.items[i].at, charge_of(cut.items[i].aux));
    recharge_all(parts, &cut);
    // What no source reached is as it was, and drains in its own time.
    for (int i = 0; i < cut.count; i++) {
        const PartState *wire = &cut.items[i];
        const int charge = charge_live(part_aux(parts, wire->at.cell));
        cell_set_word(parts->world, wire->at.cell, PLANE_AUX_LOW, (int)wire->aux);
        if (charge) part_set_aux(parts->world, wire->at, charge_aux(wire->aux, charge, true));
    }
    free(cut.items);
}
