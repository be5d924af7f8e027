#include "core/list.h"

#include <string.h>

bool list_grow(void *items, int *capacity, size_t item_size) {
    const int larger = *capacity ? 2 * *capacity : 64;
    void *block;
    memcpy(&block, items, sizeof block);
    block = realloc(block, larger * item_size);
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = larger;
    return true;
}

bool list_reserve(void *items, int *capacity, size_t item_size, int needed) {
    while (*capacity < needed)
        if (!list_grow(items, capacity, item_size)) return false;
    return true;
}
