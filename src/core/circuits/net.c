#include "core/circuits/net.h"

#include "core/circuits/charge.h"

static bool add(Net *net, const Site *wire) {
    const bool added = LIST_ADD(*net, (Strand){*wire, site_aux(wire, HERE)});
    wire->world->out_of_memory |= !added;
    return added;
}

static bool is_draining(unsigned aux) {
    return charge_of(aux) > 0 && !charge_live(aux);
}

// A liquid loses its supply whenever it moves, which is too often to be worth it.
void net_note_loss(Net *net, const Site *wire) {
    if (wire->material->phase != PHASE_SOLID) return;
    Offset contacts[DIRECTIONS];
    for (int i = charge_contacts(wire, contacts); i-- > 0;)
        if (site_material(wire, contacts[i])->resistance &&
            is_draining(site_aux(wire, contacts[i])))
            return;
    add(net, wire);
}

static void store(const Site *wire, unsigned aux) {
    cell_set_word(wire->world, site_cell(wire, HERE), PLANE_AUX_LOW, (int)aux);
}

// A wire that is on, with no charge, is one of the net that has yet to be reached.
static void set_charge(const Site *wire, int charge) {
    store(wire, charge_aux(site_aux(wire, HERE), charge, true));
}

static void gather(Net *net) {
    const int losses = net->count;
    net->count = 0;
    for (int i = 0; i < losses; i++) {
        const Site wire = net->items[i].site;
        // It may have caught fire since.
        if (site_kind(&wire, HERE) == wire.kind && add(net, &wire)) set_charge(&wire, 0);
    }
    for (int i = 0; i < net->count; i++) {
        const Site wire = net->items[i].site;
        Offset contacts[DIRECTIONS];
        for (int j = charge_contacts(&wire, contacts); j-- > 0;) {
            const Site next = site_near(&wire, contacts[j]);
            if (next.material->resistance && charge_live(site_aux(&next, HERE)) && add(net, &next))
                set_charge(&next, 0);
        }
    }
}

// Gives a wire the best charge on offer, and queues the others of the net that then gain.
static void recharge(Net *queue, Site wire) {
    const int charge = charge_supply(&wire);
    if (charge <= max_int(charge_of(site_aux(&wire, HERE)), DRAINING)) return;
    set_charge(&wire, charge);
    Offset contacts[DIRECTIONS];
    for (int i = charge_contacts(&wire, contacts); i-- > 0;) {
        const Site next = site_near(&wire, contacts[i]);
        const unsigned aux = site_aux(&next, HERE);
        if (next.material->resistance && aux & AUX_ON && !is_draining(aux) &&
            charge_of(aux) < charge - next.material->resistance)
            add(queue, &next);
    }
}

void net_reroute(Net *net) {
    gather(net);
    Net queue = {0};
    for (int i = 0; i < net->count; i++)
        if (charge_supply(&net->items[i].site) > DRAINING) add(&queue, &net->items[i].site);
    for (int i = 0; i < queue.count; i++) recharge(&queue, queue.items[i].site);
    // What no source reached is as it was, and drains in its own time.
    for (int i = 0; i < net->count; i++) {
        const Strand *strand = &net->items[i];
        const unsigned aux = site_aux(&strand->site, HERE);
        store(&strand->site, strand->aux);
        if (charge_live(aux)) site_remember(&strand->site, aux);
    }
    free(queue.items);
    free(net->items);
}
