#include "core/heat/heat.h"

#include "core/heat/fuel.h"
#include "core/kernel.h"
#include "core/motion/motion.h"
#include "core/rules/state_change.h"
#include "core/system.h"
#include "core/workers.h"

#include <string.h>

enum { SALT_STATE = 0x4ea7, BANDS_PER_THREAD = 4 };

Thermal heat_thermal(const Material *material) {
    Thermal thermal = {material->conduction, material->cooling, INT16_MIN, INT16_MAX};
    if (material->below.chance) thermal.coldest = material->below.heat;
    if (material->above.chance) thermal.hottest = material->above.heat;
    if (material->ignition && material->ignition < thermal.hottest)
        thermal.hottest = material->ignition;
    return thermal;
}

// A drop sets only once it has landed, or it would hang in the air and dam what follows.
static void apply_change(RuleContext *ctx, const Change *change) {
    const bool sets = ctx->material->phase == PHASE_LIQUID &&
                      ctx->world->materials.of[change->into].phase == PHASE_SOLID;
    const bool falls =
        ctx_phase(ctx, BELOW) == PHASE_GAS || cell_vy(ctx->world, ctx_cell(ctx, HERE)) < VY_SINKING;
    if (!(sets && falls) && ctx_roll(ctx, change->chance)) state_change(ctx, HERE, change, true);
}

static void change_state(World *world, int x, int y) {
    RuleContext ctx = ctx_at(world, x, y, SALT_STATE);
    const Material *material = ctx.material;
    const int16_t heat = heat_at(world, x, y);
    marks_add(&world->marks, x, y, WAKE_HEAT);
    if (material->ignition && heat > material->ignition && fuel_breathes(&ctx, HERE))
        fuel_light(&ctx, HERE);
    else if (material->above.chance && heat > material->above.heat)
        apply_change(&ctx, &material->above);
    else if (material->below.chance && heat < material->below.heat)
        apply_change(&ctx, &material->below);
}

static void change_states(World *world, Strip strip, void *context) {
    (void)context;
    for (int i = 0; i < world->unstable.count; i++) {
        const UnstableCells cells = world->unstable.items[i];
        for (uint64_t lanes = strip_holds(strip, cells.x) ? cells.lanes : 0; lanes;
             lanes &= lanes - 1)
            change_state(world, cells.x + __builtin_ctzll(lanes), cells.y);
    }
}

static void add_unstable(World *world, const void *cells) {
    world->out_of_memory |= !LIST_ADD(world->unstable, *(const UnstableCells *)cells);
}

void heat_list_unstable(World *world, UnstableCells cells) {
    CHANGE_SHARED(world, add_unstable, cells);
}

static void conduct_band(World *world, int index, void *bands) {
    world->kernel->conduct(world, (const HeatBand *)bands + index);
}

static const uint8_t *copy_heat(const World *world, int y, uint8_t *copy) {
    memcpy(copy, plane_row(world, PLANE_HEAT_LOW, y) - HALO, 2 * (size_t)world->plane_stride);
    return copy + HALO;
}

// Every flow comes from the heat before the pass, so the bands do not show.
static void conduct(World *world) {
    const size_t row_size = 2 * (size_t)world->plane_stride;
    int count = min_int(workers_count(world) * BANDS_PER_THREAD, world->height);
    uint8_t *copies = workers_count(world) > 1 ? malloc(2 * row_size * count) : NULL;
    if (!copies) count = 1;
    HeatBand bands[WORLD_MAX_THREADS * BANDS_PER_THREAD];
    for (int i = 0; i < count; i++) {
        const int from = world->height * i / count;
        bands[i] = (HeatBand){from, world->height * (i + 1) / count, NULL, NULL};
        if (i == 0) continue;
        bands[i].below = copy_heat(world, from - 1, copies + 2 * i * row_size);
        bands[i - 1].above = copy_heat(world, from, copies + (2 * i + 1) * row_size);
    }
    workers_run(world, count, conduct_band, bands);
    free(copies);
}

static void heat_step(World *world) {
    // Lively cells may make heat or keep state, so from the first of them all planes are in use.
    for (int kind = 0; kind < world->materials.count; kind++)
        if (world->present[kind] && world->traits[kind] & TRAIT_LIVELY)
            world->planes_in_use = PLANE_COUNT;
    if (world->planes_in_use == PLAIN_PLANES) return;
    conduct(world);
    if (world->unstable.count) strips_run(world, change_states, NULL);
    world->unstable.count = 0;
}

static void release(World *world) {
    free(world->unstable.items);
}

const System heat_system = {.step = heat_step, .release = release};
