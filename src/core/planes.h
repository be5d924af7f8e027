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

// Where the bytes stop being the same as the one at `x`, or else `end`.
static inline int run_end(const uint8_t *row, int x, int end) {
    enum { WORD_BYTES = sizeof(uint64_t) };
    const uint8_t byte = row[x];
    for (; x + WORD_BYTES <= end; x += WORD_BYTES) {
        const uint64_t differences = word_at(row + x) ^ EACH_BYTE(byte);
        if (differences) return x + __builtin_ctzll(differences) / 8;
    }
    while (x < end && row[x] == byte) x++;
    return x;
}

// Most planes are zeros in pages that were never written, and so take no memory. This keeps them
// so. Anything else is written unread: to read a new page first would make it fault twice.
static inline void bytes_update(uint8_t *to, const uint8_t *from, size_t size) {
    if (!bytes_are_zero(from, size) || !bytes_are_zero(to, size)) memcpy(to, from, size);
}

static inline void world_note_kinds(World *world, const bool held[MAX_KINDS + 1]) {
    for (int kind = 0; kind < world->materials.count; kind++)
        if (held[kind]) world_note_kind(world, (Kind)kind);
}
