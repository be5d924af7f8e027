// Heat: it flows between each pair of neighbours, from the values that they had before the tick,
// and fades toward ambient. Rows go from the bottom up, each handing its upward flow to the next.
#include "core/heat/heat.h"
#include "core/kernel/prefetch.h"

enum {
    VECTORS = WORLD_MAX_SIDE / LANES,
    // Less of a difference moves nothing. So no flow is over a quarter of its difference, which
    // keeps four flows together from overshooting.
    DEAD_BAND = 4,
    MIN_COOLING = 8,
    RECENT_KINDS = 8,
};

// A 16-bit value for each lane. Kept as even and odd lanes, it needs no shuffle from two planes.
typedef struct {
    Words even, odd;
} WideLanes;

typedef struct {
    WideLanes inflow[VECTORS];  // from the row below; zero once it has been taken
    WideLanes heat[VECTORS];    // the row's new values
    uint64_t unstable[VECTORS]; // lanes outside their material's stable range
    Bytes conduction[VECTORS + 2], conduction_above[VECTORS], cooling[VECTORS];
    Thermal thermals[MAX_KINDS + 1];
    World *world;
    Strip strip;
    int16_t *seams[2]; // the strip's left and right, or NULL at an edge that does not wrap
    uint16_t dither;   // rounds the fractions of a degree: 0 to 255, evenly over the ticks
} HeatPass;

static inline WideLanes widen(Bytes low, Bytes high) {
    return (WideLanes){(Words)(((Pairs)low & 0xff) | (Pairs)high << 8),
                       (Words)((Pairs)low >> 8 | ((Pairs)high & 0xff00))};
}

static inline Bytes low_bytes(Words even, Words odd) {
    return (Bytes)(((Pairs)even & 0xff) | (Pairs)odd << 8);
}

static inline WideLanes load_heat(const World *world, int x, int y) {
    return widen(load(plane_row(world, PLANE_HEAT_LOW, y) + x),
                 load(plane_row(world, PLANE_HEAT_HIGH, y) + x));
}

static inline Words apply_sign(Words size, Words negative) {
    return (size ^ negative) - negative;
}

// A 512th of the difference for each percent of conduction. Adds to `busy` where there is a flow,
// even one that rounds to nothing in this tick.
static inline Words flow(const HeatPass *pass, Words from, Words to, Words conduction,
                         Words *busy) {
    const Words negative = from < to, size = apply_sign(from - to, negative) - DEAD_BAND;
    const Words excess = size & (size > 0);
    const Words fine = (excess >> 4) * conduction + ((excess & 15) * conduction >> 4);
    *busy |= fine;
    return apply_sign((fine + (int16_t)(pass->dither >> 3)) >> 5, negative);
}

static inline Words cool(const HeatPass *pass, Words heat, Words cooling, Words *busy) {
    const Words negative = heat < 0, size = apply_sign(heat, negative);
    const Words left =
        size - ((((size >> 4) + MIN_COOLING) * cooling + (int16_t)pass->dither) >> 8);
    *busy |= cooling & (size > 0);
    // Flow alone stays in range, but vapour may take a cell's place after its inflow is fixed.
    const Words limit = (negative & -HEAT_MIN) | (~negative & HEAT_MAX), over = left > limit;
    return apply_sign((left & (left > 0) & ~over) | (limit & over), negative);
}

// What a vector of cells, and the one above it, need of their materials.
typedef struct {
    Bytes kinds, kinds_above;
    WideLanes heat;
    Bytes conduction, conduction_above, cooling, unstable;
    Mask known, known_above;
} ThermalLookup;

static inline void look_up_kind(const HeatPass *pass, ThermalLookup *lookup, Kind kind) {
    const Thermal thermal = pass->thermals[kind];
    const Mask here = lookup->kinds == kind, above = lookup->kinds_above == kind;
    const WideLanes heat = lookup->heat;
    lookup->known |= here;
    lookup->known_above |= above;
    lookup->conduction |= (Bytes)here & (uint8_t)thermal.conduction;
    lookup->conduction_above |= (Bytes)above & (uint8_t)thermal.conduction;
    lookup->cooling |= (Bytes)here & (uint8_t)thermal.cooling;
    if (thermal.coldest == INT16_MIN && thermal.hottest == INT16_MAX) return;
    lookup->unstable |=
        (Bytes)here & low_bytes((heat.even < thermal.coldest) | (heat.even > thermal.hottest),
                                (heat.odd < thermal.coldest) | (heat.odd > thermal.hottest));
}

