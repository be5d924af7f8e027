#include "core/circuits/charge.h"

enum {
    START_DELAY = 20, // the ticks that a new machine waits, to learn whether it is to start at all
    MACHINE_RESISTANCE = 8,    // so a trigger reaches 511 cells
    WIDEST_CROSSING = RUN - 1, // so that a change on one side wakes the other
    UPRIGHT = 0x44,            // directions
    NO_TERMINAL = -1,
};

static inline bool is_part(const RuleContext *ctx, Offset at) {
    const Material *material = ctx_material(ctx, at);
    return material->resistance | material->machine;
}

static bool is_crossing(const RuleContext *ctx, Offset at) {
    return ctx_material(ctx, at)->machine == MACHINE_CROSSING;
}

// Machines touch only at their sides.
int charge_offer(const RuleContext *ctx, Offset at) {
    const Material *material = ctx_material(ctx, at);
    if (material->machine == MACHINE_SPARK) return CHARGE_FULL;
    const unsigned aux = ctx_aux(ctx, at);
    if (material->resistance) return charge_live(aux);
    if ((at.x && at.y) || !machine_is_source(material->machine)) return NO_TERMINAL;
    const Offset facing = direction_offset(2 * (aux & AUX_FACING));
    if (material->machine == MACHINE_INVERTER && facing.x * at.x + facing.y * at.y >= 0)
        return NO_TERMINAL;
    return material->machine == MACHINE_BATTERY || aux & AUX_ON ? CHARGE_FULL : 0;
}

// A crossing is an upright wire, which anything at its left or right sees through.
static inline bool find_contact(const RuleContext *ctx, Offset *at) {
    if (at->x == 0) return true;
    if (at->y == 0) {
        if (is_crossing(ctx, *at)) *at = ctx_skip_same(ctx, *at, *at, WIDEST_CROSSING);
        return !is_crossing(ctx, *at);
    }
    // Its four arms meet at its corners, and must not touch there.
    return !is_crossing(ctx, *at) && !is_crossing(ctx, (Offset){at->x, 0}) &&
           !is_crossing(ctx, (Offset){0, at->y});
}

int charge_contacts(const RuleContext *wire, Offset contacts[DIRECTIONS]) {
    unsigned parts = ctx_where(wire, AROUND, is_part);
    if (is_crossing(wire, HERE)) parts &= UPRIGHT;
    int count = 0;
    while (parts) {
        contacts[count] = direction_offset(direction_take(&parts));
        count += find_contact(wire, &contacts[count]);
    }
    return count;
}

// Deep in a sheet of metal or a sea of brine, there is nothing but charge to look at.
static bool is_deep(const RuleContext *ctx) {
    const uint8_t *cell = ctx_cell(ctx, HERE);
    int unlike = 0;
    for (int dy = -1; dy <= 1; dy++) {
        const uint8_t *row = cell + dy * ctx->world->row_stride;
        unlike |= (row[-1] ^ *cell) | (row[0] ^ *cell) | (row[1] ^ *cell);
    }
    return !unlike;
}

static int deep_offer(const RuleContext *ctx) {
    const World *world = ctx->world;
    const uint8_t *cell = ctx_cell(ctx, HERE);
    int most = 0;
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        const Offset at = direction_offset(direction);
        most =
            max_int(most, cell_word(world, cell + at.y * world->row_stride + at.x, PLANE_AUX_LOW));
    }
    return charge_live((unsigned)most);
}

int charge_supply(const RuleContext *wire) {
    const Material *material = wire->material;
    if (material->machine == MACHINE_SWITCH && !(ctx_aux(wire, HERE) & AUX_FLIPPED)) return 0;
    if (material->machine != MACHINE_CROSSING && is_deep(wire))
        return deep_offer(wire) - material->resistance;
    Offset contacts[DIRECTIONS];
    int offer = 0;
    for (int i = charge_contacts(wire, contacts); i-- > 0;)
        offer = max_int(offer, charge_offer(wire, contacts[i]));
    return offer - material->resistance;
}

static int next_charge(unsigned aux, int offer) {
    const int charge = charge_of(aux);
    if (offer > DRAINING && offer >= charge && (charge <= 1 || charge > DRAINING)) return offer;
    return charge > START_DELAY ? DRAINING : max_int(charge - 1, 0);
}

// `terminals` are the sides where it touches another part.
static bool is_triggered(const RuleContext *ctx, unsigned aux, unsigned terminals) {
    const Machine machine = ctx->material->machine;
    if (machine == MACHINE_SENSOR) return ctx_where(ctx, SIDES, ctx_is_loose);
    if (machine == MACHINE_INVERTER) terminals &= 1U << (2 * (aux & AUX_FACING) + 4) % DIRECTIONS;
    bool powered = false, wired = false;
    while (terminals) {
        Offset at = direction_offset(direction_take(&terminals));
        const int offer = find_contact(ctx, &at) ? charge_offer(ctx, at) : NO_TERMINAL;
        powered |= offer > 0;
        wired |= offer != NO_TERMINAL && ctx_phase(ctx, at) == PHASE_SOLID;
    }
    return machine == MACHINE_MOTOR ? wired && !powered : powered;
}

static unsigned next_machine(const RuleContext *ctx, unsigned aux) {
    const Machine machine = ctx->material->machine;
    if (machine == MACHINE_BATTERY) return AUX_ON;
    int offer = 0;
    unsigned terminals = 0;
    for (unsigned parts = ctx_where(ctx, SIDES, is_part); parts;) {
        const unsigned side = direction_take(&parts);
        const Offset at = direction_offset(side);
        if (ctx_kind(ctx, at) == ctx->kind)
            offer = max_int(offer, charge_live(ctx_aux(ctx, at)) - MACHINE_RESISTANCE);
        else
            terminals |= 1U << side;
    }
    const int charge = next_charge(aux, is_triggered(ctx, aux, terminals) ? CHARGE_FULL : offer);
    if (machine != MACHINE_INVERTER && machine != MACHINE_MOTOR)
        return charge_aux(aux, charge, charge > 0 || aux & AUX_FLIPPED);
    // These run until they are triggered.
    const bool is_new = !(aux & ~(unsigned)AUX_FACING);
    return is_new && !charge ? charge_aux(aux, START_DELAY, false)
                             : charge_aux(aux, charge, !charge);
}

unsigned charge_next(const RuleContext *ctx) {
    const unsigned aux = ctx_aux(ctx, HERE);
    if (!ctx->material->resistance) return next_machine(ctx, aux);
    const int charge = next_charge(aux, charge_supply(ctx));
    return charge_aux(aux, charge, charge > 0);
}
