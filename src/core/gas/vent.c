// The way out from each cell is found from the vents inward. A narrow place resists the flow, so
// that is where the pressure drops: across a nozzle, or past a shot that almost fills its barrel.
#include "core/gas/vent.h"

#include "core/air/air.h"
#include "core/air/search.h"
#include "core/bodies/push.h"
#include "core/gas/piston.h"
#include "core/gas/sides.h"

enum {
    HOLE_RESISTANCE = 1024, // of one cell of a pipe that is one cell wide
    WIDE = 8,               // a passage this wide hardly resists
    JET_SPEED = 4,          // cells a tick, through a hole, at about one atmosphere
    // The searches of a tick reach so many cells, or in a large world one in so many.
    MOST_SEARCHED = 2 * SEARCH_LIMIT,
    CELLS_PER_SEARCHED = 16,
};

static inline bool passes_gas(const World *world, int x, int y) {
    x = wrap_x(world, x);
    if (!is_inside(world, x, y)) return is_open_air(world, x, y);
    const GasWord *bits = gas_word(world->gas, x / MASK_BITS, y);
    return has_bit(bits->pocket | bits->sky, x);
}

static inline int extent(const World *world, int x, int y, int dx, int dy, int most) {
    int cells = 1;
    for (int side = -1; side <= 1; side += 2)
        for (int i = side; cells < most && passes_gas(world, x + i * dx, y + i * dy); i += side)
            cells++;
    return cells;
}

static int resistance_at(const World *world, int x, int y) {
    const int width = extent(world, x, y, 0, 1, extent(world, x, y, 1, 0, WIDE));
    return width < WIDE ? HOLE_RESISTANCE / (width * width) : 1;
}

static void add_vents(Search *search, CellBits cells) {
    EACH_SIDE(side) {
        const Point out = side_step(side);
        for (CellBits vents = cells_facing(search->world, cells, out, sky_in); vents.bits;) {
            const Point at = take_cell(&vents);
            if (search_is_new(search, at.x, at.y))
                search_add(search, at.x, at.y, (Point){-out.x, -out.y}, NO_NODE,
                           resistance_at(search->world, at.x, at.y));
        }
    }
}

static void find_ways_out(Search *search, const World *world, Pocket *pocket, int reach) {
    pocket_sort(pocket);
    EACH_RIM_WORD(pocket, cells) add_vents(search, *cells);
    for (int from; search->count < reach && (from = search_take(search)) != NO_NODE;)
        for (int i = 0; i < 4; i++) {
            const Point step = search->steps[i];
            const int x = search->nodes[from].x + step.x, y = search->nodes[from].y + step.y;
            if (search_is_new(search, x, y) && pocket_at(world, x, y))
                search_add(search, x, y, step, from, resistance_at(world, x, y));
        }
}

static void press_bodies(World *world, const Search *search, int64_t pressure, int resistance) {
    for (const SearchNode *node = search->nodes; node < search->nodes + search->count; node++)
        for (int i = 0; i < 4; i++) {
            const Point step = search->steps[i];
            if (!bodies_owner(world, node->x + step.x, node->y + step.y) ||
                face_is_backed(world, (PocketFace){node->x, node->y, step.x, step.y, NULL}))
                continue;
            const int64_t share = min_int(node->cost, resistance);
            bodies_press(world, node->x + step.x, node->y + step.y, step.x, step.y,
                         (int)(pressure * share / resistance));
        }
}

static int own_resistance(const Search *search, const SearchNode *node) {
    return node->cost - (node->parent == NO_NODE ? 0 : search->nodes[node->parent].cost);
}

// A vent, or a passage that opens into one at least three times as wide.
static bool is_nozzle(const Search *search, const SearchNode *node) {
    return node->parent == NO_NODE ||
           own_resistance(search, node) >= 9 * own_resistance(search, &search->nodes[node->parent]);
}

