#include "core/scree.h"

const char *landscape_name(int index) {
    (void)index;
    return NULL;
}

bool world_generate(World *world, const char *landscape) {
    (void)world, (void)landscape;
    return false;
}
