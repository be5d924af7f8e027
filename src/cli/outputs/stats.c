#include "cli/outputs/stats.h"

#include "io/file.h"
#include "io/file_kind.h"

#include <inttypes.h>
#include <jansson.h>

// Every material is listed, so that a script finds 0 for one that is absent.
static json_t *tally(const Materials *materials, const int64_t *totals, bool liquids_only) {
    json_t *object = json_object();
    for (int kind = 0; kind < materials->count; kind++)
        if (!liquids_only || materials->of[kind].phase == PHASE_LIQUID)
            json_object_set_new(object, materials->of[kind].name, json_integer(totals[kind]));
    return object;
}

static json_t *list_heroes(const World *world) {
    json_t *list = json_array();
    for (int number = 0; number < MAX_HEROES; number++) {
        const Hero *hero = world_hero(world, number);
        if (hero)
            json_array_append_new(list, json_pack("{si si si si}", "x", hero->x, "y", hero->y,
                                                  "health", hero->health, "deaths", hero->deaths));
    }
    return list;
}

static json_t *gather(const Run *run) {
    const Player *player = run_player(run);
    const World *world = player_world(player);
    Census census;
    world_census(world, &census);
    return json_pack("{si si sI so si sf sf ss si so so so}",                     //
                     "width", world_width(world),                                 //
                     "height", world_height(world),                               //
                     "ticks", (json_int_t)player_clock(player)->ticks,            //
                     "hash", json_sprintf("%016" PRIx64, world_hash(world)),      //
                     "awake", world_awake(world),                                 //
                     "step_seconds", run_step_time(run).processor,                //
                     "step_wall_seconds", run_step_time(run).wall,                //
                     "kernel", world_kernel(world),                               //
                     "threads", world_threads(world),                             //
                     "heroes", list_heroes(world),                                //
                     "cells", tally(world_materials(world), census.cells, false), //
                     "amount", tally(world_materials(world), census.amount, true));
}

bool stats_write(const Run *run, const char *path, Error *error) {
    if (!file_check_kind(path, FILE_STATS, error)) return false;
    json_t *stats = gather(run);
    if (!stats) return fail(error, "out of memory");
    const Attempt *attempt = room_attempt(run_player(run)->room);
    if (attempt->puzzle)
        json_object_set_new(stats, "solved", json_boolean(attempt->verdict.solved));
    if (attempt->puzzle) json_object_set_new(stats, "spent", json_integer(attempt->budget.peak));
    AtomicFile output;
    const bool begun = atomic_file_begin(&output, path, error);
    if (begun) {
        json_dumpf(stats, output.stream, JSON_REAL_PRECISION(9));
        fputc('\n', output.stream);
    }
    json_decref(stats);
    return begun && atomic_file_commit(&output, error);
}