// Each cell adds to the flow by its pressure, and the flows join on their way out.
static void blow_along_ways(World *world, const Search *search, int64_t outflow, int64_t total) {
    int64_t flows[SEARCH_LIMIT];
    for (int i = 0; i < search->count; i++) flows[i] = search->nodes[i].cost;
    for (int i = search->count - 1; i >= 0; i--) {
        const SearchNode *node = &search->nodes[i];
        if (node->parent != NO_NODE) flows[node->parent] += flows[i];
        const int64_t carried = outflow * flows[i] / total * SPEED_UNIT / AMOUNT_FULL;
        const int speed = (int)clamp_int64(carried, -SPEED_MAX, SPEED_MAX);
        if (abs(speed) < BREEZE) continue;
        if (kind_at(world, node->x, node->y) != KIND_AIR)
            air_drag(world, node->x, node->y, -node->dx * speed, -node->dy * speed);
        if (speed > 0 && is_nozzle(search, node))
            air_jet(world, node->x - node->dx, node->y - node->dy, (Point){-node->dx, -node->dy},
                    speed);
    }
}

// Returns the amount that flows out in this tick, or in if it is negative.
static int64_t blow_out(World *world, Pocket *pocket, int64_t excess, int reach) {
    Search *search = search_begin(world);
    if (!search) return excess;
    find_ways_out(search, world, pocket, reach);
    world->gas->cells_pressed += search->count;
    int64_t total = 0;
    for (int i = 0; i < search->count; i++) total += search->nodes[i].cost;
    if (!total) return excess;
    const int resistance = (int)(total / search->count);
    // As from an orifice, the flow grows with the root of the pressure.
    const int64_t vents = pocket->vents, push = abs(pocket->state.pressure);
    const int64_t drive = push * HOLE_RESISTANCE * AMOUNT_FULL / ATMOSPHERE * AMOUNT_FULL;
    const int64_t rate =
        JET_SPEED * (int64_t)square_root(drive / (HOLE_RESISTANCE / (vents * vents) + resistance));
    const int64_t outflow = clamp_int64(excess, -rate - 1, rate + 1);
    if (world->bodies) press_bodies(world, search, pocket->state.pressure, resistance);
    blow_along_ways(world, search, outflow, total);
    return outflow;
}

static int64_t excess_of(const Pocket *pocket) {
    return (int64_t)pocket->state.pressure * pocket->volume * AMOUNT_FULL / ATMOSPHERE;
}

// A puff that is less than a breeze even through the narrowest hole needs no search.
static int cells_to_search(const Pocket *pocket) {
    if (llabs(excess_of(pocket)) < AMOUNT_FULL * BREEZE / SPEED_UNIT) return 0;
    return min_int(pocket_count_cells(pocket), SEARCH_LIMIT);
}

static void vent(World *world, Pocket *pocket, int reach) {
    const int before = pocket->state.pressure;
    const int64_t excess = excess_of(pocket);
    const int64_t outflow = reach ? blow_out(world, pocket, excess, reach) : excess;
    if (llabs(outflow) < llabs(excess)) {
        pocket_add_gas(world, pocket, -outflow);
        if (pocket->state.pressure == before)
            pocket_set_pressure(world, pocket, absolute_pressure(pocket) - sign_of(before));
    } else {
        pocket_set_pressure(world, pocket, ATMOSPHERE);
    }
    if (!pocket->state.pressure) pocket->state.vapour = 0;
    world->gas->changed = true;
}

// If there is too much to search, each pocket has the same share of its own, nearest to its vents.
void pockets_vent(World *world) {
    Gas *gas = world->gas;
    int64_t wanted = 0;
    gas->venting.count = 0;
    for (int i = 0; i < gas->active.count; i++) {
        const Pocket *pocket = &gas->pockets.items[gas->active.items[i]];
        if (!is_sealed(pocket) && GAS_ADD(world, gas->venting, gas->active.items[i]))
            wanted += cells_to_search(pocket);
    }
    pockets_sort(gas, gas->venting.items, gas->venting.count);
    const int allowed = max_int(MOST_SEARCHED, world->width * world->height / CELLS_PER_SEARCHED);
    if (wanted < allowed) wanted = allowed;
    for (int i = 0; i < gas->venting.count; i++) {
        Pocket *pocket = &gas->pockets.items[gas->venting.items[i]];
        vent(world, pocket,
             (int)(((int64_t)cells_to_search(pocket) * allowed + wanted - 1) / wanted));
    }
}