// Lanes cannot index a table, but a row holds few kinds. This tries those that it met lately, which
// needs no branch that is hard to predict, and then any others.
static void look_up(HeatPass *restrict pass, int from, int to, int y) {
    Kind recent[RECENT_KINDS];
    int met = 0;
    for (int vector = from; vector < to; vector++) {
        const uint8_t *kinds = plane_row(pass->world, PLANE_KIND, y) + vector * LANES;
        const uint8_t *above = kinds + pass->world->row_stride;
        ThermalLookup lookup = {.kinds = load(kinds),
                                .kinds_above = load(above),
                                .heat = load_heat(pass->world, vector * LANES, y)};
        for (int i = 0; i < min_int(met, RECENT_KINDS); i++) look_up_kind(pass, &lookup, recent[i]);
        for (uint64_t left; (left = lane_bits(~(lookup.known & lookup.known_above)));) {
            const int lane = __builtin_ctzll(left);
            const Kind kind = lane_bits(lookup.known) >> lane & 1 ? above[lane] : kinds[lane];
            recent[met++ % RECENT_KINDS] = kind;
            look_up_kind(pass, &lookup, kind);
        }
        pass->conduction[vector + 1] = lookup.conduction;
        pass->conduction_above[vector] =
            y + 1 < pass->world->height ? lookup.conduction_above : (Bytes){0};
        pass->cooling[vector] = lookup.cooling;
        pass->unstable[vector] = lane_bits((Mask)lookup.unstable);
    }
}

static inline void conduct_vector(HeatPass *restrict pass, int vector, int y) {
    World *world = pass->world;
    const int x = vector * LANES;
    const Bytes none = {0};
    const uint8_t *conduction = (const uint8_t *)pass->conduction + LANES + x;
    const Bytes own = load(conduction);
    const WideLanes to_left = widen(min_lanes(own, load(conduction - 1)), none);
    const WideLanes to_right = widen(min_lanes(own, load(conduction + 1)), none);
    const WideLanes upward = widen(min_lanes(own, pass->conduction_above[vector]), none);
    const WideLanes cooling = widen(pass->cooling[vector], none);
    const WideLanes heat = load_heat(world, x, y), above = load_heat(world, x, y + 1);

    WideLanes busy = {{0}, {0}};
    const Words in =
        flow(pass, load_heat(world, x - 1, y).even, heat.even, to_left.even, &busy.even);
    const Words across = flow(pass, heat.even, heat.odd, to_right.even, &busy.even);
    const Words out = flow(pass, heat.odd, load_heat(world, x + 1, y).odd, to_right.odd, &busy.odd);
    const WideLanes up = {flow(pass, heat.even, above.even, upward.even, &busy.even),
                          flow(pass, heat.odd, above.odd, upward.odd, &busy.odd)};
    const WideLanes inflow = pass->inflow[vector];
    pass->inflow[vector] = up;
    pass->heat[vector] = (WideLanes){
        cool(pass, heat.even + inflow.even + in - across - up.even, cooling.even, &busy.even),
        cool(pass, heat.odd + inflow.odd + across - out - up.odd, cooling.odd, &busy.odd)};
    mark_lanes(world, x, y, lane_bits((Mask)low_bytes(busy.even != 0, busy.odd != 0)), WAKE_HEAT);
}

static inline void store_heat(World *world, int x, int y, WideLanes heat) {
    uint8_t *low = plane_row(world, PLANE_HEAT_LOW, y) + x;
    uint8_t *high = plane_row(world, PLANE_HEAT_HIGH, y) + x;
    const Bytes new_low = low_bytes(heat.even, heat.odd);
    const Bytes new_high = low_bytes(heat.even >> 8, heat.odd >> 8);
    const uint64_t changed = lane_bits((load(low) != new_low) | (load(high) != new_high));
    store(low, new_low);
    store(high, new_high);
    mark_lanes(world, x, y, changed, MARK_WARMED);
}

// Nothing flows across the ends of a span, or beyond the world.
static void conduct_span(HeatPass *restrict pass, int from, int to, int y) {
    World *world = pass->world;
    look_up(pass, from, to, y);
    pass->conduction[from] = (Bytes){0};
    store((uint8_t *)pass->conduction + LANES + min_int(to * LANES, world->width), (Bytes){0});
    pass->conduction[to + 1] = (Bytes){0};
    for (int vector = from; vector < to; vector++) conduct_vector(pass, vector, y);
    for (int vector = from; vector < to; vector++)
        store_heat(world, vector * LANES, y, pass->heat[vector]);
}

