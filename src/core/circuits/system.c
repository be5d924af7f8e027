// Charge. A source offers a full charge, and each cell takes the best offer around it less its own
// resistance, so a front runs a cell a tick and a steady circuit sleeps. A cell that loses its
// supply drains, deaf to offers, until those that it fed have lost theirs.
// Inside a machine of many cells, its trigger spreads in the same way.
#include "core/system.h"
#include "core/heat/fuel.h"
#include "core/rules/deed.h"

enum {
    FULL = UINT16_MAX >> AUX_CHARGE_SHIFT,
    DRAINING = 4, // charges up to this count the ticks left to drain
    WARMING = 20, // the ticks that a new machine waits, to learn whether it is to start at all
    MACHINE_RESISTANCE = 8, // so a trigger reaches 511 cells
    NO_TERMINAL = -1,
};

static unsigned aux_at(const Site *site, Offset at) {
    const World *world = site->world;
    return cell_word(world, cell_at(world, site->x + at.x, site->y + at.y), PLANE_AUX_LOW);
}

static int live_charge(unsigned aux) {
    const int charge = (int)(aux >> AUX_CHARGE_SHIFT);
    return charge > DRAINING ? charge : 0;
}

// The charge that the neighbour in some direction offers. Machines touch only at their sides.
static inline int offer_from(const Site *site, unsigned direction) {
    const Offset at = direction_offset(direction);
    if (site_kind(site, at) == KIND_AIR) return NO_TERMINAL;
    const Material *material = site_material(site, at);
    if (material->machine == MACHINE_SPARK) return FULL;
    if (material->resistance) return live_charge(aux_at(site, at));
    if (!material->machine || direction % 2 || site_kind(site, at) == site->kind)
        return NO_TERMINAL;
    const unsigned aux = aux_at(site, at);
    const bool faces_here = (aux & AUX_FACING) == (direction / 2 + 2) % FACINGS;
    if (material->machine == MACHINE_BATTERY) return FULL;
    if (material->machine == MACHINE_SENSOR ||
        (material->machine == MACHINE_INVERTER && faces_here))
        return aux & AUX_ON ? FULL : 0;
    return NO_TERMINAL;
}

static int next_charge(unsigned aux, int offer) {
    const int charge = (int)(aux >> AUX_CHARGE_SHIFT);
    if (offer > DRAINING && offer >= charge && (charge <= 1 || charge > DRAINING)) return offer;
    return charge > WARMING ? DRAINING : max_int(charge - 1, 0);
}

static unsigned with_state(unsigned aux, int charge, bool on) {
    return (aux & (AUX_FACING | AUX_FLIPPED)) | (on ? AUX_ON : 0) |
           (unsigned)charge << AUX_CHARGE_SHIFT;
}

// Deep in a sheet of metal or a sea of brine, there is nothing but charge to look at.
static bool is_deep(const Site *site) {
    const uint8_t *cell = cell_at(site->world, site->x, site->y);
    int unlike = 0;
    for (int dy = -1; dy <= 1; dy++) {
        const uint8_t *row = cell + dy * site->world->row_stride;
        unlike |= (row[-1] ^ *cell) | (row[0] ^ *cell) | (row[1] ^ *cell);
    }
    return !unlike;
}

static int deep_offer(const Site *site) {
    const World *world = site->world;
    const uint8_t *cell = cell_at(world, site->x, site->y);
    const uint8_t *below = cell - world->row_stride, *above = cell + world->row_stride;
    int most = 0;
    for (int dx = -1; dx <= 1; dx++) {
        most = max_int(most, cell_word(world, below + dx, PLANE_AUX_LOW));
        most = max_int(most, cell_word(world, above + dx, PLANE_AUX_LOW));
        if (dx) most = max_int(most, cell_word(world, cell + dx, PLANE_AUX_LOW));
    }
    return live_charge((unsigned)most);
}

static int best_offer(const Site *site) {
    int offer = 0;
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        offer = max_int(offer, offer_from(site, direction));
    return offer;
}

static unsigned next_wire(const Site *site, unsigned aux, bool deep) {
    int offer = 0;
    if (site->material->machine != MACHINE_SWITCH || aux & AUX_FLIPPED)
        offer = deep ? deep_offer(site) : best_offer(site);
    const int charge = next_charge(aux, offer - site->material->resistance);
    return with_state(aux, charge, charge > 0);
}

