// Runs the rules that move matter through a machine: pumps and valves. What they can do depends on
// cells any distance away, which no mark would reach. So they all have a turn in every tick in
// which anything is awake, and keep the world awake only while one of them has something to move.
#include "core/kernel.h"
#include "core/rules/pools.h"
#include "core/rules/rule.h"
#include "core/system.h"

enum {
    SALT_TRANSFER = 0x7f4a,
    // Each must search its pool for a way out. Any more than this share so many turns.
    MOST_FLOODED = 1024,
};

typedef struct {
    World *world;
    const Behaviour *behaviour;
    TransferRule *rule;
    Kind kind;
    int flooded_chance;
    bool *busy; // one of them could act
} TransferPass;

static void take_turn(const TransferPass *pass, FedMachine machine, uint32_t key) {
    World *world = pass->world;
    RuleContext ctx = {world,
                       machine.x,
                       machine.y,
                       pass->kind,
                       &world->materials.of[pass->kind],
                       scramble(key + (uint32_t)machine.x)};
    const bool acts =
        ctx_roll(&ctx, machine.flooded ? pass->flooded_chance : pass->behaviour->chance);
    if ((!acts && *pass->busy) || ctx_kind(&ctx, HERE) != pass->kind) return;
    if (!pass->rule(&ctx, pass->behaviour, world->pools, acts)) return;
    *pass->busy = true;
    ctx_stay_awake(&ctx);
}

static void sweep(TransferPass *pass, const FedMachine *machines, int count) {
    int flooded = 0;
    for (int i = 0; i < count; i++) flooded += machines[i].flooded;
    pass->flooded_chance =
        div_up(pass->behaviour->chance * MOST_FLOODED, max_int(flooded, MOST_FLOODED));
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && machines[end].y == machines[first].y) end++;
        const uint32_t key = world_random(pass->world, 0, machines[first].y, SALT_TRANSFER);
        for (int i = first; i < end; i++)
            take_turn(pass, machines[key & 1 ? first + end - 1 - i : i], key);
    }
}

static void step(World *world) {
    bool busy = false;
    for (int kind = 0; kind < world->materials.count; kind++) {
        const Material *material = &world->materials.of[kind];
        for (int i = 0; world->present[kind] && i < material->behaviour_count; i++) {
            const Behaviour *behaviour = &material->behaviours[i];
            const Rule *rule = rule_get(behaviour->rule);
            TransferPass pass = {world, behaviour, rule->transfer, (Kind)kind, .busy = &busy};
            if (!pass.rule) continue;
            if (!world->pools && !(world->pools = calloc(1, sizeof *world->pools))) {
                world->out_of_memory = true;
                return;
            }
            world->pools->world = world;
            FedMachines *fed = &world->pools->fed;
            world->kernel->list_fed(world, pass.kind, rule->intake, fed);
            sweep(&pass, fed->items, fed->count);
        }
    }
    if (world->pools) pools_clear(world->pools);
}

static void release(World *world) {
    if (world->pools) pools_free(world->pools);
    free(world->pools);
    world->pools = NULL;
}

const System transfer_system = {.step = step, .release = release};
