// Moves liquid from the ports above a body's mean level to those below it, in exact integers.
#include "core/level/level.h"

static bool can_act(const Port *port, int level) {
    return port->height > level ? port->spare > 0 : port->room > 0 || port->type == PORT_MOUTH;
}

// The mean height of the ports that could do anything about it: a hole above the surface cannot.
static int mean_level(const Levelling *levelling) {
    const Port *ports = levelling->ports.items;
    int level = 0;
    for (int round = 0, last_count = 0; round < 4; round++) {
        int64_t sum = 0;
        int count = 0;
        for (int i = 0; i < levelling->ports.count; i++) {
            const bool counts =
                round ? can_act(&ports[i], level) : ports[i].type != PORT_SUNKEN_MOUTH;
            sum += counts ? ports[i].height : 0;
            count += counts;
        }
        if (!count || count == last_count) break;
        level = (int)(sum / count);
        last_count = count;
    }
    return level;
}

// A surface closes an eighth of its gap, while a hole passes all that it can.
static int wish_of(const Port *port, int level, int friction) {
    const int gap = level - port->height,
              slowness = friction + (port->type == PORT_SURFACE ? 3 : 0);
    return gap > 0 ? min_int(gap >> slowness, port->room) : -min_int(-gap >> slowness, port->spare);
}

// Returns how much went in: another port may have filled the same air.
static int fill_port(World *world, const Port *port, int amount, int speed) {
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

static void hold(World *world, const Port *port) {
    // Gravity takes one off before anything moves.
    cell_set_byte(world, cell_at(world, port->x, port->y), PLANE_VY, VY_LIFTED + 1);
    cell_changed(world, port->x, port->y);
}

// Shares out `moved` among wishes that add up to `wished`, with no remainder.
typedef struct {
    int64_t wished, moved, wished_so_far, moved_so_far;
} Shares;

static int next_share(Shares *shares, int wish) {
    if (shares->moved == shares->wished) return wish;
    shares->wished_so_far += wish;
    const int64_t before = shares->moved_so_far;
    shares->moved_so_far = shares->wished_so_far * shares->moved / shares->wished;
    return (int)(shares->moved_so_far - before);
}

void ports_balance(World *world) {
    Levelling *levelling = world->levelling;
    const int count = levelling->ports.count;
    if (count < 2) return;
    Port *ports = levelling->ports.items;
    const int level = mean_level(levelling);
    const int friction = world->materials.of[levelling->kind].friction;
    Shares giving = {0}, taking = {0};
    bool blocked = false;
    int surface = 0;
    for (Port *port = ports; port < ports + count; port++) {
        port->wish = wish_of(port, level, friction);
        blocked |= port->type == PORT_MOUTH && !port->room;
        if (port->wish < 0) surface = max_int(surface, port->height);
        giving.wished += max_int(-port->wish, 0);
        taking.wished += max_int(port->wish, 0);
    }
    if (!giving.wished) return;
    taking.moved = giving.wished < taking.wished ? giving.wished : taking.wished;

    // Takers first, since they copy a cell that a giver may empty. Rounding favours no side.
    const bool forward = world_random(world, 0, 0, SALT_LEVEL) & 1;
    for (int i = 0; i < count; i++) {
        const Port *port = &ports[forward ? i : count - 1 - i];
        if (port->wish > 0) {
            const int speed = port->type == PORT_SURFACE
                                  ? 0
                                  : jet_speed(surface - port->y * AMOUNT_FULL, friction);
            giving.moved += fill_port(world, port, next_share(&taking, port->wish), speed);
        }
        // Mouths hold up their pipe while liquid runs, or the last drop is still in the way.
        if (port->dy < 0 && port->height < level && (taking.moved || blocked)) hold(world, port);
    }
    for (int i = 0; i < count; i++) {
        const Port *port = &ports[forward ? i : count - 1 - i];
        const int share = port->wish < 0 ? next_share(&giving, -port->wish) : 0;
        if (share) liquid_take(world, port->x, port->y, share);
    }
}
