// A growing array: LIST(Type) declares one, zeroed it is empty, and free(list.items) ends it.
#pragma once

#include <stdbool.h>
#include <stdlib.h>

#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        int count, capacity;                                                                       \
    }

// Appends a value. False if memory ran out, and then the list is as it was.
#define LIST_ADD(list, ...)                                                                        \
    (((list).count < (list).capacity ||                                                            \
      list_grow(&(list).items, &(list).capacity, sizeof *(list).items)) &&                         \
     ((list).items[(list).count++] = (__VA_ARGS__), true))

// Makes room for `needed` items in all. False if memory ran out.
#define LIST_RESERVE(list, needed)                                                                 \
    list_reserve(&(list).items, &(list).capacity, sizeof *(list).items, needed)

// `items` is the address of a pointer of any type.
bool list_grow(void *items, int *capacity, size_t item_size);
bool list_reserve(void *items, int *capacity, size_t item_size, int needed);
