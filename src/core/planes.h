// Helpers for work on whole rows of a plane.
#pragma once

#include "core/cell.h"

#include <string.h>

static inline bool bytes_are_even(const uint8_t *bytes, size_t size) {
    return !size || !memcmp(bytes, bytes + 1, size - 1);
}

static inline bool bytes_are_zero(const uint8_t *bytes, size_t size) {
    return !size || (!*bytes && bytes_are_even(bytes, size));
}

// Most planes are zeros in pages that were never written, and so take no memory. This keeps them
// so.
static inline void bytes_update(uint8_t *to, const uint8_t *from, size_t size) {
    if (memcmp(to, from, size) != 0) memcpy(to, from, size);
}

static inline void world_note_kinds(World *world, const bool held[MAX_KINDS + 1]) {
    for (int kind = 0; kind < world->materials.count; kind++)
        if (held[kind]) world_note_kind(world, (Kind)kind);
}