// At ambient, with all its neighbours, and with no cell that could change there.
static inline bool is_idle(const HeatPass *pass, int vector, int y) {
    const World *world = pass->world;
    const int x = vector * LANES;
    if (any_set(load(plane_row(world, PLANE_HEAT_LOW, y) + x))) return false;
    Bytes signs = (Bytes)(pass->inflow[vector].even | pass->inflow[vector].odd) |
                  (load(plane_row(world, PLANE_TRAITS, y) + x) & TRAIT_LIVELY);
    for (Plane plane = PLANE_HEAT_LOW; plane <= PLANE_HEAT_HIGH; plane++)
        signs |= load(plane_row(world, plane, y) + x - 1) |
                 load(plane_row(world, plane, y) + x + 1) |
                 load(plane_row(world, plane, y + 1) + x);
    return !any_set(signs);
}

static void add_inflow(HeatPass *pass, int x, int amount) {
    WideLanes *inflow = &pass->inflow[x / LANES];
    Words *half = x % 2 ? &inflow->odd : &inflow->even;
    (*half)[x % LANES / 2] = (int16_t)((*half)[x % LANES / 2] + amount);
}

// The flow into a cell at the end of the strip, from its neighbour outside.
static int flow_across_seam(HeatPass *pass, int x, int outside, int y) {
    World *world = pass->world;
    const int conduction = min_int(pass->thermals[kind_at(world, x, y)].conduction,
                                   pass->thermals[kind_at(world, outside, y)].conduction);
    Words busy = {0};
    const Words moved = flow(pass, (Words){heat_at(world, outside, y)},
                             (Words){heat_at(world, x, y)}, (Words){(int16_t)conduction}, &busy);
    if (busy[0]) marks_add(&world->marks, x, y, WAKE_HEAT);
    return moved[0];
}

// Of two strips that meet, the first to be swept finds the flow, and leaves it for the other. A
// wrapped world of one strip meets itself.
static void conduct_across_seams(HeatPass *pass, int y, Span awake) {
    const Span strip = pass->strip.span;
    const int ends[] = {strip.from, min_int(strip.to, pass->world->width) - 1};
    for (int side = 0; side < 2; side++) {
        const int x = ends[side];
        if (!pass->seams[side] || x < awake.from || x >= awake.to) continue;
        int16_t *left_over = &pass->seams[side][y];
        if (pass->strip.leads || (side == 0 && pass->seams[0] == pass->seams[1])) {
            *left_over = (int16_t)-flow_across_seam(pass, x, x + 2 * side - 1, y);
            add_inflow(pass, x, -*left_over);
        } else {
            add_inflow(pass, x, *left_over);
            *left_over = 0;
        }
    }
}

static void conduct_row(HeatPass *pass, int y) {
    World *world = pass->world;
    Span spans[MAX_SPANS];
    const int count = marks_spans_within(&world->marks, y, WAKE_HEAT, pass->strip.span, spans);
    if (!count) return;
    prefetch_beside(world, pass->strip, y, 1 << PLANE_KIND | HEAT_PLANES);
    prefetch_strip(world, pass->strip, y, 1, 1 << PLANE_KIND | HEAT_PLANES);
    conduct_across_seams(pass, y, (Span){spans[0].from, spans[count - 1].to});
    for (int i = 0; i < count; i++) {
        const int end = round_up(min_int(spans[i].to, world->width), LANES) / LANES;
        spans[i] = (Span){spans[i].from / LANES, end};
        for (int from = spans[i].from, to; from < end; from = to + 1) {
            for (to = from; to < end && !is_idle(pass, to, y);) to++;
            if (to < end) pass->unstable[to] = 0;
            if (from < to) conduct_span(pass, from, to, y);
        }
    }
    for (int i = 0; i < count; i++)
        for (int vector = spans[i].from; vector < spans[i].to; vector++)
            for (uint64_t lanes = pass->unstable[vector]; lanes; lanes &= lanes - 1)
                heat_change_state(world, vector * LANES + __builtin_ctzll(lanes), y);
}

void IN_KERNEL(conduct)(World *world, Strip strip, void *context) {
    (void)context;
    HeatPass pass;
    pass.world = world;
    pass.strip = strip;
    for (int side = 0; side < 2; side++) pass.seams[side] = heat_seam(world, strip.index + side);
    pass.dither = 0;
    for (int bit = 0; bit < 8; bit++)
        pass.dither = (uint16_t)(pass.dither * 2 + (world->tick >> bit & 1));
    memset(pass.inflow, 0, round_up(world->width, LANES) / LANES * sizeof(WideLanes));
    for (int kind = 0; kind < world->materials.count; kind++)
        pass.thermals[kind] = heat_thermal(&world->materials.of[kind]);
    pass.thermals[KIND_BORDER] = heat_thermal(&world->materials.of[KIND_BORDER]);
    for (int y = 0; y < world->height; y++) conduct_row(&pass, y);
}
