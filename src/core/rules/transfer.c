// Runs the rules that move matter through a machine: pumps and valves. What they can do depends on
// cells any distance away, which no mark would reach. So they all have a turn in every tick in
// which anything is awake, and keep the world awake only while one of them has something to move.
#include "core/gas/gas.h"
#include "core/kernel.h"
#include "core/rules/pools.h"
#include "core/rules/rule.h"
#include "core/system.h"

enum {
    SALT_TRANSFER = 0x7f4a,
    // Each must search its pool for a way out. Any more than this share so many turns.
    MOST_FLOODED = 1024,
};

// The turns of one behaviour of one material.
typedef struct {
    const Behaviour *behaviour;
    const Rule *rule;
    Kind kind;
    int flooded_chance;
    struct {
        int flooded;
        bool busy; // one of its machines could act
    } strips[MAX_STRIPS];
} TransferPass;

typedef struct {
    World *world;
    const TransferPass *pass;
    bool near; // only machines that keep near have their turn
    bool busy;
} Turns;

static uint32_t key_of_row(const World *world, int y) {
    return world_random(world, 0, y, SALT_TRANSFER);
}

// Starts a machine's turn, and returns whether chance lets it act.
static inline bool start_turn(RuleContext *ctx, World *world, const TransferPass *pass,
                              FedMachine machine, uint32_t key) {
    *ctx = (RuleContext){world,
                         machine.x,
                         machine.y,
                         pass->kind,
                         &world->materials.of[pass->kind],
                         scramble(key + (uint32_t)machine.x)};
    return ctx_roll(ctx, machine.flooded ? pass->flooded_chance : pass->behaviour->chance);
}

// False if it must wait.
static inline bool take_turn(Turns *turns, FedMachine machine, uint32_t key) {
    World *world = turns->world;
    const TransferPass *pass = turns->pass;
    if (turns->near && machine.flooded) return false;
    RuleContext ctx;
    const bool acts = start_turn(&ctx, world, pass, machine, key);
    if ((!acts && turns->busy) || ctx_kind(&ctx, HERE) != pass->kind) return true;
    if (turns->near && !pass->rule->keeps_near(&ctx)) return false;
    if (!pass->rule->transfer(&ctx, pass->behaviour, world->pools, acts)) return true;
    turns->busy = true;
    ctx_stay_awake(&ctx);
    return true;
}

// Leaves in the list those that must wait.
static void sweep(Turns *turns, FedMachines *fed) {
    FedMachine *machines = fed->items;
    int kept = 0;
    for (int first = 0, end = 0; first < fed->count; first = end) {
        while (end < fed->count && machines[end].y == machines[first].y) end++;
        const uint32_t key = key_of_row(turns->world, machines[first].y);
        for (int i = first; i < end; i++) {
            FedMachine *machine = &machines[key & 1 ? first + end - 1 - i : i];
            machine->done = take_turn(turns, *machine, key);
        }
        for (int i = first; turns->near && i < end; i++) {
            machines[kept] = machines[i];
            kept += !machines[i].done;
        }
    }
    fed->count = kept;
}

static void sweep_strip(World *world, Strip strip, void *context) {
    TransferPass *pass = context;
    FedMachines fed = world->pools->fed[strip.index]; // a copy, as the lists share cache lines
    world->kernel->list_fed(world, strip.span, pass->kind, pass->rule->intake, &fed);
    Turns turns = {.world = world, .pass = pass, .near = true};
    if (pass->rule->keeps_near) sweep(&turns, &fed);
    int flooded = 0;
    for (int i = 0; i < fed.count; i++) flooded += fed.items[i].flooded;
    pass->strips[strip.index].flooded = flooded;
    pass->strips[strip.index].busy = turns.busy;
    world->pools->fed[strip.index] = fed;
}

// Once any machine is known to be busy, those that chance holds back need no turn.
static void drop_unlucky(World *world, Strip strip, void *context) {
    FedMachines fed = world->pools->fed[strip.index];
    int kept = 0, y = -1;
    uint32_t key = 0;
    for (const FedMachine *machine = fed.items; machine < fed.items + fed.count; machine++) {
        if (machine->y != y) key = key_of_row(world, y = machine->y);
        RuleContext ctx;
        fed.items[kept] = *machine;
        kept += start_turn(&ctx, world, context, *machine, key);
    }
    world->pools->fed[strip.index].count = kept;
}

static void run_pass(World *world, TransferPass *pass) {
    const int strips = strips_count(world);
    strips_run(world, sweep_strip, pass);
    Turns turns = {.world = world, .pass = pass};
    int flooded = 0;
    for (int i = 0; i < strips; i++) {
        flooded += pass->strips[i].flooded;
        turns.busy |= pass->strips[i].busy;
    }
    pass->flooded_chance =
        div_up(pass->behaviour->chance * MOST_FLOODED, max_int(flooded, MOST_FLOODED));
    if (turns.busy && flooded > MOST_FLOODED) strips_at_once(world, drop_unlucky, pass);
    for (int i = 0; i < strips; i++) sweep(&turns, &world->pools->fed[i]);
}

static void step(World *world) {
    for (int kind = 0; kind < world->materials.count; kind++) {
        const Material *material = &world->materials.of[kind];
        for (int i = 0; world->present[kind] && i < material->behaviour_count; i++) {
            const Behaviour *behaviour = &material->behaviours[i];
            const Rule *rule = rule_get(behaviour->rule);
            // Gas passes only into or out of a sealed space.
            if (!rule->transfer || (rule->intake.gas && !gas_count_sealed(world))) continue;
            if (!world->pools && !(world->pools = calloc(1, sizeof *world->pools))) {
                world->out_of_memory = true;
                return;
            }
            world->pools->world = world;
            run_pass(world,
                     &(TransferPass){.behaviour = behaviour, .rule = rule, .kind = (Kind)kind});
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
