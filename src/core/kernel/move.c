#include "core/kernel/lanes.h"

void IN_KERNEL(move)(World *world) {
    (void)world;
}
