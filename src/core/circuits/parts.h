// The parts of a circuit: what each material does in one, and which cells are in contact.
#pragma once

#include "core/rules/context.h"

enum {
    CHARGE_FULL = UINT16_MAX >> AUX_CHARGE_SHIFT,
    DRAINING = 4, // charges up to this count the ticks left to drain
};

// Each is in a byte of its own, so that one shift adds a neighbour to three sets of directions.
enum { ROLE_PART = 1, ROLE_CROSSING = 1 << 8, ROLE_INSULATING_SOLID = 1 << 16 };

// A direction here leads from the cell that receives charge to this one.
typedef struct {
    uint32_t role;
    uint16_t resistance;        // 0 unless it is a wire
    uint16_t charge_mask;       // CHARGE_FULL for a wire, which passes on its own charge
    uint8_t feeds[2 * AUX_ON];  // by facing and AUX_ON: the directions that get a full charge
    uint8_t terminals[FACINGS]; // the directions that it could ever feed
} Part;

// A table of the materials that a world holds, made for one tick.
typedef struct {
    World *world;
    Kind first_part;
    bool has_fuel;
    bool has_supply;                // a wire or a source
    ptrdiff_t steps[4][DIRECTIONS]; // to a neighbour's address: inside, and at each wrapped edge
    Part of[MAX_KINDS + 1];
} Parts;

typedef struct {
    uint8_t *cell;
    int x, y;
} CircuitCell;

// Sets of directions.
typedef struct {
    unsigned near;    // a part that it touches
    unsigned crossed; // a crossing, beyond which it touches another cell
} PartContacts;

// False if nothing in the world can carry charge.
bool parts_init(Parts *parts, World *world);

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

static inline unsigned part_aux(const Parts *parts, const uint8_t *cell) {
    return cell_word(parts->world, cell, PLANE_AUX_LOW);
}

static inline const ptrdiff_t *part_steps(const Parts *parts, CircuitCell at) {
    return parts->steps[(at.x == 0) + 2 * (at.x == parts->world->width - 1)];
}

static inline CircuitCell part_neighbour(const Parts *parts, CircuitCell at, unsigned direction) {
    const Offset step = direction_offset(direction);
    return (CircuitCell){at.cell + part_steps(parts, at)[direction],
                         wrap_x(parts->world, at.x + step.x), at.y + step.y};
}

static inline RuleContext part_context(World *world, CircuitCell at) {
    return (RuleContext){world, at.x, at.y, *at.cell, &world->materials.of[*at.cell], 0};
}

// The charge that a cell offers. One that is no more than DRAINING is no offer.
static inline int part_offer(const Parts *parts, const uint8_t *cell, unsigned direction) {
    const Part *part = &parts->of[*cell];
    const unsigned aux = part_aux(parts, cell);
    return (charge_of(aux) & part->charge_mask) |
           (part->feeds[aux % sizeof part->feeds] >> direction & 1) * CHARGE_FULL;
}

// The first cell in a direction that is not a crossing, unless they ring a wrapped world.
CircuitCell part_beyond_crossings(const Parts *parts, CircuitCell at, unsigned direction);
// A wire touches parts at its sides, and at its corners unless a wall or a crossing is between.
PartContacts wire_contacts(const Parts *parts, CircuitCell wire);
// The other wires among those. Returns how many.
int wire_neighbours(const Parts *parts, CircuitCell wire, CircuitCell found[DIRECTIONS]);
// The charge that a wire would hold, from the best offer among its contacts.
int wire_supply(const Parts *parts, CircuitCell wire);
// Stores an aux, and notes the change.
void part_set_aux(World *world, CircuitCell at, unsigned aux);
