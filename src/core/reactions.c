// Gives each lively cell that is awake its turn: its behaviours, then its reactions.
#include "core/behaviour.h"
#include "core/system.h"

#include <string.h>

enum { SALT_TURN = 0x7e47, SALT_SWEEP = 0x7e48, MAX_RULES = 64 };

typedef struct {
    World *world;
    const Rule *rules[MAX_RULES]; // looked up when first needed
    // The kinds of the last two rows asked for, as they were before a neighbour changed them.
    Kind before[2][WORLD_MAX_SIDE];
    int remembered; // the higher of those rows
} Pass;

static void react(Site *site, const Reaction *reaction, Offset with) {
    // What dissolves in a film is used up only now and then, so that on average none is lost.
    const Cell other = site_get(site, with);
    const bool spared = reaction->into == KIND_AIR && !reaction->keeps_other &&
                        other.kind != KIND_AIR && site_random(site, AMOUNT_FULL) >= other.amount;
    if (!reaction->keeps_other) site_turn(site, with, reaction->other_into);
    if (reaction->into != site->kind && !spared) site_turn(site, HERE, reaction->into);
}

static void take_turn(Pass *pass, int x, int y) {
    Site site = site_at(pass->world, x, y, SALT_TURN);
    const Material *material = site.material;
    for (int i = 0; i < material->behaviour_count; i++) {
        const Behaviour *behaviour = &material->behaviours[i];
        const Rule **rule = &pass->rules[behaviour->rule];
        if (!*rule) *rule = rule_get(behaviour->rule);
        if ((*rule)->act(&site, behaviour)) return;
    }
    for (int i = 0; i < material->reaction_count; i++) {
        const Reaction *reaction = &material->reactions[i];
        Offset with;
        if (!site_find(&site, reaction->with, &with) || !site_chance(&site, reaction->chance))
            continue;
        react(&site, reaction, with);
        return;
    }
}

static void remember_rows(Pass *pass, int y) {
    for (int row = pass->remembered < y ? y : pass->remembered + 1; row <= y + 1; row++)
        memcpy(pass->before[row % 2], plane_row(pass->world, PLANE_KIND, row),
               (size_t)pass->world->width);
    pass->remembered = y + 1;
}

// A bit for each lively cell of the run that starts at `traits`.
static uint32_t lively_cells(const uint8_t *traits) {
    uint32_t cells = 0;
    for (int at = 0; at < RUN; at += 8) {
        uint64_t word;
        memcpy(&word, traits + at, sizeof word);
        const uint64_t flags = word / TRAIT_LIVELY & 0x0101010101010101U;
        cells |= (uint32_t)(flags * 0x0102040810204080U >> 56) << at;
    }
    return cells;
}

// Returns whether any cell had a turn.
static bool sweep_run(Pass *pass, int from, int y, bool leftward) {
    const World *world = pass->world;
    uint32_t cells = lively_cells(plane_row(world, PLANE_TRAITS, y) + from);
    if (world->width - from < RUN) cells &= (1U << (world->width - from)) - 1;
    if (!cells) return false;
    remember_rows(pass, y);
    const Kind *kinds = plane_row(world, PLANE_KIND, y), *before = pass->before[y % 2];
    while (cells) {
        const int bit = leftward ? RUN - 1 - __builtin_clz(cells) : __builtin_ctz(cells);
        cells &= ~(1U << bit);
        if (kinds[from + bit] == before[from + bit]) take_turn(pass, from + bit, y);
    }
    return true;
}

// The next stretch of awake cells at or beyond `edge`, in the direction of the sweep.
static bool next_span(const Span *spans, int count, bool leftward, int edge, Span *next) {
    for (int i = 0; i < count; i++) {
        *next = spans[leftward ? count - 1 - i : i];
        if (leftward && next->to > edge) next->to = edge;
        if (!leftward && next->from < edge) next->from = edge;
        if (next->from < next->to) return true;
    }
    return false;
}

// A turn may wake cells ahead of the sweep. Asking for the spans again after any turn makes the
// result the same as if the whole row were awake.
static void sweep_row(Pass *pass, int y) {
    Span spans[MAX_SPANS], span;
    int count = marks_spans(pass->world, y, WAKE_REACTION, spans);
    if (count == 0) return;
    const bool leftward = world_random(pass->world, 0, y, SALT_SWEEP) & 1;
    for (int edge = leftward ? WORLD_MAX_SIDE : 0; next_span(spans, count, leftward, edge, &span);
         edge = leftward ? span.from : span.to) {
        bool acted = false;
        for (int done = 0; done < span.to - span.from; done += RUN)
            acted |=
                sweep_run(pass, leftward ? span.to - RUN - done : span.from + done, y, leftward);
        if (acted) count = marks_spans(pass->world, y, WAKE_REACTION, spans);
    }
}

static void reactions_step(World *world) {
    if (world->planes_in_use == PLAIN_PLANES) return;
    Pass pass;
    pass.world = world;
    pass.remembered = -1;
    memset(pass.rules, 0, sizeof pass.rules);
    for (int y = 0; y < world->height; y++) sweep_row(&pass, y);
}

const System reaction_system = {.step = reactions_step};
