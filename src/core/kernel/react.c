// Runs the behaviours and reactions of cells. A run of cells is taken a material at a time
// and a rule at a time, as masks, so that a cell costs nothing for a rule that passes it by.
#include "core/kernel/prefetch.h"
#include "core/rules/rule.h"

enum {
    SALT_SWEEP = 0x7e48,
    MAX_RULES = 64,
    VECTORS_IN_RUN = (RUN + LANES - 1) / LANES,
    WINDOW = 64, // a run and its surroundings
    MARGIN = (WINDOW - RUN) / 2,
};

typedef uint32_t CellBits; // a bit for each cell of a run

typedef struct {
    int count;
    Kind of[MAX_KINDS];
} KindList;

typedef struct {
    World *world;
    Strip strip;
    Span cells;                 // of the strip, in whole runs
    bool listed[MAX_KINDS + 1]; // what was present when these were listed
    KindList fuels, tagged[MAX_TAGS];
    const Rule *rules[MAX_RULES]; // looked up when first needed
    // The kinds of the last two rows asked for, as they were before a neighbour changed them.
    Kind before[2][WORLD_MAX_SIDE + RUN];
    int copied; // the higher of those rows
} ReactionPass;

typedef struct {
    ReactionPass *pass;
    const Kind *kinds; // of the whole row
    int from, y;
    bool leftward;
    uint32_t random_state;
    Pairs lane_random[VECTORS_IN_RUN][2]; // 16 bits for each even cell, and each odd one
} CellRun;

// Which cells of the run at `bytes` have these bits under the mask.
static inline CellBits cells_with(const uint8_t *bytes, uint8_t mask, uint8_t bits) {
    uint64_t found = 0;
    for (int at = 0; at < RUN; at += LANES)
        found |= lane_bits((load(bytes + at) & mask) == bits) << at;
    return (CellBits)found;
}

// The halo does not show what lies across a wrapped edge.
static CellBits touched_across_seam(const CellRun *run, Kind kind) {
    const World *world = run->pass->world;
    const int last = world->width - 1 - run->from;
    CellBits cells = 0;
    for (int y = run->y - 1; y <= run->y + 1; y++) {
        if (run->from == 0 && kind_at(world, -1, y) == kind) cells |= 1;
        if (last < RUN && kind_at(world, 0, y) == kind) cells |= 1U << last;
    }
    return cells;
}

static inline CellBits touched_by(const CellRun *run, Kind kind) {
    const World *world = run->pass->world;
    const Kind *window = run->kinds + run->from - MARGIN;
    uint64_t columns = 0;
    for (int at = 0; at < WINDOW; at += LANES)
        columns |=
            lane_bits((load(window + at - world->row_stride) == kind) |
                      (load(window + at) == kind) | (load(window + at + world->row_stride) == kind))
            << at;
    const CellBits cells = (CellBits)((columns | columns << 1 | columns >> 1) >> MARGIN);
    return world->edges == EDGES_WRAP ? cells | touched_across_seam(run, kind) : cells;
}

static void list_kinds(ReactionPass *pass) {
    const Materials *materials = &pass->world->materials;
    memcpy(pass->listed, pass->world->present, sizeof pass->listed);
    pass->fuels.count = 0;
    for (int tag = 0; tag < materials->tag_count; tag++) pass->tagged[tag].count = 0;
    for (int kind = 0; kind < materials->count; kind++) {
        if (!pass->listed[kind] && kind != KIND_AIR) continue;
        if (materials->of[kind].flammability) pass->fuels.of[pass->fuels.count++] = (Kind)kind;
        for (uint64_t tags = materials->of[kind].tags; tags; tags &= tags - 1) {
            KindList *tagged = &pass->tagged[__builtin_ctzll(tags)];
            tagged->of[tagged->count++] = (Kind)kind;
        }
    }
}

