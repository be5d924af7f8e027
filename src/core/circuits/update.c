#include "core/circuits/update.h"

#include "core/circuits/charge.h"
#include "core/heat/fuel.h"
#include "core/motion/motion.h"
#include "core/rules/deferred.h"

enum { RIGHTWARD = 0, UPWARD = 2 }; // directions

static void light(DeferredChange *change) {
    fuel_light(&change->ctx, HERE);
}

// A live wire lights any fuel. A source lights only an explosive or a fuse, so it can stand on
// wood.
static void light_fuel(const Parts *parts, CircuitCell at, bool by_wire) {
    const RuleContext fuel = part_context(parts->world, at);
    if (!fuel.material->flammability) return;
    const bool primed = fuel.material->oxidiser && fuel.material->phase == PHASE_SOLID;
    if (by_wire ? fuel_breathes(&fuel, HERE) : primed) deferred_add(&fuel, light, NULL, 0);
}

static void light_fuel_beside(const Parts *parts, CircuitCell at) {
    const ptrdiff_t *steps = part_steps(parts, at);
    const Material *materials = parts->world->materials.of;
    for (unsigned side = 0; side < DIRECTIONS; side += 2)
        if (materials[at.cell[steps[side]]].flammability &&
            part_offer(parts, at.cell, side ^ 4) > DRAINING)
            light_fuel(parts, part_neighbour(parts, at, side), parts->of[*at.cell].resistance);
}

// A spark is a gas. It is held where it touches a part, or its pulse would depend on which way is
// up.
static void hold_spark(const Parts *parts, CircuitCell spark) {
    const PartContacts contacts = wire_contacts(parts, spark);
    bool touches = contacts.crossed;
    for (unsigned near = contacts.near; near;)
        touches |= *part_neighbour(parts, spark, direction_take(&near)).cell != *spark.cell;
    if (!touches) return;
    cell_set_byte(parts->world, spark.cell, PLANE_VX, 0);
    cell_set_byte(parts->world, spark.cell, PLANE_VY, VY_LIFTED + 1); // gravity takes the 1
    cell_changed(parts->world, spark.x, spark.y);
}

static bool is_spark(const Parts *parts, CircuitCell at) {
    return parts->world->materials.of[*at.cell].machine == MACHINE_SPARK;
}

static void list_next(CircuitPass *pass, CircuitCell at) {
    const Parts *parts = &pass->parts;
    if (parts->has_fuel) light_fuel_beside(parts, at);
    const unsigned aux = part_aux(parts, at.cell), next = charge_next(parts, at);
    if (next == aux) return;
    part_states_add(&pass->found.changes, parts, at, next);
    if (parts->of[*at.cell].resistance && charge_live(aux) && !charge_live(next) &&
        net_loss_begins(parts, at))
        part_states_add(&pass->found.losses, parts, at, aux);
}

static void update(CircuitPass *pass, CircuitCell at) {
    if (!is_spark(&pass->parts, at))
        list_next(pass, at);
    else if (cell_is_open(pass->parts.world, at.cell))
        hold_spark(&pass->parts, at);
}

// A crossing holds no charge: the cells at the two ends of a line of it touch each other. They may
// be too far apart to wake each other, so both are updated whenever the crossing is awake. Its aux
// has a bit for each of its two lines that is live. Returns the cell past the end.
static CircuitCell update_crossing_line(CircuitPass *pass, CircuitCell at, unsigned forward) {
    const Parts *parts = &pass->parts;
    const unsigned ways[2] = {forward ^ 4, forward};
    const CircuitCell ends[2] = {part_beyond_crossings(parts, at, ways[0]),
                                 part_beyond_crossings(parts, at, ways[1])};
    bool live = false;
    for (int i = 0; i < 2; i++) {
        if (parts->of[*ends[i].cell].role & ROLE_PART) update(pass, ends[i]);
        if (part_offer(parts, ends[i].cell, ways[i]) <= DRAINING) continue;
        live = true;
        light_fuel(parts, ends[!i], true);
    }
    const int own = forward == RIGHTWARD ? 1 : 2;
    const bool is_ring = parts->of[*ends[0].cell].role & ROLE_CROSSING;
    CircuitCell cell = part_neighbour(parts, ends[0], forward);
    for (int left = is_ring ? parts->world->width : INT32_MAX;
         left > 0 && parts->of[*cell.cell].role & ROLE_CROSSING; left--) {
        const int lines = (charge_of(part_aux(parts, cell.cell)) & (3 - own)) | (live ? own : 0);
        part_set_aux(parts->world, cell, charge_aux(0, lines, lines));
        cell = part_neighbour(parts, cell, forward);
    }
    return cell;
}

static void update_crossing(CircuitPass *pass, CircuitCell at, CrossingsMet *met) {
    if (at.y >= met->below[at.x])
        met->below[at.x] = (int16_t)update_crossing_line(pass, at, UPWARD).y;
    if (at.x != met->last.x + 1 || at.y != met->last.y) update_crossing_line(pass, at, RIGHTWARD);
    met->last = (Point){at.x, at.y};
}

void part_update(CircuitPass *pass, CircuitCell at) {
    const Parts *parts = &pass->parts;
    pass->found.updated++;
    if (parts->of[*at.cell].role & ROLE_PART && !is_spark(parts, at))
        list_next(pass, at);
    else
        part_states_add(&pass->found.later, parts, at, 0);
}

void part_update_later(CircuitPass *pass, CircuitCell at, CrossingsMet *met) {
    if (is_spark(&pass->parts, at))
        update(pass, at);
    else
        update_crossing(pass, at, met);
}
