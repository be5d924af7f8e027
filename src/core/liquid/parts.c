#include "core/liquid/parts.h"

#include "core/liquid/currents.h"
#include "core/liquid/flow.h"
#include "core/liquid/stall.h"

enum {
    // Of the strips' own pools. With fewer, it takes longer to pass them between cores than to work
    // on them.
    LEAST_SHARED_COLUMNS = 2048,
    MOST_SMALL_TURNS = 32, // that are still shared, as what has few turns may come again
};

typedef void PoolPass(Pool *pool);

void part_free(NetworkPart *part) {
    arena_free(&part->arena);
    free(part->events);
    free(part->fronts.items);
    free(part->faces.items);
    free(part->crossing.items);
    free(part->currents.items);
    free(part->mouths.items);
    free(part->grain_moves.items);
}

static NetworkPart *take_part(World *world, int index) {
    NetworkPart *part = &world->liquid->parts[index];
    part->world = world;
    return part;
}

static void clear_part(NetworkPart *part) {
    arena_clear(&part->arena);
    part->fronts.count = part->faces.count = part->crossing.count = part->columns = 0;
    part->pools = NULL;
    part->moved = false;
}

static Span cells_of(const World *world, int strip) {
    const Span span = strip_span(world, strip);
    return (Span){span.from, min_int(span.to, world->width)};
}

// It leaves the first and the last x, whose faces reach into other strips.
static void build_strip(World *world, Strip strip, void *context) {
    (void)context;
    NetworkPart *part = take_part(world, strip.index);
    const Span span = cells_of(world, strip.index);
    const int seam = world->liquid->strips > 1;
    clear_part(part);
    if (!part->events) part->events = calloc(WORD_BITS * events_per_lane(world), sizeof(RunEvent));
    world->out_of_memory |= !part->events || !columns_find(part, span) ||
                            !faces_find(part, (Span){span.from + seam, span.to - seam});
}

static bool join_seams(NetworkPart *seams, Span strip) {
    return faces_find(seams, (Span){strip.from, strip.from + 1}) &&
           faces_find(seams, (Span){strip.to - 1, strip.to});
}

static void group_strip(World *world, Strip strip, void *context) {
    (void)context;
    world->out_of_memory |=
        !pools_group(take_part(world, strip.index), cells_of(world, strip.index));
}

static bool build(World *world) {
    Liquid *liquid = world->liquid;
    NetworkPart *seams = take_part(world, liquid->strips);
    clear_part(seams);
    mouths_flip(liquid);
    strips_at_once(world, build_strip, NULL);
    mouths_flip(liquid);
    if (world->out_of_memory) return false;
    for (int i = 0; seams->crosses && i < liquid->strips; i++)
        if (!join_seams(seams, cells_of(world, i))) return false;
    EACH_PART(liquid, part) {
        if (world->out_of_memory || !fronts_extend(seams, part)) return false;
    }
    if (liquid->levelled && !links_find(seams)) return false;
    strips_at_once(world, group_strip, NULL);
    return !world->out_of_memory && pools_group_crossing(seams);
}

static void pass_part(NetworkPart *part, PoolPass *pass) {
    for (Pool *pool = part->pools; pool; pool = pool->next) {
        pool->world = part->world;
        pass(pool);
    }
}

static void step_strip(World *world, Strip strip, void *context) {
    (void)context;
    pass_part(take_part(world, strip.index), pool_step);
}

static void finish_strip(World *world, Strip strip, void *context) {
    (void)context;
    pass_part(take_part(world, strip.index), pool_finish);
}

static void step_pools(World *world) {
    strips_run(world, step_strip, NULL);
    pass_part(seam_part(world->liquid), pool_step);
}

static void finish_pools(World *world) {
    strips_run(world, finish_strip, NULL);
    pass_part(seam_part(world->liquid), pool_finish);
    bool moved = false;
    EACH_PART(world->liquid, part) {
        part->world = world;
        sediment_apply(part);
        moved |= part->moved;
    }
    if (moved) stall_note_motion(world);
}

// A column costs about as much as all that one mark wakes in loose matter.
static void note_size(World *world) {
    Liquid *liquid = world->liquid;
    int columns = 0;
    for (int i = 0; i < liquid->strips; i++) columns += liquid->parts[i].columns;
    const bool large = columns >= min_int(LEAST_SHARED_COLUMNS, world->least_shared);
    liquid->small_turns = large ? 0 : min_int(liquid->small_turns + 1, MOST_SMALL_TURNS);
    if (large) world->costly_runs += columns;
}

// False if memory ran out.
static bool step(World *world, bool shared) {
    world->busy = shared;
    if (!build(world)) return false;
    step_pools(world);
    // One liquid may sink through another at any distance, so then the strips take turns.
    world->busy = shared && !world->liquid->layered;
    finish_pools(world);
    world->busy = shared;
    return currents_keep(world);
}

void parts_step(World *world) {
    const bool busy = world->busy;
    if (!step(world, busy && world->liquid->small_turns < MOST_SMALL_TURNS))
        world->out_of_memory = true;
    world->busy = busy;
    note_size(world);
}
