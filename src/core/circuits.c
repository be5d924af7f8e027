#include "core/system.h"

static void step(World *world) {
    (void)world;
}

const System circuit_system = {.step = step};
