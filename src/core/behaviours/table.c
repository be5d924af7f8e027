#include "core/rules/rule.h"

static const Rule *const tables[] = {
    matter_rules,    fire_rules,     plant_rules,   animal_rules,
    explosive_rules, firework_rules, machine_rules,
};

const Rule *rule_get(int rule) {
    for (size_t i = 0; i < sizeof tables / sizeof(const Rule *); i++)
        for (const Rule *entry = tables[i]; entry->form.name; entry++)
            if (rule-- == 0) return entry;
    return NULL;
}

const RuleForm *rule_form(int rule) {
    const Rule *entry = rule_get(rule);
    return entry ? &entry->form : NULL;
}
