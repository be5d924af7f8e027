#include "core/system.h"

static void step(World *world) {
    (void)world;
}

const System heat_system = {.step = step};