// The cells that touch fuel, or what the selector names. Few kinds are ever present together.
static inline CellBits triggered_cells(const CellRun *run, Trigger trigger, Selector selector) {
    ReactionPass *pass = run->pass;
    if (trigger == NEAR_OR_SKY && run->y == pass->world->height - 1) return UINT32_MAX;
    const bool *present = pass->world->present;
    if (trigger != NEAR_FUEL && selector < SELECT_TAG)
        return present[selector] || selector == KIND_AIR ? touched_by(run, (Kind)selector) : 0;
    if (memcmp(pass->listed, present, pass->world->materials.count) != 0) list_kinds(pass);
    const KindList *kinds =
        trigger == NEAR_FUEL ? &pass->fuels : &pass->tagged[selector - SELECT_TAG];
    CellBits cells = 0;
    for (int i = 0; i < kinds->count; i++) cells |= touched_by(run, kinds->of[i]);
    return cells;
}

static inline uint32_t next_random(CellRun *run) {
    return scramble(run->random_state += 0x9e3779b9U);
}

static inline void draw_lane_random(CellRun *run) {
    const uint32_t key = next_random(run);
    for (int i = 0; i < VECTORS_IN_RUN; i++)
        for (int odd = 0; odd < 2; odd++)
            run->lane_random[i][odd] = random_pairs(i * LANES + odd, key);
}

// One draw serves all the rules of a run, since each shifts it by a number of its own.
static inline CellBits cells_by_chance(CellRun *run, CellBits cells, int chance) {
    if (!cells) return 0;
    marks_add(&run->pass->world->marks, run->from, run->y, WAKE_REACTION);
    if (chance >= CERTAIN) return cells;
    const uint16_t limit = (uint16_t)(chance * (UINT16_MAX + 1) / CERTAIN);
    const uint16_t shift = (uint16_t)next_random(run);
    uint64_t chosen = 0;
    for (int i = 0; i < VECTORS_IN_RUN; i++) {
        const Pairs won = ((Pairs)(run->lane_random[i][0] + shift < limit) & 0x00ff) |
                          ((Pairs)(run->lane_random[i][1] + shift < limit) & 0xff00);
        chosen |= lane_bits((Mask)won) << i * LANES;
    }
    return cells & (CellBits)chosen;
}

static inline int first_cell(const CellRun *run, CellBits cells) {
    return run->leftward ? RUN - 1 - __builtin_clz(cells) : __builtin_ctz(cells);
}

// Takes the next of some cells, unless it has become something else.
static inline bool take_cell(CellRun *run, CellBits *cells, RuleContext *ctx) {
    const int bit = first_cell(run, *cells);
    *cells &= ~(1U << bit);
    ctx->x = run->from + bit;
    ctx->rng = next_random(run);
    return run->kinds[ctx->x] == ctx->kind;
}

static inline void run_rules(CellRun *run, Kind kind, CellBits cells) {
    World *world = run->pass->world;
    const Material *material = &world->materials.of[kind];
    RuleContext ctx = {.world = world, .y = run->y, .kind = kind, .material = material};
    for (int i = 0; i < material->behaviour_count && cells; i++) {
        const Behaviour *behaviour = &material->behaviours[i];
        const Rule **known = &run->pass->rules[behaviour->rule];
        const Rule *rule = *known ? *known : (*known = rule_get(behaviour->rule));
        if (!rule->act) continue;
        CellBits due = cells;
        if (rule->trigger > BY_CHANCE)
            due &= triggered_cells(run, rule->trigger, behaviour->materials[0]);
        if (rule->trigger == BY_CHANCE || rule->trigger == NEAR_FUEL)
            due = cells_by_chance(run, due, behaviour->chance);
        while (due)
            if (!take_cell(run, &due, &ctx) || rule->act(&ctx, behaviour))
                cells &= ~(1U << (ctx.x - run->from));
    }
    for (int i = 0; i < material->reaction_count && cells; i++) {
        const Reaction *reaction = &material->reactions[i];
        for (CellBits due = cells & triggered_cells(run, NEAR_MATERIAL, reaction->with); due;)
            if (!take_cell(run, &due, &ctx) || reaction_try(&ctx, reaction))
                cells &= ~(1U << (ctx.x - run->from));
    }
}

