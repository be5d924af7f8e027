#include "core/system.h"

static void step(World *world) {
    (void)world;
}

const System levelling_system = {.step = step};
