// A tick of the circuits: every part works out its next state, and then all take theirs.
#include "core/system.h"
#include "core/circuits/charge.h"
#include "core/circuits/net.h"
#include "core/heat/fuel.h"
#include "core/rules/deferred.h"

#include <string.h>

typedef struct {
    World *world;
    bool is_part[MAX_KINDS + 1];
    Kind least; // of those
    Net losses;
} CircuitPass;

static void store_aux(DeferredChange *change) {
    ctx_set_aux(&change->ctx, change->value);
}

static void light(DeferredChange *change) {
    fuel_light(&change->ctx, HERE);
}

// A live wire lights any fuel. A source lights only a charge or a fuse, so it can stand on wood.
static void light_fuel_around(const RuleContext *ctx) {
    for (unsigned fuels = ctx_where(ctx, SIDES, fuel_is_at); fuels;) {
        const Offset at = direction_offset(direction_take(&fuels));
        const RuleContext fuel = ctx_neighbour(ctx, at);
        const bool primed = fuel.material->oxidiser && fuel.material->phase == PHASE_SOLID;
        if (ctx->material->resistance
                ? fuel_breathes(ctx, at)
                : primed && charge_offer(&fuel, offset_plus(HERE, at, -1)) > 0)
            deferred_add(&fuel, light, NULL, 0);
    }
}

static void update(CircuitPass *pass, const RuleContext *ctx) {
    const unsigned aux = ctx_aux(ctx, HERE), next = charge_next(ctx);
    if (next != aux) deferred_add(ctx, store_aux, NULL, next);
    const bool live = ctx->material->resistance && charge_live(aux);
    if (live && !charge_live(next)) net_note_loss(&pass->losses, ctx);
    if (live || machine_is_source(ctx->material->machine)) light_fuel_around(ctx);
}

typedef uint8_t KindVector __attribute__((vector_size(16)));

// Parts are mostly solids, which are numbered last.
static bool may_hold_parts(const CircuitPass *pass, const Kind *cells) {
    KindVector kinds;
    memcpy(&kinds, cells, sizeof kinds);
    kinds = (KindVector)(kinds >= pass->least);
    uint64_t halves[2];
    memcpy(halves, &kinds, sizeof halves);
    return halves[0] | halves[1];
}

static void update_span(CircuitPass *pass, int y, Span span) {
    World *world = pass->world;
    const Kind *kinds = plane_row(world, PLANE_KIND, y);
    for (int from = span.from; from < min_int(span.to, world->width); from += sizeof(KindVector)) {
        if (!may_hold_parts(pass, kinds + from)) continue;
        for (int x = from; x < min_int(from + (int)sizeof(KindVector), world->width); x++)
            if (pass->is_part[kinds[x]])
                update(pass,
                       &(RuleContext){world, x, y, kinds[x], &world->materials.of[kinds[x]], 0});
    }
}

// Charge can come only from a machine, or with a cell that is already charged.
static void step(World *world) {
    CircuitPass pass = {.world = world};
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
        const int count = marks_spans(&world->marks, y, WAKE_REACTION, spans);
        for (int i = 0; i < count; i++) update_span(&pass, y, spans[i]);
    }
    deferred_apply_all(world);
    net_reroute(&pass.losses);
}

const System circuit_system = {.step = step};
