#include "core/circuits/parts.h"

#include <string.h>

static uint8_t terminals_of(const Material *material, Facing facing) {
    if (material->machine == MACHINE_INVERTER) return (uint8_t)(1 << (2 * facing + 4) % DIRECTIONS);
    if (material->resistance || material->machine == MACHINE_SPARK) return AROUND;
    return material_is_source(material) ? SIDES : 0;
}

static Part part_of(const Material *material) {
    if (material->machine == MACHINE_CROSSING) return (Part){.role = ROLE_CROSSING};
    if (!material->machine && !material->resistance)
        return (Part){.role = material->phase == PHASE_SOLID ? ROLE_INSULATING_SOLID : 0};
    const bool always_on =
        material->machine == MACHINE_SPARK || material->machine == MACHINE_BATTERY;
    Part part = {.role = ROLE_PART};
    if (material->resistance && material->machine != MACHINE_SPARK) {
        part.resistance = (uint16_t)material->resistance;
        part.charge_mask = CHARGE_FULL;
    }
    for (Facing facing = 0; facing < FACINGS; facing++) {
        part.terminals[facing] = terminals_of(material, facing);
        if (part.resistance) continue;
        part.feeds[facing | AUX_ON] = part.terminals[facing];
        if (always_on) part.feeds[facing] = part.terminals[facing];
    }
    return part;
}

static void set_steps(Parts *parts) {
    const World *world = parts->world;
    for (int edges = 0; edges < 4; edges++)
        for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
            const Offset step = direction_offset(direction);
            const bool wraps = world->edges == EDGES_WRAP &&
                               ((step.x < 0 && edges & 1) || (step.x > 0 && edges & 2));
            parts->steps[edges][direction] =
                step.y * world->row_stride + step.x * (wraps ? 1 - world->width : 1);
        }
}

// Charge can come only from a machine, or with a cell that is already charged.
bool parts_init(Parts *parts, World *world) {
    const Materials *materials = &world->materials;
    bool has_source = world->has_charge;
    for (int kind = 0; kind < materials->count; kind++)
        has_source |= world->present[kind] && materials->of[kind].machine;
    if (!has_source) return false;

    memset(parts, 0, sizeof *parts);
    parts->world = world;
    for (int kind = materials->count - 1; kind > KIND_AIR; kind--) {
        if (!world->present[kind]) continue;
        parts->of[kind] = part_of(&materials->of[kind]);
        if (parts->of[kind].role & (ROLE_PART | ROLE_CROSSING)) parts->first_part = (Kind)kind;
        parts->has_supply |= parts->of[kind].terminals[0] != 0;
        parts->has_fuel |= materials->of[kind].flammability > 0;
    }
    set_steps(parts);
    return true;
}

CircuitCell part_beyond_crossings(const Parts *parts, CircuitCell at, unsigned direction) {
    int left = parts->world->width + parts->world->height;
    do at = part_neighbour(parts, at, direction);
    while (parts->of[*at.cell].role & ROLE_CROSSING && --left);
    return at;
}

// Each direction's two neighbours in a set: both of them, or either.
static inline unsigned between_both(unsigned set) {
    return (set << 1) & (set >> 1 | set << (DIRECTIONS - 1)) & CORNERS;
}

static inline unsigned between_either(unsigned set) {
    return ((set << 1) | set >> 1 | set << (DIRECTIONS - 1)) & CORNERS;
}

// A solid wire may run diagonally inside a wall, but nothing conducts across one.
static unsigned walled_corners(const Parts *parts, CircuitCell wire, unsigned corners) {
    const RuleContext ctx = part_context(parts->world, wire);
    unsigned walled = 0;
    while (corners) {
        const unsigned corner = direction_take(&corners);
        walled |= (unsigned)!ctx_line_continues(&ctx, direction_offset(corner)) << corner;
    }
    return walled;
}

PartContacts wire_contacts(const Parts *parts, CircuitCell wire) {
    const ptrdiff_t *steps = part_steps(parts, wire);
    uint32_t roles = 0;
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        roles |= parts->of[wire.cell[steps[direction]]].role << direction;
    const unsigned crossed = roles / ROLE_CROSSING & SIDES;
    // The four arms of a crossing meet at its corners, and must not touch there.
    unsigned near = roles & AROUND & ~between_either(crossed);
    const unsigned pinched = near & between_both(roles / ROLE_INSULATING_SOLID & SIDES);
    if (pinched) near &= ~walled_corners(parts, wire, pinched);
    return (PartContacts){near, crossed};
}

int wire_neighbours(const Parts *parts, CircuitCell wire, CircuitCell found[DIRECTIONS]) {
    const PartContacts contacts = wire_contacts(parts, wire);
    int count = 0;
    for (unsigned left = contacts.near | contacts.crossed; left;) {
        found[count] = part_beyond_crossings(parts, wire, direction_take(&left));
        count += parts->of[*found[count].cell].resistance > 0;
    }
    return count;
}

int wire_supply(const Parts *parts, CircuitCell wire) {
    const Material *material = &parts->world->materials.of[*wire.cell];
    if (material->machine == MACHINE_SWITCH && !(part_aux(parts, wire.cell) & AUX_FLIPPED))
        return 0;
    const ptrdiff_t *steps = part_steps(parts, wire);
    PartContacts contacts = wire_contacts(parts, wire);
    int best = 0;
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        best = max_int(best, part_offer(parts, wire.cell + steps[direction], direction) *
                                 (int)(contacts.near >> direction & 1));
    while (contacts.crossed) {
        const unsigned side = direction_take(&contacts.crossed);
        best =
            max_int(best, part_offer(parts, part_beyond_crossings(parts, wire, side).cell, side));
    }
    return best - material->resistance;
}

void part_set_aux(World *world, CircuitCell at, unsigned aux) {
    const RuleContext ctx = part_context(world, at);
    ctx_set_aux(&ctx, aux);
}
