#include "core/circuits/net.h"

#include "core/circuits/charge.h"

static bool add(Net *net, const RuleContext *wire) {
    const bool added = LIST_ADD(*net, (NetWire){*wire, ctx_aux(wire, HERE)});
    wire->world->out_of_memory |= !added;
    return added;
}

static bool is_draining(unsigned aux) {
    return charge_of(aux) > 0 && !charge_live(aux);
}

// A liquid loses its supply whenever it moves, which is too often to be worth it.
void net_note_loss(Net *net, const RuleContext *wire) {
    if (wire->material->phase != PHASE_SOLID) return;
    Offset contacts[DIRECTIONS];
    for (int i = charge_contacts(wire, contacts); i-- > 0;)
        if (ctx_material(wire, contacts[i])->resistance && is_draining(ctx_aux(wire, contacts[i])))
            return;
    add(net, wire);
}

static void store(const RuleContext *wire, unsigned aux) {
    cell_set_word(wire->world, ctx_cell(wire, HERE), PLANE_AUX_LOW, (int)aux);
}

// A wire that is on, with no charge, is one of the net that has yet to be reached.
static void set_charge(const RuleContext *wire, int charge) {
    store(wire, charge_aux(ctx_aux(wire, HERE), charge, true));
}

static void gather(Net *net) {
    const int losses = net->count;
    net->count = 0;
    for (int i = 0; i < losses; i++) {
        const RuleContext wire = net->items[i].ctx;
        // It may have caught fire since.
        if (ctx_kind(&wire, HERE) == wire.kind && add(net, &wire)) set_charge(&wire, 0);
    }
    for (int i = 0; i < net->count; i++) {
        const RuleContext wire = net->items[i].ctx;
        Offset contacts[DIRECTIONS];
        for (int j = charge_contacts(&wire, contacts); j-- > 0;) {
            const RuleContext next = ctx_neighbour(&wire, contacts[j]);
            if (next.material->resistance && charge_live(ctx_aux(&next, HERE)) && add(net, &next))
                set_charge(&next, 0);
        }
    }
}

// Gives a wire the best charge on offer, and queues the others of the net that then gain.
static void recharge(Net *queue, RuleContext wire) {
    const int charge = charge_supply(&wire);
    if (charge <= max_int(charge_of(ctx_aux(&wire, HERE)), DRAINING)) return;
    set_charge(&wire, charge);
    Offset contacts[DIRECTIONS];
    for (int i = charge_contacts(&wire, contacts); i-- > 0;) {
        const RuleContext next = ctx_neighbour(&wire, contacts[i]);
        const unsigned aux = ctx_aux(&next, HERE);
        if (next.material->resistance && aux & AUX_ON && !is_draining(aux) &&
            charge_of(aux) < charge - next.material->resistance)
            add(queue, &next);
    }
}

void net_reroute(Net *net) {
    gather(net);
    Net queue = {0};
    for (int i = 0; i < net->count; i++)
        if (charge_supply(&net->items[i].ctx) > DRAINING) add(&queue, &net->items[i].ctx);
    for (int i = 0; i < queue.count; i++) recharge(&queue, queue.items[i].ctx);
    // What no source reached is as it was, and drains in its own time.
    for (int i = 0; i < net->count; i++) {
        const NetWire *wire = &net->items[i];
        const unsigned aux = ctx_aux(&wire->ctx, HERE);
        store(&wire->ctx, wire->aux);
        if (charge_live(aux)) ctx_set_aux(&wire->ctx, aux);
    }
    free(queue.items);
    free(net->items);
}
