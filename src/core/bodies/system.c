#include "core/system.h"

static void step(World *world) {
    (void)world;
}

const System body_system = {.step = step};
