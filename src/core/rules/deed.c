#include "core/rules/deed.h"

#include "core/list.h"
#include "core/system.h"

// Empty between ticks, so never saved.
typedef struct Deeds {
    LIST(Deed) list;
} Deeds;

void deeds_add(const Site *site, CarryOut *carry_out, const Behaviour *behaviour, unsigned value) {
    World *world = site->world;
    if (!world->deeds) world->deeds = calloc(1, sizeof *world->deeds);
    if (!world->deeds || !LIST_ADD(world->deeds->list, (Deed){*site, carry_out, behaviour, value}))
        world->out_of_memory = true;
}

bool deeds_try(Site *site, const Behaviour *behaviour, CarryOut *carry_out, unsigned value) {
    if (site_chance(site, behaviour->chance)) deeds_add(site, carry_out, behaviour, value);
    return false;
}

void deeds_do(World *world) {
    Deeds *deeds = world->deeds;
    if (!deeds) return;
    for (int i = 0; i < deeds->list.count; i++) {
        Deed *deed = &deeds->list.items[i];
        if (site_kind(&deed->site, HERE) == deed->site.kind) deed->carry_out(deed);
    }
    deeds->list.count = 0;
}

static void release(World *world) {
    if (world->deeds) free(world->deeds->list.items);
    free(world->deeds);
}

const System deed_system = {.step = deeds_do, .release = release};
