// Runs the rules that move matter through a machine: pumps and valves. What they can do depends on
// cells any distance away, which no mark would reach. So they all have a turn in every tick in
// which anything is awake, and keep the world awake only while one of them has something to move.
#include "core/rules/pools.h"
#include "core/rules/rule.h"
#include "core/system.h"

#include <string.h>

enum { SALT_TRANSFER = 0x7f4a };

typedef struct {
    World *world;
    const Behaviour *behaviour;
    TransferRule *rule;
    Kind kind;
    bool *busy; // one of them could act
} TransferPass;

static void take_turn(const TransferPass *pass, int x, int y, uint32_t key) {
    World *world = pass->world;
    RuleContext ctx = {
        world, x, y, pass->kind, &world->materials.of[pass->kind], scramble(key + (uint32_t)x)};
    const bool acts = ctx_roll(&ctx, pass->behaviour->chance);
    if (!acts && *pass->busy) return;
    if (!pass->rule(&ctx, pass->behaviour, world->pools, acts)) return;
    *pass->busy = true;
    ctx_stay_awake(&ctx);
}

static void sweep_row(const TransferPass *pass, int y) {
    const World *world = pass->world;
    const Kind *kinds = plane_row(world, PLANE_KIND, y);
    if (!memchr(kinds, pass->kind, world->width)) return;
    int16_t columns[WORLD_MAX_SIDE];
    int count = 0;
    for (int x = 0; x < world->width; x++) {
        columns[count] = (int16_t)x;
        count += kinds[x] == pass->kind;
    }
    const uint32_t key = world_random(world, 0, y, SALT_TRANSFER);
    for (int i = 0; i < count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): the first `count` are set
        const int x = columns[key & 1 ? count - 1 - i : i];
        if (kinds[x] == pass->kind) take_turn(pass, x, y, key);
    }
}

static void step(World *world) {
    bool busy = false;
    for (int kind = 0; kind < world->materials.count; kind++) {
        const Material *material = &world->materials.of[kind];
        for (int i = 0; world->present[kind] && i < material->behaviour_count; i++) {
            const Behaviour *behaviour = &material->behaviours[i];
            const TransferPass pass = {world, behaviour, rule_get(behaviour->rule)->transfer,
                                       (Kind)kind, &busy};
            if (!pass.rule) continue;
            if (!world->pools && !(world->pools = calloc(1, sizeof *world->pools))) {
                world->out_of_memory = true;
                return;
            }
            world->pools->world = world;
            for (int y = 0; y < world->height; y++) sweep_row(&pass, y);
        }
    }
    if (world->pools) pools_clear(world->pools);
}

static void release(World *world) {
    if (world->pools) pools_free(world->pools);
    free(world->pools);
    world->pools = NULL;
}

static void resized(World *world, int shift) {
    (void)shift;
    release(world);
}

const System transfer_system = {.step = step, .resized = resized, .release = release};
