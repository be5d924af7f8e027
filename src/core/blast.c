#include "core/system.h"

static void step(World *world) {
    (void)world;
}

const System blast_system = {.step = step};
