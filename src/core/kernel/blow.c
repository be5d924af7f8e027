#include "core/kernel/lanes.h"

void IN_KERNEL(blow)(World *world) {
    (void)world;
}