static void copy_rows(ReactionPass *pass, int y) {
    const Span strip = pass->cells;
    for (int row = max_int(y, pass->copied + 1); row <= y + 1; row++)
        memcpy(pass->before[row % 2] + strip.from,
               plane_row(pass->world, PLANE_KIND, row) + strip.from, strip.to - strip.from + RUN);
    pass->copied = y + 1;
}

// Returns whether any cell ran its rules.
static bool sweep_run(CellRun *run, uint32_t key) {
    const World *world = run->pass->world;
    const uint8_t *traits = plane_row(world, PLANE_TRAITS, run->y) + run->from;
    CellBits lively = cells_with(traits, TRAIT_LIVELY, TRAIT_LIVELY);
    if (!lively) return false;
    if (run->pass->copied <= run->y) {
        copy_rows(run->pass, run->y);
        prefetch_strip(world, run->pass->strip, run->y, 1, ALL_PLANES);
    }
    run->random_state = scramble(key + (uint32_t)run->from);
    draw_lane_random(run);
    const Kind *before = run->pass->before[run->y % 2] + run->from;
    while (lively) {
        const Kind kind = before[first_cell(run, lively)];
        const CellBits same = lively & cells_with(before, UINT8_MAX, kind);
        run_rules(run, kind, same);
        lively &= ~same;
    }
    return true;
}

// The next span of awake cells at or beyond `edge`, in the direction of the sweep.
static bool next_span(const Span *spans, int count, bool leftward, int edge, Span *next) {
    for (int i = 0; i < count; i++) {
        *next = spans[leftward ? count - 1 - i : i];
        if (leftward && next->to > edge) next->to = edge;
        if (!leftward && next->from < edge) next->from = edge;
        if (next->from < next->to) return true;
    }
    return false;
}

// A rule may wake cells ahead of the sweep. Asking for the spans again after any rule makes the
// result the same as if the whole row were awake.
static void sweep_row(ReactionPass *pass, int y) {
    Span spans[MAX_SPANS], span;
    int count = marks_spans_within(&pass->world->marks, y, WAKE_REACTION, pass->cells, spans);
    if (count == 0) return;
    prefetch_beside(pass->world, pass->strip, y, 1 << PLANE_KIND);
    const uint32_t key = world_random(pass->world, 0, y, SALT_SWEEP);
    CellRun run;
    run.pass = pass;
    run.kinds = plane_row(pass->world, PLANE_KIND, y);
    run.y = y;
    run.leftward = key & 1;
    int edge = run.leftward ? pass->cells.to : pass->cells.from;
    while (next_span(spans, count, run.leftward, edge, &span)) {
        bool acted = false;
        for (int done = 0; done < span.to - span.from; done += RUN) {
            run.from = run.leftward ? span.to - RUN - done : span.from + done;
            acted |= sweep_run(&run, key);
        }
        edge = run.leftward ? span.from : span.to;
        if (edge == pass->cells.from || edge >= pass->cells.to) return;
        if (acted)
            count = marks_spans_within(&pass->world->marks, y, WAKE_REACTION, pass->cells, spans);
    }
}

void IN_KERNEL(react)(World *world, Strip strip, void *context) {
    (void)context;
    ReactionPass pass;
    pass.strip = strip;
    pass.cells = (Span){strip.span.from, min_int(strip.span.to, round_up(world->width, RUN))};
    pass.world = world;
    pass.copied = -1;
    list_kinds(&pass);
    memset(pass.rules, 0, sizeof pass.rules);
    for (int y = 0; y < world->height; y++) sweep_row(&pass, y);
}
