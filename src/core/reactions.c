#include "core/system.h"

static void step(World *world) {
    (void)world;
}

const System reaction_system = {.step = step};
