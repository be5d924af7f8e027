// Runs the behaviours and reactions of cells. A row of a strip is taken a material at a time and a
// rule at a time, as masks, so that a cell costs nothing for a rule that passes it by.
#include "core/kernel/prefetch.h"
#include "core/kernel/row.h"
#include "core/kernel/rule_row.h"

enum { SALT_SWEEP = 0x7e48 };

typedef struct {
    World *world;
    Strip strip;
    RulePlans plans;
    FuelRows fuel;
    // The kinds of the last two rows asked for, as they were before a neighbour changed them.
    Kind before[2][WIDEST_STRIP];
    int copied; // the higher of those rows
} ReactionPass;

// The cells of one kind in a row, as they take their turns.
typedef struct {
    ReactionPass *pass;
    RuleRow *row;
    bool wholly_awake;
    RuleContext ctx;
    CellSet cells;
    uint32_t key; // of the rule in hand
} RuleTurn;

static inline void update_lists(ReactionPass *pass) {
    Bytes changed = {0};
    for (int kind = 0; kind <= MAX_KINDS; kind += LANES)
        changed |= load((const uint8_t *)pass->plans.listed + kind) ^
                   load((const uint8_t *)pass->world->present + kind);
    if (any_set(changed)) plans_list_kinds(&pass->plans, pass->world);
}

// The kinds that a selector names, of those present. `one` is room for a list.
static inline const KindList *selected(ReactionPass *pass, Selector selector, KindList *one) {
    if (selector >= SELECT_TAG)
        return update_lists(pass), &pass->plans.tagged[selector - SELECT_TAG];
    one->count = pass->world->present[selector] || selector == KIND_AIR;
    one->of[0] = (Kind)selector;
    return one;
}

static inline void keep_winners(const RuleRow *row, Odds odds, CellSet *restrict cells) {
    for (int word = 0; odds.in_256 < 256 && word < words_in(row->span); word++) {
        uint64_t won = 0;
        EACH_VECTOR(lane) {
            won |= lane_bits(wins(row->world, odds, row->span.from + word * SET_BITS + lane))
                   << lane;
        }
        cells->words[word] &= won;
    }
}

static inline void keep_awake(RuleRow *restrict row, const CellSet *restrict cells) {
    for (int word = 0; word < SET_WORDS; word++) row->restless.words[word] |= cells->words[word];
}

static bool word_is_awake(const RuleRow *row, int word) {
    const int x = row->span.from + word * SET_BITS;
    Span spans[MAX_SPANS];
    return marks_spans_within(&row->world->marks, row->y, WAKE_REACTION, (Span){x, x + SET_BITS},
                              spans);
}

// A rule, or else a reaction.
typedef struct {
    RuleAct *act;
    const Behaviour *behaviour;
    const Reaction *reaction;
    bool may_sleep; // some of its cells
} RuleCall;

// A rule may wake cells ahead of the sweep. Asking about each word only when the sweep comes to it
// makes the result the same as if the whole row were awake.
static inline void call_each(RuleTurn *turn, const CellSet *cells, RuleCall call) {
    const RuleRow *row = turn->row;
    RuleContext *ctx = &turn->ctx;
    LaneList words;
    words.count = 0;
    for (int word = 0; word < words_in(row->span); word++)
        lane_list_add_bits(&words, word * SET_BITS, cells->words[word]);
    int16_t places[WIDEST_STRIP];
    const int count = list_places(&words, places);
    bool awake = true;
    for (int i = 0, word = -1; i < count; i++) {
        const int at = nth_place(row, places, count, i);
        if (call.may_sleep && at / SET_BITS != word)
            awake = word_is_awake(row, word = at / SET_BITS);
        if (!awake || row->kinds[at] != ctx->kind) continue;
        ctx_moved(ctx, row->span.from + at, turn->key);
        if (!(call.act ? call.act(ctx, call.behaviour) : reaction_try(ctx, call.reaction)))
            continue;
        row->turns[at] = KIND_AIR;
        turn->cells.words[at / SET_BITS] &= ~(1ULL << at % SET_BITS);
    }
}

static void call_near(RuleTurn *turn, Selector selector, RuleCall call) {
    const RuleRow *row = turn->row;
    KindList one;
    const KindList *kinds = selected(turn->pass, selector, &one);
    if (!kinds->count) return;
    CellSet cells = turn->cells;
    if (IN_KERNEL(keep_near)(row->world, row->y, row->span, kinds, &cells))
        call_each(turn, &cells, call);
}

