// Heat: it flows between each pair of neighbours, from the values that they had before the tick,
// and fades toward ambient. Rows go from the bottom up, each handing its upward flow to the next.
#include "core/heat/heat.h"
#include "core/kernel/prefetch.h"
#include "core/kernel/row.h"
#include "core/kernel/words.h"

enum {
    VECTORS = WORLD_MAX_SIDE / LANES,
    // Less of a difference moves nothing. So no flow is over a quarter of its difference, which
    // keeps four flows together from overshooting.
    DEAD_BAND = 4,
    MIN_COOLING = 8,
    RECENT_KINDS = 8,
    KNOWN = 0x80,
};

typedef struct {
    WideLanes inflow[VECTORS]; // from the row below; zero once it has been taken
    WideLanes heat[VECTORS];   // the row's new values
    LaneList unstable;         // cells outside their material's stable range
    Bytes conduction[VECTORS + 2], conduction_above[VECTORS], cooling[VECTORS];
    Thermal thermals[MAX_KINDS + 1];
    World *world;
    Strip strip;
    int16_t *seams[2]; // the strip's left and right, or NULL at an edge that does not wrap
    // The dithers round the fractions of a degree, evenly over the ticks.
    Words flow_dither, cooling_dither;
    Words dead_band, min_cooling, coldest, hottest;
} HeatPass;

static inline WideLanes get_heat(Vector vector, int dx) {
    return widen(get_beside(vector, PLANE_HEAT_LOW, dx), get_beside(vector, PLANE_HEAT_HIGH, dx));
}

// A 512th of the difference for each percent of conduction. Adds to `busy` where there is a flow,
// even one that rounds to nothing in this tick.
static inline Words flow(const HeatPass *pass, Words from, Words to, Words conduction,
                         Words *busy) {
    const Words gap = from - to;
    const Words fine = product_over_16(excess_over(size_of(gap), pass->dead_band), conduction);
    *busy |= fine;
    return with_sign_of((fine + pass->flow_dither) >> 5, gap);
}

static inline Words cool(const HeatPass *pass, Words heat, Words cooling, Words *busy) {
    // Flow alone stays in range, but vapour may take a cell's place after its inflow is fixed.
    heat = max_words(min_words(heat, pass->hottest), pass->coldest);
    const Words size = size_of(heat);
    const Pairs lost =
        (Pairs)((size >> 4) + pass->min_cooling) * (Pairs)cooling + (Pairs)pass->cooling_dither;
    *busy |= min_words(cooling, size);
    return with_sign_of(excess_over(size, (Words)(lost / (256 / TICKS_AT_ONCE))), heat);
}

// A material's Thermal in every lane.
typedef struct {
    Bytes kind, conduction, cooling;
    Words coldest, hottest;
    bool can_change;
} ThermalLanes;

// What a vector of cells, and the one above it, need of their materials.
typedef struct {
    Bytes kinds, kinds_above;
    WideLanes heat;
    Bytes conduction, conduction_above; // with the bit KNOWN once it is
    Bytes cooling, unstable;
} ThermalLookup;

static inline ThermalLanes thermal_lanes(const HeatPass *pass, Kind kind) {
    const Thermal thermal = pass->thermals[kind];
    return (ThermalLanes){all_bytes(kind),
                          all_bytes(thermal.conduction | KNOWN),
                          all_bytes(thermal.cooling),
                          all_words(thermal.coldest),
                          all_words(thermal.hottest),
                          thermal.coldest != INT16_MIN || thermal.hottest != INT16_MAX};
}

static inline void look_up_kind(ThermalLookup *lookup, const ThermalLanes *thermal) {
    const Bytes here = (Bytes)(lookup->kinds == thermal->kind);
    const WideLanes heat = lookup->heat;
    lookup->conduction |= here & thermal->conduction;
    lookup->conduction_above |= (Bytes)(lookup->kinds_above == thermal->kind) & thermal->conduction;
    lookup->cooling |= here & thermal->cooling;
    if (!thermal->can_change) return;
    lookup->unstable |=
        here & low_bytes((heat.even < thermal->coldest) | (heat.even > thermal->hottest),
                         (heat.odd < thermal->coldest) | (heat.odd > thermal->hottest));
}

// Lanes cannot index a table, but a row holds few kinds. This tries those that it met lately, which
// needs no branch that is hard to predict, and then any others.
static void look_up(HeatPass *restrict pass, Row row, int from, int to) {
    ThermalLanes recent[RECENT_KINDS];
    int met = 0;
    const Bytes value = all_bytes(KNOWN - 1);
    const Bytes value_above = all_bytes(row.y + 1 < pass->world->height ? KNOWN - 1 : 0);
    for (int vector = from; vector < to; vector++) {
        const Vector here = vector_at(row, vector * LANES, 0);
        const uint8_t *kinds = here.cells, *above = kinds + row.up;
        ThermalLookup lookup = {
            .kinds = load(kinds), .kinds_above = load(above), .heat = get_heat(here, 0)};
        for (int i = 0; i < min_int(met, RECENT_KINDS); i++) look_up_kind(&lookup, &recent[i]);
        for (uint64_t left;
             (left = lane_bits((Speeds)(lookup.conduction & lookup.conduction_above) >= 0));) {
            const int lane = __builtin_ctzll(left);
            const bool known = lane_bits((Speeds)lookup.conduction < 0) >> lane & 1;
            ThermalLanes *thermal = &recent[met++ % RECENT_KINDS];
            *thermal = thermal_lanes(pass, known ? above[lane] : kinds[lane]);
            look_up_kind(&lookup, thermal);
        }
        pass->conduction[vector + 1] = lookup.conduction & value;
        pass->conduction_above[vector] = lookup.conduction_above & value_above;
        pass->cooling[vector] = lookup.cooling;
        lane_list_add(&pass->unstable, vector * LANES, (Mask)lookup.unstable);
    }
}

