// A tick of the circuits: every part works out its next state, and then all take theirs. So no
// direction comes first.
#include "core/system.h"
#include "core/circuits/charge.h"
#include "core/circuits/net.h"
#include "core/heat/fuel.h"
#include "core/motion/motion.h"
#include "core/rules/deferred.h"
#include "core/strips.h"

#include <string.h>

enum { RIGHTWARD = 0, UPWARD = 2 }; // directions

typedef struct {
    PartStates changes, losses;
    PartStates later; // sparks and crossings, which change cells that another strip may read
} CircuitFinds;

typedef struct {
    Parts parts;
    CircuitFinds found;
} CircuitPass;

typedef struct {
    CircuitPass whole; // what is done on one thread
    CircuitFinds strips[MAX_STRIPS];
} CircuitTick;

// The crossings that are done.
typedef struct {
    int16_t below[WORLD_MAX_SIDE]; // in each column, those below this row
    Point last;
} CrossingsMet;

static void light(DeferredChange *change) {
    fuel_light(&change->ctx, HERE);
}

// A live wire lights any fuel. A source lights only an explosive or a fuse, so it can stand on
// wood.
static void light_fuel(const Parts *parts, CircuitCell at, bool by_wire) {
    const RuleContext fuel = part_context(parts, at);
    if (!fuel.material->flammability) return;
    const bool primed = fuel.material->oxidiser && fuel.material->phase == PHASE_SOLID;
    if (by_wire ? fuel_breathes(&fuel, HERE) : primed) deferred_add(&fuel, light, NULL, 0);
}

static void light_fuel_beside(const Parts *parts, CircuitCell at) {
    for (unsigned side = 0; side < DIRECTIONS; side += 2)
        if (part_offer(parts, at.cell, side ^ 4) > DRAINING)
            light_fuel(parts, part_neighbour(parts, at, side), parts->of[*at.cell].resistance);
}

// A spark is a gas. It is held where it touches a part, or its pulse would depend on which way is
// up.
static void hold_spark(const Parts *parts, CircuitCell spark) {
    const PartContacts contacts = wire_contacts(parts, spark);
    bool touches = contacts.crossed;
    for (unsigned near = contacts.near; near;)
        touches |= *part_neighbour(parts, spark, direction_take(&near)).cell != *spark.cell;
    if (!touches) return;
    cell_set_byte(parts->world, spark.cell, PLANE_VX, 0);
    cell_set_byte(parts->world, spark.cell, PLANE_VY, VY_LIFTED + 1); // gravity takes the 1
    cell_changed(parts->world, spark.x, spark.y);
}

static bool is_spark(const Parts *parts, CircuitCell at) {
    return parts->world->materials.of[*at.cell].machine == MACHINE_SPARK;
}

static void update(CircuitPass *pass, CircuitCell at) {
    const Parts *parts = &pass->parts;
    if (parts->has_fuel) light_fuel_beside(parts, at);
    const unsigned aux = part_aux(parts, at.cell), next = charge_next(parts, at);
    if (next == aux) return;
    part_states_add(&pass->found.changes, parts, at, next);
    if (parts->of[*at.cell].resistance && charge_live(aux) && !charge_live(next) &&
        net_loss_begins(parts, at))
        part_states_add(&pass->found.losses, parts, at, aux);
}

static void update_any(CircuitPass *pass, CircuitCell at) {
    if (!is_spark(&pass->parts, at))
        update(pass, at);
    else if (cell_is_open(pass->parts.world, at.cell))
        hold_spark(&pass->parts, at);
}

// A crossing holds no charge: the cells at the two ends of a line of it touch each other. They may
// be too far apart to wake each other, so both are updated whenever the crossing is awake. Its aux
// has a bit for each of its two lines that is live. Returns the cell past the end.
static CircuitCell update_crossing_line(CircuitPass *pass, CircuitCell at, unsigned forward) {
    const Parts *parts = &pass->parts;
    const unsigned ways[2] = {forward ^ 4, forward};
    const CircuitCell ends[2] = {part_beyond_crossings(parts, at, ways[0]),
                                 part_beyond_crossings(parts, at, ways[1])};
    bool live = false;
    for (int i = 0; i < 2; i++) {
        if (parts->of[*ends[i].cell].role & ROLE_PART) update_any(pass, ends[i]);
        if (part_offer(parts, ends[i].cell, ways[i]) <= DRAINING) continue;
        live = true;
        light_fuel(parts, ends[!i], true);
    }
    const int own = forward == RIGHTWARD ? 1 : 2;
    const bool is_ring = parts->of[*ends[0].cell].role & ROLE_CROSSING;
    CircuitCell cell = part_neighbour(parts, ends[0], forward);
    for (int left = is_ring ? parts->world->width : INT32_MAX;
         left > 0 && parts->of[*cell.cell].role & ROLE_CROSSING; left--) {
        const int lines = (charge_of(part_aux(parts, cell.cell)) & (3 - own)) | (live ? own : 0);
        part_set_aux(parts, cell, charge_aux(0, lines, lines));
        cell = part_neighbour(parts, cell, forward);
    }
    return cell;
}

static void update_crossing(CircuitPass *pass, CircuitCell at, CrossingsMet *met) {
    if (at.y >= met->below[at.x])
        met->below[at.x] = (int16_t)update_crossing_line(pass, at, UPWARD).y;
    if (at.x != met->last.x + 1 || at.y != met->last.y) update_crossing_line(pass, at, RIGHTWARD);
    met->last = (Point){at.x, at.y};
}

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
            const CircuitCell at = {kinds + x, x, y};
            if (parts->of[kinds[x]].role & ROLE_PART && !is_spark(parts, at))
                update(pass, at);
            else
                part_states_add(&pass->found.later, parts, at, 0);
        }
    }
}

static CircuitPass pass_in(const CircuitTick *tick, World *world) {
    CircuitPass pass = {.parts = tick->whole.parts};
    pass.parts.world = world;
    return pass;
}

static void update_strip(World *world, Strip strip, void *context) {
    CircuitTick *tick = context;
    CircuitPass pass = pass_in(tick, world);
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
        for (int i = 0; i < strip->losses.count; i++)
            part_states_add(&pass->found.losses, &pass->parts, strip->losses.items[i].at,
                            strip->losses.items[i].aux);
        for (int i = 0; i < strip->later.count; i++) {
            const CircuitCell at = strip->later.items[i].at;
            if (is_spark(&pass->parts, at))
                update_any(pass, at);
            else
                update_crossing(pass, at, &met);
        }
    }
}

static void store_changes(const Parts *parts, const PartStates *changes) {
    for (int i = 0; i < changes->count; i++)
        part_set_aux(parts, changes->items[i].at, changes->items[i].aux);
}

static void finds_free(const CircuitFinds *found) {
    free(found->changes.items);
    free(found->losses.items);
    free(found->later.items);
}

static void store_strip(World *world, Strip strip, void *context) {
    const CircuitTick *tick = context;
    const CircuitPass pass = pass_in(tick, world);
    store_changes(&pass.parts, &tick->strips[strip.index].changes);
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
    store_changes(parts, &tick.whole.found.changes);
    net_reroute(parts, &tick.whole.found.losses);
    deferred_apply_all(world);
    finds_free(&tick.whole.found);
}

const System circuit_system = {.step = step};
