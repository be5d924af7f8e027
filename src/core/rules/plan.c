#include "core/rules/plan.h"

enum {
    SALT_GATHER = 0x7e49,
    // A gradual rule passes over most rows, and has that much more chance in the rest: up to so
    // many times as much, and up to this. With more, the rows would show as stripes.
    MOST_GATHERED = 8,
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

const KindPlan *plan_of(RulePlans *plans, const World *world, Kind kind) {
    KindPlan *plan = &plans->of[kind];
    if (plans->planned[kind]) return plan;
    plans->planned[kind] = true;
    plan->never_sleeps = false;
    const Material *material = &world->materials.of[kind];
    for (int i = 0; i < material->behaviour_count; i++) {
        const Rule *rule = rule_get(material->behaviours[i].rule);
        const int chance = material->behaviours[i].chance;
        int times = 1;
        while (rule->is_gradual && times < MOST_GATHERED && 2 * times * chance <= GATHERED_CHANCE)
            times *= 2;
        const uint32_t row = world_random(world, i, chance, SALT_GATHER) % times;
        plan->rules[i] =
            (RulePlan){rule, (int16_t)(chance * times), (uint8_t)row, (uint8_t)(times - 1)};
        plan->never_sleeps |= rule->trigger > NEAR_FUEL;
    }
    return plan;
}
