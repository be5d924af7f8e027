#include "core/gas/liquid.h"

#include "core/bodies/grid.h"
#include "core/gas/flood.h"

bool liquid_step_up(const World *world, Point *at, int reach) {
    if (!in_world(world, *at) || phase_at(world, *at) == TRAIT_SOLID ||
        pocket_at(world, at->x, at->y) || is_open_air(world, at->x, at->y))
        return false;
    bool open[2] = {true, true};
    for (int far = 0; far <= reach && (open[0] || open[1]); far++)
        for (int turn = 0; turn < 2; turn++) {
            const Point next = point_offset(*at, (turn ^ (int)(world->tick & 1)) ? far : -far, 0);
            open[turn] = open[turn] && phase_at(world, next) != TRAIT_SOLID;
            if (open[turn] && phase_at(world, point_offset(next, 0, 1)) != TRAIT_SOLID)
                return *at = point_offset(next, 0, 1), true;
        }
    return false;
}

static bool has_open_air(const World *world, GasRun cells) {
    EACH_WORD(cells, word) {
        const GasWord *bits = gas_word(world->gas, word, cells.y);
        if ((bits->sky | bits->open) & run_bits(cells, word)) return true;
        for (uint64_t left = bits->pocket & run_bits(cells, word); left;)
            if (!is_sealed(pocket_of(world->gas, word * MASK_BITS + take_run(&left), cells.y)))
                return true;
    }
    return false;
}

static bool has_way_out(const World *world, GasRun run) {
    bool found = world->edges == EDGES_OPEN && (!run.y || !run.from || run.to == world->width);
    GasRun neighbours[4];
    for (int i = run_neighbours(world, run, neighbours); !found && i-- > 0;)
        found = has_open_air(world, neighbours[i]);
    return found;
}

static bool has_new_liquid(const Gas *gas, GasRun cells) {
    uint64_t found = 0;
    EACH_WORD(cells, word) {
        found |=
            flood_can_enter(gas_word(gas, word, cells.y), FLOOD_LIQUID) & run_bits(cells, word);
    }
    return found;
}

static void press_from(World *world, GasRun cells) {
    Gas *gas = world->gas;
    const int first = gas->flood.count;
    const bool is_open = flood_liquid(world, cells, has_way_out);
    for (int i = first; i < gas->flood.count; i++) {
        const GasRun run = gas->flood.items[i];
        (void)GAS_ADD(world, gas->reached, run);
        EACH_WORD(run, word) {
            GasWord *bits = gas_word(gas, word, run.y);
            *(is_open ? &bits->open : &bits->pressed) |= run_bits(run, word);
        }
    }
    if (is_open) gas->flood.count = first;
}

void liquid_find_pressed(World *world, Pocket *pocket) {
    world->gas->flood.count = 0;
    if (!is_sealed(pocket) || !(world->phases & phase_bit(TRAIT_LIQUID))) return;
    pocket_sort(pocket);
    EACH_RUN(pocket, run) {
        GasRun neighbours[4];
        for (int i = run_neighbours(world, *run, neighbours); i-- > 0;)
            if (has_new_liquid(world->gas, neighbours[i])) press_from(world, neighbours[i]);
    }
}

void liquid_forget_pressed(Gas *gas) {
    for (int i = 0; i < gas->reached.count; i++) {
        const GasRun run = gas->reached.items[i];
        EACH_WORD(run, word) {
            GasWord *bits = gas_word(gas, word, run.y);
            bits->reached = bits->pressed = bits->open = 0;
        }
    }
    gas->reached.count = 0;
}
