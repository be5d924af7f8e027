#include "io/materials/origin.h"

bool origin_find(const Materials *table, Kind builtin_kind, Kind *kind) {
    for (int i = 0; i < table->count; i++) {
        if (table->of[i].origin != builtin_kind + 1) continue;
        *kind = (Kind)i;
        return true;
    }
    return false;
}

// Tags need no renumbering: every table begins with the built-in ones.
Material origin_definition(const Materials *table, const Materials *builtin, Kind builtin_kind) {
    Kind kinds[MAX_KINDS + 1] = {KIND_AIR};
    for (int kind = 0; kind < table->count; kind++)
        if (table->of[kind].origin) kinds[table->of[kind].origin - 1] = (Kind)kind;
    Material material = builtin->of[builtin_kind];
    material_renumber(&material, kinds);
    return material;
}
