// A tick of the circuits: every part works out its next state, and then all take theirs.
#include "core/system.h"
#include "core/circuits/charge.h"
#include "core/circuits/net.h"
#include "core/heat/fuel.h"
#include "core/rules/deed.h"

#include <string.h>

typedef struct {
    World *world;
    bool is_part[MAX_KINDS + 1];
    Kind least; // of those
    Net losses;
} Pass;

static void remember(Deed *deed) {
    site_remember(&deed->site, deed->value);
}

static void light(Deed *deed) {
    fuel_light(&deed->site, HERE);
}

// A live wire lights any fuel. A source lights only a charge or a fuse, so it can stand on wood.
static void light_fuel_around(const Site *site) {
    for (unsigned fuels = site_where(site, SIDES, fuel_is_at); fuels;) {
        const Offset at = direction_offset(direction_take(&fuels));
        const Site fuel = site_near(site, at);
        const bool primed = fuel.material->oxidiser && fuel.material->phase == PHASE_SOLID;
        if (site->material->resistance
                ? fuel_breathes(site, at)
                : primed && charge_offer(&fuel, offset_plus(HERE, at, -1)) > 0)
            deeds_add(&fuel, light, NULL, 0);
    }
}

static void update(Pass *pass, const Site *site) {
    const unsigned aux = site_aux(site, HERE), next = charge_next(site);
    if (next != aux) deeds_add(site, remember, NULL, next);
    const bool live = site->material->resistance && charge_live(aux);
    if (live && !charge_live(next)) net_note_loss(&pass->losses, site);
    if (live || machine_is_source(site->material->machine)) light_fuel_around(site);
}

typedef uint8_t Kinds __attribute__((vector_size(16)));

// Parts are mostly solids, which are numbered last.
static bool may_hold_parts(const Pass *pass, const Kind *cells) {
    Kinds kinds;
    memcpy(&kinds, cells, sizeof kinds);
    kinds = (Kinds)(kinds >= pass->least);
    uint64_t halves[2];
    memcpy(halves, &kinds, sizeof halves);
    return halves[0] | halves[1];
}

static void update_span(Pass *pass, int y, Span span) {
    World *world = pass->world;
    const Kind *kinds = plane_row(world, PLANE_KIND, y);
    for (int from = span.from; from < min_int(span.to, world->width); from += sizeof(Kinds)) {
        if (!may_hold_parts(pass, kinds + from)) continue;
        for (int x = from; x < min_int(from + (int)sizeof(Kinds), world->width); x++)
            if (pass->is_part[kinds[x]])
                update(pass, &(Site){world, x, y, kinds[x], &world->materials.of[kinds[x]], 0});
    }
}

// Charge can come only from a machine, or with a cell that is already charged.
static void step(World *world) {
    Pass pass = {.world = world};
    bool any = world->has_charge;
    for (int kind = world->materials.count - 1; kind > KIND_AIR; kind--) {
        const Material *material = &world->materials.of[kind];
        if (!world->present[kind]) continue;
        pass.is_part[kind] = material->resistance || material->machine > MACHINE_SPARK;
        if (pass.is_part[kind]) pass.least = (Kind)kind;
        any |= material->machine != MACHINE_NONE;
    }
    if (!any || pass.least == KIND_AIR) return;
    world->planes_in_use = PLANE_COUNT;
    for (int y = 0; y < world->height; y++) {
        Span spans[MAX_SPANS];
        const int count = marks_spans(world, y, WAKE_REACTION, spans);
        for (int i = 0; i < count; i++) update_span(&pass, y, spans[i]);
    }
    deeds_do(world);
    net_reroute(&pass.losses);
}

const System circuit_system = {.step = step};