static void run_ageing(RuleTurn *turn, const Rule *rule, const Behaviour *behaviour, Odds odds) {
    CellSet fresh, ended;
    IN_KERNEL(age)(turn->row, turn->ctx.kind, odds, rule->remains(behaviour), &fresh, &ended);
    if (rule->begin) call_each(turn, &fresh, (RuleCall){rule->begin, behaviour, NULL, false});
    call_each(turn, &ended, (RuleCall){rule->act, behaviour, NULL, false});
}

// Has a rule with a chance any cells? Those that it has stay awake.
static inline bool find_candidates(RuleTurn *turn, const Rule *rule, const Behaviour *behaviour,
                                   CellSet *cells) {
    ReactionPass *pass = turn->pass;
    RuleRow *row = turn->row;
    KindList one;
    if (rule->trigger == WITH_MATERIAL) return selected(pass, behaviour->materials[0], &one)->count;
    if (rule->trigger != NEAR_FUEL) return true;
    const bool is_gas = turn->ctx.material->phase == PHASE_GAS;
    if (!IN_KERNEL(keep_near_fuel)(&pass->fuel, row->y, row->span, is_gas, cells)) return false;
    keep_awake(row, cells);
    return true;
}

static void run_by_chance(RuleTurn *turn, const RulePlan *plan, const Behaviour *behaviour) {
    const Rule *rule = plan->rule;
    const Odds odds = odds_of(turn->key, is_passed_over(plan, turn->row->y) ? 0 : plan->chance);
    CellSet cells = turn->cells;
    if (!find_candidates(turn, rule, behaviour, &cells) || !odds.in_256) return;
    if (rule->trigger == BY_BURNING) {
        IN_KERNEL(burn)(turn->row, &turn->ctx, behaviour, odds);
        return;
    }
    if (rule->trigger == BY_AGE) {
        run_ageing(turn, rule, behaviour, odds);
        return;
    }
    keep_winners(turn->row, odds, &cells);
    if (rule->act) call_each(turn, &cells, (RuleCall){rule->act, behaviour, NULL, false});
    for (int word = 0; rule->act_on_word && word < words_in(turn->row->span); word++) {
        turn->ctx.x = turn->row->span.from + word * SET_BITS;
        if (cells.words[word]) rule->act_on_word(&turn->ctx, behaviour, cells.words[word]);
    }
}

static void run_rules(RuleTurn *turn) {
    const Material *material = turn->ctx.material;
    const KindPlan *plan = plan_of(&turn->pass->plans, turn->ctx.world, turn->ctx.kind);
    const uint32_t key = turn->key;
    const bool at_top = turn->row->y == turn->row->world->height - 1;
    if (plan->never_sleeps) keep_awake(turn->row, &turn->cells);
    for (int i = 0; i < material->behaviour_count; i++) {
        if (plan->never_sleeps && is_passed_over(&plan->rules[i], turn->row->y)) continue;
        const Behaviour *behaviour = &material->behaviours[i];
        const Rule *rule = plan->rules[i].rule;
        const RuleCall call = {rule->act, behaviour, NULL, !turn->wholly_awake};
        turn->key = scramble(key + (uint32_t)i);
        if (rule->trigger >= NEAR_FUEL)
            run_by_chance(turn, &plan->rules[i], behaviour);
        else if (rule->trigger == NEAR_MATERIAL || (rule->trigger == NEAR_OR_SKY && !at_top))
            call_near(turn, behaviour->materials[0], call);
        else if (rule->act)
            call_each(turn, &turn->cells, call);
    }
    for (int i = 0; i < material->reaction_count; i++) {
        const Reaction *reaction = &material->reactions[i];
        turn->key = scramble(key + MAX_BEHAVIOURS + (uint32_t)i);
        call_near(turn, reaction->with, (RuleCall){NULL, NULL, reaction, !turn->wholly_awake});
    }
}

static void copy_rows(ReactionPass *pass, int y) {
    const Span strip = pass->strip.span;
    for (int row = max_int(y, pass->copied + 1); row <= y + 1; row++)
        memcpy(pass->before[row % 2], plane_row(pass->world, PLANE_KIND, row) + strip.from,
               strip.to - strip.from);
    pass->copied = y + 1;
}

static inline uint64_t lively_cells(const uint8_t *traits) {
    uint64_t bits = 0;
    EACH_VECTOR(lane) {
        bits |= lane_bits((load(traits + lane) & TRAIT_LIVELY) == TRAIT_LIVELY) << lane;
    }
    return bits;
}

