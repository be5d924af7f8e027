// The worlds that the benchmark runs, at any size.
#pragma once

#include "core/scree.h"

typedef struct {
    int x, y, width, height; // y = 0 is the floor
    int chance;              // 0 to 3, at random
} Place;

typedef struct {
    const char *name;
    const char *(*material_at)(Place at); // NULL for air
    bool has_baseline;                    // is made only of what the textbook automaton knows
} Scene;

// Ends with a NULL name.
extern const Scene scenes[];

// NULL if memory ran out.
World *scene_world(const Scene *scene, const Materials *materials, int width, int height);
