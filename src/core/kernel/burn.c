// Fuel that burns in place. In each of its turns it loses life, returns to its own heat, and gives
// off a flame if it has air at a side.
#include "core/heat/burn.h"
#include "core/gas/gas.h"
#include "core/kernel/row.h"
#include "core/kernel/rule_row.h"
#include "core/kernel/words.h"

enum { MOST_TICKS = INT16_MAX / 3 };

typedef struct {
    Odds turn, smother;
    Kind kind, flames;
    bool is_liquid;
    int heat;
    Words ticks; // that a turn stands for
} Burning;

// What is left for scalar code.
typedef struct {
    LaneList ended, flaming, smothered;
} BurnLists;

// A thin film on a pool burns out sooner, so the pool burns down at one rate however it is spread.
// Gives 1, 2 or 3.
static inline Bytes film_rate(Vector here, Vector below) {
    const Mask on_pool = in_phase(get(below, PLANE_TRAITS), TRAIT_LIQUID);
    const Speeds high = (Speeds)get(here, PLANE_AMOUNT_HIGH);
    const Speeds eighths = high + high - ((Speeds)get(here, PLANE_AMOUNT_LOW) < 0);
    return (Bytes)(all(1) - (on_pool & (eighths < all(5))) - (on_pool & (eighths < all(3))));
}

static inline Mask is_at_a_side(Row row, int x, Kind kind) {
    const Bytes kinds = all_bytes(kind);
    return (lanes_at(row, PLANE_KIND, x - 1, 0) == kinds) |
           (lanes_at(row, PLANE_KIND, x + 1, 0) == kinds) |
           (lanes_at(row, PLANE_KIND, x, -1) == kinds) | (lanes_at(row, PLANE_KIND, x, 1) == kinds);
}

static inline void burn_vector(Row row, int x, Mask due, const Burning *burning, BurnLists *lists) {
    const Vector here = vector_at(row, x, 0);
    const Bytes rate = burning->is_liquid ? film_rate(here, vector_at(row, x, -1)) : all_bytes(1);
    const WideLanes rates = widen_bytes(rate & (Bytes)due);
    const WideLanes life = widen(get(here, PLANE_AUX_LOW), get(here, PLANE_AUX_HIGH));
    const Words even = excess_over(life.even, rates.even * burning->ticks),
                odd = excess_over(life.odd, rates.odd * burning->ticks);
    const Bytes low = low_bytes(even, odd), high = high_bytes(even, odd);
    const Mask burns = due & ((low | high) != 0);
    put(here, PLANE_AUX_LOW, low);
    put(here, PLANE_AUX_HIGH, high);
    put(here, PLANE_HEAT_LOW,
        (Bytes)choose(burns, all(burning->heat), (Mask)get(here, PLANE_HEAT_LOW)));
    put(here, PLANE_HEAT_HIGH,
        (Bytes)choose(burns, all((uint16_t)burning->heat >> 8), (Mask)get(here, PLANE_HEAT_HIGH)));
    mark_lanes_branchless(row, x, 0, lane_bits(due), MARK_WARMED);

    const Mask has_air = is_at_a_side(row, x, KIND_AIR);
    lane_list_add(&lists->ended, x, due ^ burns);
    lane_list_add(&lists->flaming, x, burns & has_air);
    lane_list_add(&lists->smothered, x,
                  burns & ~(has_air | is_at_a_side(row, x, burning->flames)) &
                      wins(row.world, burning->smother, x));
}

static inline Mask is_due(const RuleRow *row, const Burning *burning, int x) {
    const int at = x - row->span.from;
    const Bytes kind = all_bytes(burning->kind);
    return (load(row->turns + at) == kind) & (load(row->kinds + at) == kind) &
           wins(row->world, burning->turn, x);
}

// A cell that has no oxygen loses the rest of its turn.
static void use_oxygen(RuleRow *row, RuleContext *ctx, const Behaviour *behaviour,
                       const Burning *burning) {
    for (int x = row->span.from; x < row->span.to; x += LANES)
        for (uint64_t lanes = lane_bits(is_due(row, burning, x)); lanes; lanes &= lanes - 1)
            if (!burn_oxygen(ctx_moved(ctx, x + __builtin_ctzll(lanes), ~burning->turn.key),
                             behaviour))
                row->turns[ctx->x - row->span.from] = KIND_AIR;
}

// No cell's turn can change another that burns, so only flames that compete for air need an order.
static inline void call_listed(const RuleRow *row, RuleContext *ctx, const Behaviour *behaviour,
                               LaneList *list, void (*act)(RuleContext *, const Behaviour *)) {
    int16_t places[WIDEST_STRIP];
    const int count = list_places(list, places);
    for (int i = 0; i < count; i++)
        act(ctx_moved(ctx, nth_place(row, places, count, i), row->key), behaviour);
}

void IN_KERNEL(burn)(RuleRow *row, RuleContext *ctx, const Behaviour *behaviour, Odds odds) {
    const Burning burning = {odds,
                             odds_of(scramble(odds.key), SMOTHER_CHANCE),
                             ctx->kind,
                             behaviour_kind(behaviour, 0),
                             ctx->material->phase == PHASE_LIQUID,
                             ctx->material->heat,
                             all_words(min_int(burn_ticks(behaviour), MOST_TICKS))};
    if (ctx->material->breath && gas_is_sealed_near(row->world, row->y))
        use_oxygen(row, ctx, behaviour, &burning);
    const Row cells = row_of(row->world, row->y);
    MaskList due;
    due.list.count = 0;
    for (int x = row->span.from; x < row->span.to; x += LANES)
        mask_list_add(&due, x, is_due(row, &burning, x));
    BurnLists lists;
    lists.ended.count = lists.flaming.count = lists.smothered.count = 0;
    for (int i = 0; i < due.list.count; i++)
        burn_vector(cells, due.list.of[i].x, due.masks[i], &burning, &lists);
    call_listed(row, ctx, behaviour, &lists.flaming, burn_give_flame);
    call_listed(row, ctx, behaviour, &lists.smothered, burn_smother);
    call_listed(row, ctx, behaviour, &lists.ended, burn_out);
}
