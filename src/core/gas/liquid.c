#include "core/gas/liquid.h"

#include "core/bodies/grid.h"
#include "core/gas/flood.h"
#include "core/gas/sides.h"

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

static inline uint64_t ways_out_in(const GasWord *bits) {
    return bits->sky | bits->open;
}

static inline uint64_t pockets_in(const GasWord *bits) {
    return bits->pocket;
}

static bool has_way_out(const World *world, CellBits cells) {
    EACH_SIDE(side) {
        const Point step = side_step(side);
        if (cells_facing(world, cells, step, ways_out_in).bits) return true;
        if (world->gas->sealed_count == world->gas->count) continue;
        for (CellBits left = cells_facing(world, cells, step, pockets_in); left.bits;) {
            const int x = cells.word * MASK_BITS + take_run(&left.bits);
            if (!is_sealed(pocket_at(world, x + step.x, cells.y + step.y))) return true;
        }
    }
    return false;
}

static void press_from(World *world, Point start) {
    Gas *gas = world->gas;
    const bool is_open = flood_liquid(world, start, has_way_out);
    for (int i = 0; i < gas->flood.count; i++) {
        const CellBits cells = gas->flood.items[i];
        GasWord *bits = gas_word(gas, cells.word, cells.y);
        *(is_open ? &bits->open : &bits->pressed) |= cells.bits;
        (void)GAS_ADD(world, gas->reached, cells);
    }
}

void liquid_find_pressed(World *world, Pocket *pocket) {
    if (!is_sealed(pocket) || !(world->phases & phase_bit(TRAIT_LIQUID))) return;
    EACH_RIM_WORD(pocket, cells) {
        EACH_SIDE(side) {
            const Point step = side_step(side);
            for (CellBits wet = *cells; (wet = cells_facing(world, wet, step, new_liquid_in)).bits;)
                press_from(world,
                           (Point){wrap_x(world, take_cell(&wet).x + step.x), wet.y + step.y});
        }
    }
}

void liquid_forget_pressed(Gas *gas) {
    for (int i = 0; i < gas->reached.count; i++) {
        GasWord *bits = gas_word(gas, gas->reached.items[i].word, gas->reached.items[i].y);
        bits->reached = bits->pressed = bits->open = 0;
    }
    gas->reached.count = 0;
}
