#include "core/rules/plan.h"

enum {
    SALT_GATHER = 0x7e49,
    // A gradual rule runs in every other tick, with twice the chance, up to this.
    DOUBLED_CHANCE = CERTAIN * 2 / 3,
    // It may also pass over most rows, with that much more chance in the rest. With more than this,
    // the rows would show as stripes.
    MOST_GATHERED = 4,
    GATHERED_CHANCE = CERTAIN * 2 / 5,
};

void plans_init(RulePlans *plans, const World *world) {
    memset(plans->planned, 0, sizeof plans->planned);
    plans_list_kinds(plans, world);
}

void plans_list_kinds(RulePlans *plans, const World *world) {
    const Materials *materials = &world->materials;
    memcpy(plans->listed, world->present, sizeof plans->listed);
    plans->fuels.count = plans->airy.count = 0;
    for (int tag = 0; tag < materials->tag_count; tag++) plans->tagged[tag].count = 0;
    for (int kind = 0; kind < materials->count; kind++) {
        if (!plans->listed[kind] && kind != KIND_AIR) continue;
        const Material *material = &materials->of[kind];
        if (material->flammability) plans->fuels.of[plans->fuels.count++] = (Kind)kind;
        if (material->porous || material->oxidiser)
            plans->airy.of[plans->airy.count++] = (Kind)kind;
        for (uint64_t tags = material->tags; tags; tags &= tags - 1) {
            KindList *tagged = &plans->tagged[__builtin_ctzll(tags)];
            tagged->of[tagged->count++] = (Kind)kind;
        }
    }
}

static RulePlan plan_rule(const World *world, const Behaviour *behaviour, int nth) {
    const Rule *rule = rule_get(behaviour->rule);
    if (!rule->is_gradual || 2 * behaviour->chance > DOUBLED_CHANCE)
        return (RulePlan){rule, behaviour->chance, 0, 0};
    if (world->tick % 2 == 0) return (RulePlan){rule, 0, .row = 1, .row_bits = 0}; // in no row
    const int chance = 2 * behaviour->chance;
    int times = 1;
    while (times < MOST_GATHERED && 2 * times * chance <= GATHERED_CHANCE) times *= 2;
    const uint32_t row = world_random(world, nth, chance, SALT_GATHER) % times;
    return (RulePlan){rule, (int16_t)(chance * times), (uint8_t)row, (uint8_t)(times - 1)};
}

const KindPlan *plan_of(RulePlans *plans, const World *world, Kind kind) {
    KindPlan *plan = &plans->of[kind];
    if (plans->planned[kind]) return plan;
    plans->planned[kind] = true;
    plan->never_sleeps = false;
    const Material *material = &world->materials.of[kind];
    for (int i = 0; i < material->behaviour_count; i++) {
        plan->rules[i] = plan_rule(world, &material->behaviours[i], i);
        plan->never_sleeps |= plan->rules[i].rule->trigger > NEAR_FUEL;
    }
    return plan;
}
