// Bodies that touch or are joined make an island. Each is solved by itself, so that a busy one
// costs the others nothing.
#pragma once

#include "core/bodies/set.h"

// Indices into one of the lists of Bodies.
typedef struct {
    const int *first, *end;
} IndexRange;

typedef struct {
    IndexRange bodies, pairs, ties, pins;
} Island;

// Sorts the awake bodies, their pairs, ties and pins by island. Returns how many islands there are.
int islands_sort(World *world);
Island island_get(const Bodies *bodies, int number);

#define EACH_INDEX(range, index)                                                                   \
    for (const int *(index) = (range).first; (index) < (range).end; (index)++)

#define EACH_OF_ISLAND(world, island, body)                                                        \
    EACH_INDEX((island)->bodies, body##_index)                                                     \
    for (Body * (body) = body_of(world, *body##_index); body; (body) = NULL)
