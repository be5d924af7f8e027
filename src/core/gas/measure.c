#include "core/gas/measure.h"

#include "core/gas/flood.h"
#include "core/gas/masks.h"
#include "core/heat/heat.h"

static uint64_t liquid_below(const Gas *gas, int word, int y) {
    if (y == 0) return 0;
    const CellMask *below = &gas_word(gas, word, y - 1)->is;
    return ~(below->porous | below->solid);
}

static uint64_t liquid_above(const World *world, int word, int y) {
    return y + 1 < world->height ? liquid_below(world->gas, word, y + 2) : 0;
}

// Flames are left out. They are gone in a moment, and then their heat is in the smoke or the air.
static int64_t sum_heat(const World *world, GasRun run) {
    int64_t sum = 0;
    EACH_WORD(run, word) {
        uint64_t warm = gas_word(world->gas, word, run.y)->warm & run_bits(run, word);
        for (; warm; warm &= warm - 1) {
            const int x = word * MASK_BITS + __builtin_ctzll(warm);
            if (!material_at(world, x, run.y)->glows) sum += heat_at(world, x, run.y);
        }
    }
    return sum;
}

typedef struct {
    int64_t heat;
    int faces;
} WallHeat;

static void add_wall(const World *world, int x, int y, WallHeat *sum) {
    const Material *material = material_at(world, x, y);
    if (material->phase != PHASE_SOLID || !material->conduction || !heat_at(world, x, y)) return;
    sum->heat += heat_at(world, x, y);
    sum->faces++;
}

// A cell of air sheds heat fast, as if a draught took it away. In a sealed pocket there is nowhere
// for it to go, so each side of a wall warms one cell's worth of the gas to its own temperature.
static int warmth_from_walls(const World *world, const Pocket *pocket) {
    enum { LEAST_WARMED = 16 }; // the crannies of a burning log are not worth the work
    if (pocket->volume < LEAST_WARMED || world->planes_in_use == PLAIN_PLANES) return 0;
    WallHeat sum = {0};
    EACH_RUN(pocket, run) {
        add_wall(world, run->from - 1, run->y, &sum);
        add_wall(world, run->to, run->y, &sum);
        EACH_WORD(*run, word) {
            for (int y = run->y ? run->y - 1 : 1; y <= run->y + 1; y += 2) {
                const GasWord *wall = gas_word(world->gas, word, y);
                for (uint64_t bits = wall->is.solid & wall->warm & run_bits(*run, word); bits;
                     bits &= bits - 1)
                    add_wall(world, word * MASK_BITS + __builtin_ctzll(bits), y, &sum);
            }
        }
    }
    return (int)(sum.heat * DEGREE / (pocket->volume + sum.faces));
}

void pocket_measure(World *world, Pocket *pocket) {
    Gas *gas = world->gas;
    int volume = 0, vents = 0, surface = 0;
    EACH_RUN(pocket, run) {
        vents += is_open_air(world, run->from - 1, run->y) + is_open_air(world, run->to, run->y);
        EACH_WORD(*run, word) {
            const uint64_t bits = run_bits(*run, word);
            volume += count_bits(bits & gas_word(gas, word, run->y)->is.gas);
            vents += count_bits(bits & gas_word(gas, word, run->y + 1)->sky);
            if (bits & sky_below(world, word, run->y))
                vents += count_bits(bits & sky_below(world, word, run->y));
            surface += count_bits(bits & liquid_below(gas, word, run->y));
        }
    }
    pocket->volume = volume;
    pocket->vents = vents;
    pocket->surface = surface;
    pocket->temperature = pocket->wall_warmth = 0;
    if (vents) return;
    masks_follow_heat(world, pocket, true);
    int64_t heat = 0;
    EACH_RUN(pocket, run) heat += sum_heat(world, *run);
    pocket->temperature = (int)(heat * DEGREE / max_int(volume, 1)) + (1 - HEAT_MIN) * DEGREE;
    pocket->wall_warmth = warmth_from_walls(world, pocket);
    gas->warming = true;
}

void pocket_unlabel(World *world, Pocket *pocket) {
    Gas *gas = world->gas;
    if (pocket->outdated) {
        gas->flood.count = 0;
        flood_pocket(world, pocket->roofed);
        pocket->outdated = !(gas->flood.count && pocket_take_runs(world, pocket));
    } else {
        EACH_RUN(pocket, run) run_set_labelled(gas, *run, false);
    }
}

void pocket_refresh(World *world, Pocket *pocket) {
    if (!pocket || !pocket->outdated) return;
    pocket_unlabel(world, pocket);
    EACH_RUN(pocket, run) run_set_labelled(world->gas, *run, true);
    pocket_measure(world, pocket);
}

static void wake_liquid(World *world, int x, int y) {
    x = wrap_x(world, x);
    if (is_inside(world, x, y) && cell_phase(world, cell_at(world, x, y)) == TRAIT_LIQUID)
        marks_add(&world->marks, x, y, WAKE_MOTION);
}

void pocket_wake(World *world, const Pocket *pocket) {
    marks_add(&world->marks, pocket->first.from, pocket->first.y, WAKE_MOTION);
    EACH_RUN(pocket, run) {
        if (pocket->state.spent)
            marks_add_area(&world->marks, (Rect){run->from, run->y, run->to - run->from, 1},
                           WAKE_REACTION);
        wake_liquid(world, run->from - 1, run->y);
        wake_liquid(world, run->to, run->y);
        EACH_WORD(*run, word) {
            const uint64_t wet = run_bits(*run, word) & (liquid_below(world->gas, word, run->y) |
                                                         liquid_above(world, word, run->y));
            for (int half = 0; half < MASK_BITS; half += RUN)
                if ((uint32_t)(wet >> half))
                    marks_add(&world->marks, word * MASK_BITS + half, run->y, WAKE_MOTION);
        }
    }
}
