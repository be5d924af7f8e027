#include "core/gas/measure.h"

#include "core/gas/flood.h"
#include "core/gas/masks.h"
#include "core/gas/shares.h"
#include "core/gas/sides.h"
#include "core/heat/heat.h"

enum { LEAST_WARMED = 16 }; // cells: the crannies of a burning log are not worth the work

// Flames are left out. They are gone in a moment, and then their heat is in the smoke or the air.
static int64_t sum_heat(const World *world, CellBits cells) {
    int64_t sum = 0;
    cells.bits &= gas_word(world->gas, cells.word, cells.y)->warm;
    const uint8_t *first = plane_row(world, PLANE_KIND, cells.y) + cells.word * MASK_BITS;
    for (; cells.bits; cells.bits &= cells.bits - 1) {
        const uint8_t *cell = first + __builtin_ctzll(cells.bits);
        if (!world->materials.of[*cell].glows)
            sum += (int16_t)cell_word(world, cell, PLANE_HEAT_LOW);
    }
    return sum;
}

static inline uint64_t warm_walls_in(const GasWord *bits) {
    return bits->is.solid & bits->warm;
}

typedef struct {
    int64_t of_gas, of_walls;
    int faces; // of those walls
} HeatSum;

// A cell of air sheds heat fast, as if a draught took it away. In a sealed pocket there is nowhere
// for it to go, so each side of a wall warms one cell's worth of the gas to its own temperature.
static void add_walls(const World *world, CellBits cells, HeatSum *sum) {
    EACH_SIDE(side) {
        const Point step = side_step(side);
        for (CellBits warmed = cells_facing(world, cells, step, warm_walls_in); warmed.bits;) {
            const int x = take_cell(&warmed).x + step.x, y = cells.y + step.y;
            if (!material_at(world, x, y)->conduction) continue;
            sum->of_walls += heat_at(world, x, y);
            sum->faces++;
        }
    }
}

typedef struct {
    const Pocket *pocket;
    HeatSum sums[MOST_SHARES];
} HeatShares;

static void sum_share(World *world, WordShare share, void *context) {
    HeatShares *shares = context;
    const Pocket *pocket = shares->pocket;
    const int walled = pocket->volume < LEAST_WARMED ? 0 : pocket->rim_count;
    HeatSum sum = {0};
    for (int i = share.from; i < share.to; i++) {
        sum.of_gas += sum_heat(world, pocket->words[i]);
        if (i < walled) add_walls(world, pocket->words[i], &sum);
    }
    shares->sums[share.number] = sum;
}

static HeatSum sum_pocket(World *world, const Pocket *pocket) {
    HeatSum sum = {0};
    if (world->planes_in_use == PLAIN_PLANES) return sum;
    HeatShares shares;
    shares.pocket = pocket;
    const int count = shares_run(world, pocket->word_count, sum_share, &shares);
    for (const HeatSum *part = shares.sums; part < shares.sums + count; part++)
        sum = (HeatSum){sum.of_gas + part->of_gas, sum.of_walls + part->of_walls,
                        sum.faces + part->faces};
    return sum;
}

static inline uint64_t outside_in(const GasWord *bits) {
    return ~bits->pocket;
}

static inline bool is_on_rim(const World *world, CellBits cells) {
    if (cells.bits != UINT64_MAX) return true;
    uint64_t touching = 0;
    EACH_SIDE(side) touching |= cells_facing(world, cells, side_step(side), outside_in).bits;
    return touching;
}

// Of some of a pocket's words, among which those of the rim come first.
typedef struct {
    int from, to;
    int vents, surface;
} Rim;

typedef struct {
    CellBits *words;
    Rim rims[MOST_SHARES];
} RimShares;

static inline void add_to_rim(CellBits *words, int *count, int place) {
    const CellBits cells = words[place];
    words[place] = words[*count];
    words[(*count)++] = cells;
}

