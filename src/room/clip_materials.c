#include "room/clip_materials.h"

#include "io/materials.h"
#include "io/save.h"
#include "room/clip.h"

#include <stdlib.h>

// Flags the materials that a clip holds and a world lacks. False if there are none.
static bool find_missing(const World *clip, const World *world, bool missing[MAX_KINDS + 1]) {
    Kind kinds[MAX_KINDS + 1];
    clip_kinds(clip, world, kinds);
    const size_t named = (size_t)world_materials(clip)->count - 1;
    if (!memchr(kinds + 1, KIND_AIR, named)) return false;
    bool any = false;
    Cell cells[WORLD_MAX_SIDE];
    for (int y = 0; y < world_height(clip); y++) {
        world_get_row(clip, 0, y, world_width(clip), cells);
        for (const Cell *cell = cells; cell < cells + world_width(clip); cell++) {
            if (cell->kind && !kinds[cell->kind]) any = missing[cell->kind] = true;
            if (cell->holds && !kinds[cell->holds]) any = missing[cell->holds] = true;
        }
    }
    return any;
}

// A world's table is fixed, and sorted. Opening a save renumbers the cells for another table.
World *clip_add_materials(const World *clip, const World *world, Error *error) {
    bool missing[MAX_KINDS + 1] = {0};
    *error->text = '\0';
    if (!find_missing(clip, world, missing)) return NULL;
    Materials *materials = malloc(sizeof *materials);
    if (!materials) return fail(error, "out of memory"), NULL;
    *materials = *world_materials(world);
    World *wider = materials_add(materials, world_materials(clip), missing, "the copy", error)
                       ? save_copy(world, materials, error)
                       : NULL;
    free(materials);
    return wider;
}