static inline void conduct_vector(HeatPass *restrict pass, Row row, int vector) {
    const int x = vector * LANES;
    const Vector here = vector_at(row, x, 0);
    const uint8_t *conduction = (const uint8_t *)pass->conduction + LANES + x;
    const Bytes own = load(conduction);
    const WideLanes to_left = widen_bytes(min_lanes(own, load(conduction - 1)));
    const WideLanes to_right = widen_bytes(min_lanes(own, load(conduction + 1)));
    const WideLanes upward = widen_bytes(min_lanes(own, pass->conduction_above[vector]));
    const WideLanes cooling = widen_bytes(pass->cooling[vector]);
    const WideLanes heat = get_heat(here, 0), above = get_heat(vector_at(row, x, 1), 0);

    Words busy = {0};
    const Words in = flow(pass, get_heat(here, -1).even, heat.even, to_left.even, &busy);
    const Words across = flow(pass, heat.even, heat.odd, to_right.even, &busy);
    const Words out = flow(pass, heat.odd, get_heat(here, 1).odd, to_right.odd, &busy);
    const WideLanes up = {flow(pass, heat.even, above.even, upward.even, &busy),
                          flow(pass, heat.odd, above.odd, upward.odd, &busy)};
    const WideLanes inflow = pass->inflow[vector];
    pass->inflow[vector] = up;
    pass->heat[vector] = (WideLanes){
        cool(pass, heat.even + inflow.even + in - across - up.even, cooling.even, &busy),
        cool(pass, heat.odd + inflow.odd + across - out - up.odd, cooling.odd, &busy)};
    mark_lanes_branchless(row, x, 0, lane_bits((Mask)(busy != 0)), WAKE_HEAT);
}

static inline void store_heat(Row row, int x, WideLanes heat) {
    const Vector here = vector_at(row, x, 0);
    const Bytes low = low_bytes(heat.even, heat.odd), high = high_bytes(heat.even, heat.odd);
    const Mask same = (get(here, PLANE_HEAT_LOW) == low) & (get(here, PLANE_HEAT_HIGH) == high);
    put(here, PLANE_HEAT_LOW, low);
    put(here, PLANE_HEAT_HIGH, high);
    mark_lanes_branchless(row, x, 0, lane_bits(~same), MARK_WARMED);
}

// Nothing flows across the ends of a span, or beyond the world.
static void conduct_span(HeatPass *restrict pass, int from, int to, int y) {
    const Row row = row_of(pass->world, y);
    look_up(pass, row, from, to);
    pass->conduction[from] = (Bytes){0};
    store((uint8_t *)pass->conduction + LANES + min_int(to * LANES, pass->world->width),
          (Bytes){0});
    pass->conduction[to + 1] = (Bytes){0};
    for (int vector = from; vector < to; vector++) conduct_vector(pass, row, vector);
    for (int vector = from; vector < to; vector++)
        store_heat(row, vector * LANES, pass->heat[vector]);
}

// At ambient, with all its neighbours, and with no cell that could change there.
static inline bool is_idle(const HeatPass *pass, Row row, int vector) {
    const Vector here = vector_at(row, vector * LANES, 0),
                 above = vector_at(row, vector * LANES, 1);
    if (any_set(get(here, PLANE_HEAT_LOW))) return false;
    Bytes signs = (Bytes)(pass->inflow[vector].even | pass->inflow[vector].odd) |
                  (get(here, PLANE_TRAITS) & all_bytes(TRAIT_LIVELY));
    for (Plane plane = PLANE_HEAT_LOW; plane <= PLANE_HEAT_HIGH; plane++)
        signs |= get_beside(here, plane, -1) | get_beside(here, plane, 1) | get(above, plane);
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
    const Row row = row_of(world, y);
    pass->unstable.count = 0;
    for (int i = 0; i < count; i++) {
        const int end = round_up(min_int(spans[i].to, world->width), LANES) / LANES;
        for (int from = spans[i].from / LANES, to; from < end; from = to + 1) {
            for (to = from; to < end && !is_idle(pass, row, to);) to++;
            if (from < to) conduct_span(pass, from, to, y);
        }
    }
    for (int done = 0; done < pass->unstable.count;)
        heat_change_state(world, lane_list_take(&pass->unstable, &done), y);
}

void IN_KERNEL(conduct)(World *world, Strip strip, void *context) {
    (void)context;
    HeatPass pass;
    pass.world = world;
    pass.strip = strip;
    for (int side = 0; side < 2; side++) pass.seams[side] = heat_seam(world, strip.index + side);
    int dither = 0;
    for (int bit = 0; bit < 8; bit++)
        dither = dither * 2 + (int)(world->tick / TICKS_AT_ONCE >> bit & 1);
    pass.flow_dither = all_words(dither >> 3);
    pass.cooling_dither = all_words(dither / TICKS_AT_ONCE);
    pass.dead_band = all_words(DEAD_BAND);
    pass.min_cooling = all_words(MIN_COOLING);
    pass.coldest = all_words(HEAT_MIN);
    pass.hottest = all_words(HEAT_MAX);
    memset(pass.inflow, 0, round_up(world->width, LANES) / LANES * sizeof(WideLanes));
    for (int kind = 0; kind < world->materials.count; kind++)
        pass.thermals[kind] = heat_thermal(world, &world->materials.of[kind]);
    pass.thermals[KIND_BORDER] = heat_thermal(world, &world->materials.of[KIND_BORDER]);
    for (int y = 0; y < world->height; y++) conduct_row(&pass, y);
}
