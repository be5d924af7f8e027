#include "core/deed.h"

#include "core/system.h"

#include <stdlib.h>

// Empty between ticks, so never saved.
typedef struct Deeds {
    size_t count, capacity;
    Deed list[];
} Deeds;

void deeds_add(Deed deed) {
    World *world = deed.site.world;
    Deeds *deeds = world->deeds;
    if (!deeds || deeds->count == deeds->capacity) {
        const size_t count = deeds ? deeds->count : 0, capacity = 2 * count + 64;
        deeds = realloc(deeds, sizeof *deeds + capacity * sizeof(Deed));
        if (!deeds) {
            world->out_of_memory = true;
            return;
        }
        deeds->count = count;
        deeds->capacity = capacity;
        world->deeds = deeds;
    }
    deeds->list[deeds->count++] = deed;
}

void deeds_do(World *world) {
    Deeds *deeds = world->deeds;
    if (!deeds) return;
    for (Deed *deed = deeds->list; deed < deeds->list + deeds->count; deed++)
        if (site_kind(&deed->site, HERE) == deed->site.kind) deed->carry_out(deed);
    deeds->count = 0;
}

static void release(World *world) {
    free(world->deeds);
}

const System deed_system = {.step = deeds_do, .release = release};
