#include "core/system.h"

static void step(World *world) {
    (void)world;
}

const System motion_system = {.step = step};
