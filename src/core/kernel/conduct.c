#include "core/kernel/lanes.h"

void IN_KERNEL(conduct)(World *world) {
    (void)world;
}