static bool is_triggered(const Site *site, unsigned aux) {
    const Machine machine = site->material->machine;
    if (machine == MACHINE_INVERTER) return offer_from(site, 2 * (aux & AUX_FACING) + 4) > 0;
    bool touched = false, powered = false, wired = false;
    for (unsigned side = 0; side < DIRECTIONS; side += 2) {
        const Offset at = direction_offset(side);
        const bool solid = site_material(site, at)->phase == PHASE_SOLID;
        const int offer = offer_from(site, side);
        touched |= !solid && site_kind(site, at) != KIND_AIR;
        powered |= offer > 0;
        wired |= solid && offer != NO_TERMINAL;
    }
    if (machine == MACHINE_SENSOR) return touched;
    return machine == MACHINE_MOTOR ? wired && !powered : powered;
}

static unsigned next_machine(const Site *site, unsigned aux) {
    const Machine machine = site->material->machine;
    if (machine == MACHINE_BATTERY) return AUX_ON;
    int offer = is_triggered(site, aux) ? FULL : 0;
    for (unsigned side = 0; side < DIRECTIONS; side += 2) {
        const Offset at = direction_offset(side);
        if (site_kind(site, at) == site->kind)
            offer = max_int(offer, live_charge(aux_at(site, at)) - MACHINE_RESISTANCE);
    }
    const int charge = next_charge(aux, offer);
    if (machine != MACHINE_INVERTER && machine != MACHINE_MOTOR)
        return with_state(aux, charge, charge > 0 || aux & AUX_FLIPPED);
    // These run until they are triggered.
    const bool is_new = !(aux & ~(unsigned)AUX_FACING);
    return is_new && !charge ? with_state(aux, WARMING, false) : with_state(aux, charge, !charge);
}

static void remember(Deed *deed) {
    site_remember(&deed->site, deed->value);
}

static void ignite(Deed *deed) {
    cell_ignite(deed->site.world, deed->site.x, deed->site.y);
}

static void light_fuel_around(const Site *site) {
    for (unsigned side = 0; side < DIRECTIONS; side += 2) {
        const Offset at = direction_offset(side);
        const Material *fuel = site_material(site, at);
        if (!fuel->flammability) continue;
        const int x = wrap_x(site->world, site->x + at.x), y = site->y + at.y;
        if (fuel->oxidiser || cell_breathes(site->world, x, y))
            deeds_add((Deed){.site = site_at(site->world, x, y, 0), .carry_out = ignite});
    }
}

static void update(const Site *site) {
    const bool wire = site->material->resistance, deep = wire && is_deep(site);
    const unsigned aux = site_aux(site),
                   next = wire ? next_wire(site, aux, deep) : next_machine(site, aux);
    if (next != aux) deeds_add((Deed){.site = *site, .carry_out = remember, .value = next});
    if (wire && !deep && live_charge(aux)) light_fuel_around(site);
}

static void update_row(World *world, int y, const bool *electric) {
    Span spans[MAX_SPANS];
    const int count = marks_spans(world, y, WAKE_REACTION, spans);
    const uint8_t *kinds = plane_row(world, PLANE_KIND, y);
    for (int i = 0; i < count; i++)
        for (int x = spans[i].from, end = min_int(spans[i].to, world->width); x < end; x++)
            if (electric[kinds[x]])
                update(&(Site){world, x, y, kinds[x], &world->materials.of[kinds[x]], 0});
}

// Charge can come only from a machine, or with a cell that is already charged.
static void step(World *world) {
    bool electric[MAX_KINDS + 1] = {false}, any = world->has_charge;
    for (int kind = 0; kind < world->materials.count; kind++) {
        const Material *material = &world->materials.of[kind];
        if (!world->present[kind]) continue;
        electric[kind] = material->resistance || material->machine > MACHINE_SPARK;
        any |= material->machine != MACHINE_NONE;
    }
    if (!any) return;
    world->planes_in_use = PLANE_COUNT;
    for (int y = 0; y < world->height; y++) update_row(world, y, electric);
    deeds_do(world);
}

const System circuit_system = {.step = step};
