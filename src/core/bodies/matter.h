// What a cell counts as, to bodies and to collapse.
#pragma once

#include "core/cell.h"

// A passing solid state, such as an ember, counts as the solid that it was, so a body holds
// together while it burns.
static inline bool is_passing_solid(const Material *material) {
    return material->hidden && !material->structure && material->phase == PHASE_SOLID;
}

static inline const Material *matter_of(const World *world, Kind kind, Kind holds) {
    const Material *material = &world->materials.of[kind];
    const bool as_held = is_passing_solid(material) && world->traits[holds] >= TRAIT_SOLID;
    return as_held ? &world->materials.of[holds] : material;
}

// What a cell in the world is made of.
static inline const Material *matter_at(const World *world, Point at) {
    const uint8_t *cell = cell_at(world, at.x, at.y);
    const Material *material = &world->materials.of[*cell];
    return material->hidden ? matter_of(world, *cell, cell_byte(world, cell, PLANE_HOLDS))
                            : material;
}

// Never COLLAPSE_AUTO.
static inline Collapse collapse_of(const Material *matter) {
    if (matter->phase != PHASE_SOLID || matter->structure) return COLLAPSE_NONE;
    if (matter->collapse) return matter->collapse;
    const bool source = matter->behaviour_count && !matter->hidden;
    return matter->machine || source || matter->strength >= UNBREAKABLE ? COLLAPSE_HOLDS
                                                                        : COLLAPSE_FALLS;
}

enum { FITS_FALLEN = 1 << STRUCTURE_NONE, FITS_PASSING = 0x80 };

// A bit for each Structure of which it may be part. A block may be of rope: the core of a lump.
static inline uint8_t fits_of(const Material *material) {
    if (material->structure == STRUCTURE_ROPE) return 1 << STRUCTURE_ROPE | 1 << STRUCTURE_BLOCK;
    if (material->structure) return (uint8_t)(1 << material->structure);
    const Collapse collapse = collapse_of(material);
    return collapse == COLLAPSE_FALLS || collapse == COLLAPSE_RIDES ? FITS_FALLEN : 0;
}
