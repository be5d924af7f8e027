// Moves liquid from the ports above a body's mean level to those below it, in exact integers.
#include "core/level/level.h"

static bool can_act(const PressurePort *port, int level) {
    return port->height > level ? port->spare > 0 : port->room > 0 || port->type == PORT_MOUTH;
}

// The mean height of the ports that could do anything about it: a hole above the surface cannot.
static int mean_level(const PressurePort *ports, int count) {
    int level = 0;
    for (int round = 0, last_counted = 0; round < 3; round++) {
        int64_t sum = 0;
        int counted = 0, one_way = 0;
        for (const PressurePort *port = ports; port < ports + count; port++) {
            const bool counts =
                round ? can_act(port, level) : port->spare || can_act(port, INT32_MAX);
            sum += counts ? port->height : 0;
            counted += counts;
            one_way += !port->spare || !port->room;
        }
        if (!counted || counted == last_counted) break;
        level = (int)(sum / counted);
        if (!one_way) break;
        last_counted = counted;
    }
    return level;
}

// A surface closes an eighth of its gap, while a hole passes all that it can.
static int flow_request_of(const PressurePort *port, int level, int friction) {
    const int gap = level - port->height,
              slowness = friction + (port->type == PORT_SURFACE ? 3 : 0);
    return gap > 0 ? min_int(gap >> slowness, port->room) : -min_int(-gap >> slowness, port->spare);
}

// Returns how much went in: another port may have filled the same air.
static int fill_port(World *world, const PressurePort *port, int amount, int speed) {
    const uint8_t *cell = cell_at(world, port->x, port->y);
    const int inside = port->spare ? min_int(amount, AMOUNT_FULL - port->spare) : 0;
    if (inside) liquid_give(world, port->x, port->y, cell, inside);
    const int x = port->x + port->dx, y = port->y + port->dy;
    uint8_t *beyond = cell_at(world, x, y);
    if (amount == inside || (*beyond != KIND_AIR && *beyond != *cell)) return inside;
    amount = min_int(amount, inside + AMOUNT_FULL - cell_amount(world, beyond));
    if (amount > inside) liquid_give(world, x, y, cell, amount - inside);
    if (*beyond == KIND_AIR) return amount; // lost past an open edge
    cell_set_byte(world, beyond, PLANE_VX, port->dx * speed);
    cell_changed(world, x, y);
    if (port->type == PORT_MOUTH)
        cell_set_byte(world, beyond, PLANE_VY, min_int(-speed, VY_FIRST_FALL));
    return amount;
}

// Mouths hold up their pipe while liquid runs, or while the last drop is still in the way.
static void hold_pipes(World *world, int surface, bool running) {
    const PressurePort *ports = world->levelling->ports.items,
                       *end = ports + world->levelling->ports.count;
    for (const PressurePort *port = ports; port < end; port++)
        running |= port->type == PORT_MOUTH && !port->room;
    for (const PressurePort *port = ports; running && port < end; port++) {
        if (port->dy >= 0 || port->height >= surface) continue;
        // Gravity takes one off before anything moves.
        cell_set_byte(world, cell_at(world, port->x, port->y), PLANE_VY, VY_LIFTED + 1);
        cell_changed(world, port->x, port->y);
    }
}

// Shares out `moved` among wishes that add up to `wished`, with no remainder.
typedef struct {
    int64_t wished, moved, wished_so_far, moved_so_far;
} Shares;

static int next_share(Shares *shares, int wish) {
    if (shares->moved >= shares->wished || !shares->wished) return wish;
    shares->wished_so_far += wish;
    const int64_t before = shares->moved_so_far;
    shares->moved_so_far = shares->wished_so_far * shares->moved / shares->wished;
    return (int)(shares->moved_so_far - before);
}

void ports_balance(World *world) {
    Levelling *levelling = world->levelling;
    const PressurePort *ports = levelling->ports.items;
    const int count = levelling->ports.count;
    if (count < 2) return;
    const int level = mean_level(ports, count),
              friction = world->materials.of[levelling->kind].friction;
    // Taken from either end by turns, so that rounding favours no side.
    const bool forward = world_random(world, 0, 0, SALT_LEVEL) & 1;
    Shares giving = {0}, taking = {0};
    int surface = 0;
    bool has_mouth = false;
    levelling->givers.count = levelling->takers.count = 0;
    for (int i = 0; i < count; i++) {
        const PressurePort *port = &ports[forward ? i : count - 1 - i];
        const int wish = flow_request_of(port, level, friction);
        has_mouth |= port->dy < 0;
        if (wish > 0 && LIST_ADD(levelling->takers, (FlowRequest){port, wish}))
            taking.wished += wish;
        if (wish < 0 && LIST_ADD(levelling->givers, (FlowRequest){port, -wish})) {
            giving.wished -= wish;
            surface = max_int(surface, port->height);
        }
    }
    if (!giving.wished) return;

    // Takers first, since they copy a cell that a giver may empty.
    taking.moved = giving.wished < taking.wished ? giving.wished : taking.wished;
    for (int i = 0; i < levelling->takers.count; i++) {
        const FlowRequest wish = levelling->takers.items[i];
        const int depth =
            wish.port->type == PORT_SURFACE ? 0 : surface - wish.port->y * AMOUNT_FULL;
        giving.moved += fill_port(world, wish.port, next_share(&taking, wish.amount),
                                  depth ? jet_speed(depth, friction) : 0);
    }
    if (has_mouth) hold_pipes(world, surface, taking.moved);
    for (int i = 0; i < levelling->givers.count; i++) {
        const FlowRequest wish = levelling->givers.items[i];
        const int share = next_share(&giving, wish.amount);
        if (share) liquid_take(world, wish.port->x, wish.port->y, share);
    }
}
