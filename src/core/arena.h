// Memory for things that point to each other and all end together. Zeroed, an arena is empty.
#pragma once

#include "core/list.h"

#include <stddef.h>
#include <stdint.h>

enum { ARENA_BLOCK = 1 << 16 };

typedef struct {
    LIST(uint8_t *) blocks;
    int used;            // blocks
    uint8_t *next, *end; // of what is left of the last one in use
} Arena;

// False if memory ran out.
bool arena_grow(Arena *arena);
void arena_free(Arena *arena);

// NULL if memory ran out. `size` is that of a struct with a pointer in it, so each stays aligned.
static inline void *arena_take(Arena *arena, size_t size) {
    if ((uintptr_t)arena->end - (uintptr_t)arena->next < size && !arena_grow(arena)) return NULL;
    arena->next += size;
    return arena->next - size;
}

// Ends all that was taken, and keeps the memory for what comes next.
static inline void arena_clear(Arena *arena) {
    arena->used = 0;
    arena->next = arena->end = NULL;
}
