// A tick of the circuits: every part works out its next state, and then all take theirs. So no
// direction comes first.
#include "core/system.h"
#include "core/circuits/update.h"
#include "core/rules/deferred.h"
#include "core/strips.h"

#include <string.h>

enum { PARTS_PER_RUN = 8 }; // cost about as much as all that one mark wakes in loose matter

typedef struct {
    CircuitPass whole; // what is done on one thread
    CircuitFinds strips[MAX_STRIPS];
} CircuitTick;

typedef uint8_t KindVector __attribute__((vector_size(16)));

static KindVector vector_at(const World *world, Plane plane, int x, int y) {
    KindVector bytes;
    memcpy(&bytes, plane_row(world, plane, y) + x, sizeof bytes);
    return bytes;
}

static bool any_lane(KindVector lanes) {
    uint64_t halves[2];
    memcpy(halves, &lanes, sizeof halves);
    return halves[0] | halves[1];
}

// Has every cell of a machine in a row settled as it does with no wire: on only if it is a motor?
static bool row_is_idle(const World *world, Kind machine, int y) {
    const uint8_t idle = world->materials.of[machine].machine == MACHINE_MOTOR ? AUX_ON : 0;
    Span spans[MAX_SPANS];
    KindVector found = {0};
    for (int i = marks_spans(&world->marks, y, WAKE_REACTION, spans); i-- > 0;)
        for (int x = spans[i].from; x < spans[i].to; x += sizeof found) {
            const KindVector low = vector_at(world, PLANE_AUX_LOW, x, y) & (uint8_t)~AUX_FACING;
            found |= (KindVector)(vector_at(world, PLANE_KIND, x, y) == machine) &
                     ((low ^ idle) | vector_at(world, PLANE_AUX_HIGH, x, y));
        }
    return !any_lane(found);
}

// Fans, pumps and belts are often used with no circuit at all.
static bool is_idle(const Parts *parts) {
    const World *world = parts->world;
    bool idle = !parts->has_supply;
    for (int kind = parts->first_part; idle && kind < world->materials.count; kind++)
        if (parts->of[kind].role & (ROLE_PART | ROLE_CROSSING))
            for (int y = 0; idle && y < world->height; y++)
                idle = row_is_idle(world, (Kind)kind, y);
    return idle;
}

static void update_span(CircuitPass *pass, int y, Span span) {
    const Parts *parts = &pass->parts;
    Kind *kinds = plane_row(parts->world, PLANE_KIND, y);
    const int end = min_int(span.to, parts->world->width);
    for (int from = span.from; from < end; from += sizeof(KindVector)) {
        // Parts are mostly solids, which are numbered last.
        const KindVector here = vector_at(parts->world, PLANE_KIND, from, y);
        if (!any_lane((KindVector)(here >= parts->first_part))) continue;
        unsigned found = 0;
        for (int i = 0; i < min_int(sizeof(KindVector), end - from); i++)
            found |=
                (unsigned)((parts->of[kinds[from + i]].role & (ROLE_PART | ROLE_CROSSING)) != 0)
                << i;
        for (; found; found &= found - 1) {
            const int x = from + __builtin_ctz(found);
            part_update(pass, (CircuitCell){kinds + x, x, y});
        }
    }
}

static void update_strip(World *world, Strip strip, void *context) {
    CircuitTick *tick = context;
    CircuitPass pass = {.parts = tick->whole.parts};
    pass.parts.world = world;
    for (int y = 0; y < world->height; y++) {
        Span spans[MAX_SPANS];
        const int count = marks_spans_within(&world->marks, y, WAKE_REACTION, strip.span, spans);
        for (int i = 0; i < count; i++) update_span(&pass, y, spans[i]);
    }
    tick->strips[strip.index] = pass.found;
}

static void finish_strips(CircuitTick *tick, int count) {
    CircuitPass *pass = &tick->whole;
    CrossingsMet met;
    memset(met.below, 0, pass->parts.world->width * sizeof *met.below);
    met.last = (Point){0, -1};
    for (const CircuitFinds *strip = tick->strips; strip < tick->strips + count; strip++) {
        pass->parts.world->costly_runs += strip->updated / PARTS_PER_RUN;
        for (int i = 0; i < strip->losses.count; i++)
            part_states_add(&pass->found.losses, &pass->parts, strip->losses.items[i].at,
                            strip->losses.items[i].aux);
        for (int i = 0; i < strip->later.count; i++)
            part_update_later(pass, strip->later.items[i].at, &met);
    }
}

static void store_changes(World *world, const PartStates *changes) {
    for (int i = 0; i < changes->count; i++)
        part_set_aux(world, changes->items[i].at, changes->items[i].aux);
}

static void finds_free(const CircuitFinds *found) {
    free(found->changes.items);
    free(found->losses.items);
    free(found->later.items);
}

static void store_strip(World *world, Strip strip, void *context) {
    const CircuitTick *tick = context;
    store_changes(world, &tick->strips[strip.index].changes);
    finds_free(&tick->strips[strip.index]);
}

static void step(World *world) {
    CircuitTick tick;
    const Parts *parts = &tick.whole.parts;
    if (!parts_init(&tick.whole.parts, world)) return;
    world->planes_in_use = PLANE_COUNT;
    if (is_idle(parts)) return;
    tick.whole.found = (CircuitFinds){0};
    strips_at_once(world, update_strip, &tick);
    finish_strips(&tick, strips_count(world));
    strips_at_once(world, store_strip, &tick);
    store_changes(world, &tick.whole.found.changes);
    net_reroute(parts, &tick.whole.found.losses);
    deferred_apply_all(world);
    finds_free(&tick.whole.found);
}

const System circuit_system = {.step = step};