static void find_rim(World *world, WordShare share, void *context) {
    RimShares *shares = context;
    Rim rim = {.from = share.from, .to = share.from};
    for (int i = share.from; i < share.to; i++) {
        const CellBits cells = shares->words[i];
        if (!is_on_rim(world, cells)) continue;
        add_to_rim(shares->words, &rim.to, i);
        rim.surface += count_bits(cells_facing(world, cells, (Point){0, -1}, liquid_in).bits);
        EACH_SIDE(side) {
            const uint64_t open = cells_facing(world, cells, side_step(side), sky_in).bits;
            if (open) rim.vents += count_bits(open);
        }
    }
    shares->rims[share.number] = rim;
}

void pocket_measure(World *world, Pocket *pocket) {
    RimShares shares;
    shares.words = pocket->words;
    const int count = shares_run(world, pocket->word_count, find_rim, &shares);
    Rim whole = shares.rims[0];
    for (const Rim *rim = shares.rims + 1; rim < shares.rims + count; rim++) {
        for (int i = rim->from; i < rim->to; i++) add_to_rim(pocket->words, &whole.to, i);
        whole.vents += rim->vents;
        whole.surface += rim->surface;
    }
    pocket->rim_count = whole.to;
    pocket->vents = whole.vents;
    pocket->surface = whole.surface;
    pocket_measure_contents(world, pocket);
}

void pocket_measure_contents(World *world, Pocket *pocket) {
    Gas *gas = world->gas;
    int volume = 0;
    EACH_WORD(pocket, cells) {
        volume += count_bits(cells->bits & gas_word(gas, cells->word, cells->y)->is.gas);
    }
    pocket->volume = volume;
    pocket->temperature = pocket->wall_warmth = 0;
    if (pocket->vents) return;
    masks_follow_heat(world, pocket, true);
    const HeatSum sum = sum_pocket(world, pocket);
    pocket->temperature = (int)(sum.of_gas * DEGREE / max_int(volume, 1)) + (1 - HEAT_MIN) * DEGREE;
    pocket->wall_warmth = (int)(sum.of_walls * DEGREE / max_int(volume + sum.faces, 1));
    gas->warming = true;
}

void pocket_unlabel(World *world, Pocket *pocket) {
    if (pocket->outdated) {
        flood_pocket(world, pocket->roofed);
        pocket->outdated = !(world->gas->flood.count && pocket_take_flood(world, pocket));
    } else {
        EACH_WORD(pocket, cells) set_labelled(world->gas, *cells, false);
    }
}

void pocket_refresh(World *world, Pocket *pocket) {
    if (!pocket || !pocket->outdated) return;
    pocket_unlabel(world, pocket);
    EACH_WORD(pocket, cells) set_labelled(world->gas, *cells, true);
    pocket_measure(world, pocket);
}

static inline void wake_cells(World *world, CellBits cells, uint8_t wake) {
    for (int half = 0; half < MASK_BITS; half += RUN)
        if ((uint32_t)(cells.bits >> half))
            marks_add(&world->marks, cells.word * MASK_BITS + half, cells.y, wake);
}

static void wake_wet(World *world, WordShare share, void *words) {
    for (int i = share.from; i < share.to; i++) {
        const CellBits cells = ((const CellBits *)words)[i];
        CellBits wet = {cells.y, cells.word, 0};
        EACH_SIDE(side) wet.bits |= cells_facing(world, cells, side_step(side), liquid_in).bits;
        wake_cells(world, wet, WAKE_MOTION);
    }
}

void pocket_wake(World *world, const Pocket *pocket) {
    marks_add(&world->marks, pocket->first.x, pocket->first.y, WAKE_MOTION);
    if (pocket->state.spent) EACH_WORD(pocket, cells) wake_cells(world, *cells, WAKE_REACTION);
    shares_run(world, pocket->rim_count, wake_wet, pocket->words);
}
