// A tick of liquid: find the columns and faces of what is awake, step each pool, keep the speeds.
#include "core/system.h"
#include "core/kernel.h"
#include "core/liquid/currents.h"
#include "core/liquid/liquid.h"
#include "core/liquid/parts.h"
#include "core/liquid/stall.h"
#include "core/liquid/turns.h"
#include "core/pores.h"

static void release(World *world) {
    Liquid *liquid = world->liquid;
    if (!liquid) return;
    EACH_PART(liquid, part) part_free(part);
    void *const blocks[] = {
        liquid->currents.items, liquid->mouths.items,
        liquid->current_starts, liquid->current_cursors,
        liquid->masks,          liquid->plain,
        liquid->scans,          liquid->waits,
        liquid->tiles,          liquid->waking.items,
        liquid->lowest,         liquid->cursors,
        liquid->plugs.items,    liquid,
    };
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
    world->liquid = NULL;
}

// The masks start empty. That is right for a world's first liquid, and after a resize or an import
// all of the world is awake to fill them.
static bool prepare(World *world) {
    if (world->liquid) return true;
    const int strips = strips_count(world);
    Liquid *liquid = world->liquid =
        calloc(1, sizeof *liquid + (strips + 1) * sizeof *liquid->parts);
    if (liquid) {
        liquid->strips = strips;
        seam_part(liquid)->crosses = strips > 1;
        liquid->words = div_up(world->width, WORD_BITS);
        liquid->bands = div_up(world->height, TILE_ROWS);
        const size_t tiles = (size_t)liquid->words * liquid->bands;
        liquid->masks = calloc(liquid->words * masks_per_word(liquid), sizeof *liquid->masks);
        liquid->plain = calloc(tiles, sizeof *liquid->plain);
        liquid->waits = calloc(tiles, sizeof *liquid->waits);
        liquid->scans = calloc(liquid->bands, sizeof *liquid->scans);
        liquid->tiles = calloc(tiles, sizeof *liquid->tiles);
        liquid->current_starts = calloc(world->width + 2, sizeof(int));
        liquid->current_cursors = calloc(world->width + 2, sizeof(int));
        liquid->lowest = calloc(world->width, sizeof(ColumnStack *));
        liquid->cursors = calloc(world->width, sizeof(ColumnStack *));
        if (!liquid->masks || !liquid->plain || !liquid->scans || !liquid->waits ||
            !liquid->tiles || !liquid->current_starts || !liquid->lowest || !liquid->cursors ||
            !liquid->current_cursors)
            release(world);
    }
    world->out_of_memory |= !world->liquid;
    return world->liquid;
}

static void list_liquids(World *world) {
    Liquid *liquid = world->liquid;
    int count = liquid->burning_count = 0;
    for (int kind = 0; kind < world->materials.count; kind++) {
        if (!world->present[kind] || world->materials.of[kind].phase != PHASE_LIQUID) continue;
        if (world->materials.of[kind].breath) liquid->burning[liquid->burning_count++] = (Kind)kind;
        count++;
    }
    liquid->layered = count > 1;
}

static void step(World *world) {
    const bool stalled = stall_holds(world);
    if (!(world->phases & phase_bit(TRAIT_LIQUID)) && !world->liquid) return;
    if (!prepare(world)) return;
    Liquid *liquid = world->liquid;
    pores_update(world, !world->gas); // trapped gas has taken in the last tick
    list_liquids(world);
    liquid->stalled = stalled;
    memset(liquid->tiles, 0, (size_t)liquid->words * liquid->bands * sizeof *liquid->tiles);
    turns_hold_seepage(world);
    strips_run(world, world->kernel->mask_liquid, NULL);
    if (tiles_wake(world))
        parts_step(world);
    else
        currents_clear(world);
}

static int awake(const World *world) {
    return world->liquid ? liquid_count_currents(world) + world->liquid->waiting : 0;
}

static void write(const World *world, Writer *writer) {
    if (liquid_count_currents(world)) currents_write(world->liquid, writer);
}

static void read(World *world, Reader *reader) {
    if (prepare(world)) currents_read(world, reader);
}

const System liquid_system = {
    .step = step, .awake = awake, .tag = "FLOW", .write = write, .read = read, .release = release};
