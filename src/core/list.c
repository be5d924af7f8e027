#include "core/list.h"

#include <string.h>

bool list_grow(void *items, int *capacity, size_t item_size) {
    return list_reserve(items, capacity, item_size, *capacity + 1);
}

bool list_reserve(void *items, int *capacity, size_t item_size, int needed) {
    if (*capacity >= needed) return true;
    int larger = *capacity ? *capacity : 64;
    while (larger < needed) larger *= 2;
    void *block;
    memcpy(&block, items, sizeof block);
    block = realloc(block, larger * item_size);
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = larger;
    return true;
}
