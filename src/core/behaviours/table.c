#include "core/rules/rule.h"

static const Rule *const tables[] = {
    matter_rules,  fire_rules, plant_rules, animal_rules, explosive_rules, firework_rules,
    machine_rules, pipe_rules, gas_rules,   flower_rules, feeding_rules,
};

// The rules that keep a direction in their cells.
static const struct {
    const char *rule;
    Heading heading;
} headings[] = {
    {"fly", HEADING_DIRECTION},
    {"pollinate", HEADING_DIRECTION},
    {"swim", HEADING_LEFTWARD},
    {"tunnel", HEADING_DIRECTION},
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

const Behaviour *material_behaviour(const Material *material, const char *rule) {
    for (int i = 0; i < material->behaviour_count; i++)
        if (strcmp(rule_form(material->behaviours[i].rule)->name, rule) == 0)
            return &material->behaviours[i];
    return NULL;
}

Heading material_heading(const Material *material) {
    for (size_t row = 0; row < sizeof headings / sizeof *headings; row++)
        if (material_behaviour(material, headings[row].rule)) return headings[row].heading;
    return HEADING_NONE;
}