static Span lively_span(const World *world, int y, Span span) {
    const uint8_t *traits = plane_row(world, PLANE_TRAITS, y);
    while (span.from < span.to && !lively_cells(traits + span.from)) span.from += SET_BITS;
    while (span.from < span.to && !lively_cells(traits + span.to - SET_BITS)) span.to -= SET_BITS;
    return span;
}

// Leaves turns only to lively cells that no neighbour has changed. Returns the highest kind of
// those.
static inline Kind find_turns(RuleRow *restrict row) {
    const uint8_t *traits = plane_row(row->world, PLANE_TRAITS, row->y) + row->span.from;
    Kind *turns = row->turns;
    Bytes highest = {0};
    for (int at = 0; at < row->span.to - row->span.from; at += LANES) {
        const Bytes kinds = load(row->kinds + at);
        const Mask has_turn =
            (kinds == load(turns + at)) & ((load(traits + at) & TRAIT_LIVELY) == TRAIT_LIVELY);
        store(turns + at, kinds & (Bytes)has_turn);
        highest = max_lanes(highest, kinds & (Bytes)has_turn);
    }
    return highest_lane(highest);
}

// Finds the cells that have turns as one kind. Returns the next lower kind that has any, or air.
static inline Kind find_cells(const RuleRow *row, Kind kind, CellSet *restrict cells) {
    Bytes next = {0};
    for (int word = 0; word < words_in(row->span); word++) {
        uint64_t bits = 0;
        EACH_VECTOR(lane) {
            const Bytes turns = load(row->turns + word * SET_BITS + lane);
            bits |= lane_bits(turns == kind) << lane;
            next = max_lanes(next, turns - kind); // the lower kinds wrap round to the top
        }
        cells->words[word] = bits;
    }
    const Kind highest = (Kind)(highest_lane(next) + kind);
    return highest < kind ? highest : KIND_AIR;
}

static void mark_row(const RuleRow *row) {
    const Row cells = row_of(row->world, row->y);
    uint8_t *runs = cells.marks + mark_offset(row->span.from), all = 0;
    uint32_t restless[2 * SET_WORDS];
    memcpy(restless, &row->restless, sizeof restless);
    for (int run = 0, end = 2 * words_in(row->span); run < end; run++) {
        const uint8_t wake = restless[run] ? WAKE_REACTION : 0;
        runs[mark_offset(run * RUN)] |= wake;
        all |= wake;
    }
    *cells.row_marks |= all;
}

// The heaviest material goes first.
static void sweep_row(ReactionPass *pass, int y) {
    World *world = pass->world;
    Span awake[MAX_SPANS];
    if (!marks_spans_within(&world->marks, y, WAKE_REACTION, pass->strip.span, awake)) return;
    RuleRow row;
    row.span = lively_span(world, y, pass->strip.span);
    if (row.span.from == row.span.to) return;
    prefetch_beside(world, pass->strip, y, 1 << PLANE_KIND);
    prefetch_strip(world, (Strip){row.span, pass->strip.index, false}, y, 1, ALL_PLANES);
    copy_rows(pass, y);
    update_lists(pass);
    IN_KERNEL(read_fuel)(world, y, &pass->plans, &pass->fuel);
    row.world = world;
    row.y = y;
    row.key = world_random(world, pass->strip.index, y, SALT_SWEEP);
    row.kinds = plane_row(world, PLANE_KIND, y) + row.span.from;
    row.turns = pass->before[y % 2] + row.span.from - pass->strip.span.from;
    row.restless = (CellSet){0};
    RuleTurn turn = {pass, &row, .ctx = {.world = world, .y = y}};
    turn.wholly_awake =
        awake[0].from <= row.span.from && awake[0].to >= min_int(row.span.to, world->width);
    uint32_t key = row.key;
    for (Kind kind = find_turns(&row), next; kind != KIND_AIR; kind = next) {
        next = find_cells(&row, kind, &turn.cells);
        turn.ctx.kind = kind;
        turn.ctx.material = &world->materials.of[kind];
        turn.key = key = scramble(key);
        run_rules(&turn);
    }
    mark_row(&row);
}

void IN_KERNEL(react)(World *world, Strip strip, void *context) {
    (void)context;
    ReactionPass pass;
    pass.strip = strip;
    pass.world = world;
    pass.copied = -1;
    pass.fuel.span = strip.span;
    pass.fuel.read = -HALO_ROWS;
    plans_init(&pass.plans, world);
    for (int y = 0; y < world->height; y++) sweep_row(&pass, y);
}
