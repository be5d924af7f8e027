#include "core/arena.h"

bool arena_grow(Arena *arena) {
    if (arena->used == arena->blocks.count) {
        uint8_t *block = malloc(ARENA_BLOCK);
        if (!block || !LIST_ADD(arena->blocks, block)) return free(block), false;
    }
    arena->next = arena->blocks.items[arena->used++];
    arena->end = arena->next + ARENA_BLOCK;
    return true;
}

void arena_free(Arena *arena) {
    for (int i = 0; i < arena->blocks.count; i++) free(arena->blocks.items[i]);
    free(arena->blocks.items);
}
