#include "core/material.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool materials_find(const Materials *materials, const char *name, Kind *kind) {
    for (int i = 0; i < materials->count; i++) {
        if (strcasecmp(materials->of[i].name, name) != 0) continue;
        *kind = (Kind)i;
        return true;
    }
    return false;
}

typedef Kind Visit(Kind kind, void *context);

static void visit_selector(Selector *selector, Visit *visit, void *context) {
    if (*selector < SELECT_TAG) *selector = visit((Kind)*selector, context);
}

// Replaces each kind that a material names by what `visit` makes of it.
static void visit_references(Material *material, Visit *visit, void *context) {
    Kind *const plain[] = {&material->above.into, &material->above.residue,
                           &material->below.into, &material->below.residue,
                           &material->burns_into, &material->rubble};
    for (size_t i = 0; i < sizeof plain / sizeof *plain; i++) *plain[i] = visit(*plain[i], context);
    for (int i = 0; i < material->reaction_count; i++) {
        Reaction *reaction = &material->reactions[i];
        visit_selector(&reaction->with, visit, context);
        reaction->into = visit(reaction->into, context);
        reaction->other_into = visit(reaction->other_into, context);
    }
    for (int i = 0; i < material->behaviour_count; i++)
        for (int j = 0; j < RULE_ARGUMENTS; j++)
            visit_selector(&material->behaviours[i].materials[j], visit, context);
}

// Liquids and powders share a class, since either may float on the other.
static int class_of(const Material *material) {
    return material->phase == PHASE_POWDER ? PHASE_LIQUID : (int)material->phase;
}

static int compare_materials(const void *first, const void *second) {
    const Material *a = first, *b = second;
    if (class_of(a) != class_of(b)) return class_of(a) - class_of(b);
    if (a->density != b->density) return a->density - b->density;
    return strcmp(a->name, b->name);
}

static bool is_lively(const Material *material) {
    return material->reaction_count > 0 || material->behaviour_count > 0 ||
           (material->above.chance > 0 && material->above.heat < 0) ||
           (material->below.chance > 0 && material->below.heat > 0);
}

static Kind renumber(Kind kind, void *numbers) {
    return ((const Kind *)numbers)[kind];
}

void material_renumber(Material *material, const Kind kinds[MAX_KINDS + 1]) {
    visit_references(material, renumber, (void *)kinds);
}

void materials_sort(Materials *materials) {
    Kind numbers[MAX_KINDS + 1] = {KIND_AIR};
    for (int i = 1; i < materials->count; i++) {
        numbers[i] = 1;
        for (int j = 1; j < materials->count; j++)
            if (compare_materials(&materials->of[j], &materials->of[i]) < 0) numbers[i]++;
    }
    for (int i = 0; i < materials->count; i++) {
        Material *material = &materials->of[i];
        material_renumber(material, numbers);
        material->lively = is_lively(material);
    }
    qsort(materials->of + 1, (size_t)materials->count - 1, sizeof(Material), compare_materials);
}

typedef struct {
    const Materials *materials;
    bool *flags;
} Reach;

static Kind reach_kind(Kind kind, void *context);

static void reach_from(Reach *reach, Kind kind) {
    Material copy = reach->materials->of[kind];
    visit_references(&copy, reach_kind, reach);
}

static Kind reach_kind(Kind kind, void *context) {
    Reach *reach = context;
    if (!reach->flags[kind]) {
        reach->flags[kind] = true;
        reach_from(reach, kind);
    }
    return kind;
}

void materials_reach(const Materials *materials, bool flags[MAX_KINDS + 1]) {
    Reach reach = {.materials = materials};
    reach.flags = flags;
    for (int kind = 0; kind < materials->count; kind++)
        if (flags[kind]) reach_from(&reach, (Kind)kind);
}

Kind materials_hero(const Materials *materials) {
    for (int kind = 0; kind < materials->count; kind++)
        if (materials->of[kind].hero) return (Kind)kind;
    return KIND_AIR;
}
