#include "core/rules/rule.h"

static const Rule *const tables[] = {
    matter_rules,    fire_rules,     plant_rules,   animal_rules,
    explosive_rules, firework_rules, machine_rules, pipe_rules,
};

// The rules that keep a direction in their cells.
static const struct {
    const char *rule;
    Heading heading;
} headings[] = {
    {"fly", HEADING_DIRECTION},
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

Heading material_heading(const Material *material) {
    for (int i = 0; i < material->behaviour_count; i++)
        for (size_t row = 0; row < sizeof headings / sizeof *headings; row++)
            if (strcmp(rule_form(material->behaviours[i].rule)->name, headings[row].rule) == 0)
                return headings[row].heading;
    return HEADING_NONE;
}
