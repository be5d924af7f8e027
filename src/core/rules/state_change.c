#include "core/rules/state_change.h"

#include "core/rules/cells.h"
#include "core/rules/deferred.h"

enum { REACH_ALONG_ROW = 63, REACH_UP_AND_DOWN = HALO_ROWS };

static bool is_part_full(const RuleContext *ctx, Offset at, Kind kind) {
    return ctx_kind(ctx, at) == kind && ctx_amount(ctx, at) < AMOUNT_FULL;
}

// Moves as much as fits from one cell to another.
static void pour(const RuleContext *ctx, Offset from, Offset to) {
    Cell source = ctx_get(ctx, from), target = ctx_get(ctx, to);
    const uint16_t moved = (uint16_t)min_int(source.amount, AMOUNT_FULL - target.amount);
    if (!moved) return;
    source.amount -= moved;
    target.amount += moved;
    ctx_set(ctx, to, target);
    ctx_set(ctx, from, source.amount ? source : (Cell){.heat = source.heat});
}

// No cell of a narrow wrapped world is met twice.
static int reach_along_row(const World *world) {
    return world->edges == EDGES_WRAP ? min_int(REACH_ALONG_ROW, (world->width - 1) / 2)
                                      : REACH_ALONG_ROW;
}

// Some of a film may have set in the same tick.
static bool is_film(const RuleContext *ctx, Offset at, Kind liquid) {
    return is_part_full(ctx, at, liquid) ||
           (is_part_full(ctx, at, ctx->kind) && ctx_holds(ctx, at) == ctx_holds(ctx, HERE));
}

// How far a film runs along the row, to one side.
static int film_extent(const RuleContext *ctx, int side, Kind liquid) {
    const int most = reach_along_row(ctx->world);
    int count = 0;
    while (count < most && is_film(ctx, (Offset){side * (count + 1), 0}, liquid)) count++;
    return side * count;
}

// On a floor, a film sets against what has set already, or else from its middle.
static int setting_place(const RuleContext *ctx, int left, int right) {
    const Offset ends[] = {{left - 1, 0}, {right + 1, 0}};
    const bool on_left = ctx_kind(ctx, ends[0]) == ctx->kind;
    const bool on_right = ctx_kind(ctx, ends[1]) == ctx->kind;
    int x = 0;
    if (on_left || on_right)
        x = on_left && (!on_right || -left < right + (int)(ctx->rng >> 31)) ? left : right;
    else if (ctx_phase(ctx, ends[0]) != PHASE_LIQUID && ctx_phase(ctx, ends[1]) != PHASE_LIQUID)
        x = (left + right) / 2;
    const bool on_floor =
        ctx_phase(ctx, BELOW) >= PHASE_POWDER && ctx_phase(ctx, (Offset){x, -1}) >= PHASE_POWDER;
    return on_floor ? x : 0;
}

// Fills a cell that has just set from the far ends of its film. Returns where it now is.
static Offset draw_in_film(const RuleContext *ctx, Kind liquid) {
    int left = film_extent(ctx, -1, liquid), right = film_extent(ctx, 1, liquid);
    const Offset solid = {setting_place(ctx, left, right), 0};
    ctx_swap(ctx, HERE, solid);
    while (left < right && ctx_amount(ctx, solid) < AMOUNT_FULL) {
        const bool from_left = solid.x - left + (int)(ctx->rng >> 31) > right - solid.x;
        pour(ctx, (Offset){from_left ? left++ : right--, 0}, solid);
    }
    return solid;
}

static void top_up(const RuleContext *ctx, Offset at) {
    if (is_part_full(ctx, at, ctx->kind) && ctx_holds(ctx, at) == ctx_holds(ctx, HERE) &&
        ctx_kind(ctx, HERE) == ctx->kind)
        pour(ctx, HERE, at);
}

static bool is_open_to(const RuleContext *ctx, Offset at) {
    return ctx_in_world(ctx, at) &&
           (ctx_phase(ctx, at) != PHASE_SOLID || ctx_kind(ctx, at) == ctx->kind);
}

static void top_up_column(const RuleContext *ctx, int x) {
    if (x) top_up(ctx, (Offset){x, 0});
    const World *world = ctx->world;
    for (int way = -1; way <= 1; way += 2) {
        const uint8_t *cell = ctx_cell(ctx, (Offset){x, 0});
        for (int far = 1; far <= REACH_UP_AND_DOWN; far++) {
            cell += way * world->row_stride;
            if (*cell == ctx->kind)
                top_up(ctx, (Offset){x, way * far});
            else if (cell_phase(world, cell) == TRAIT_SOLID)
                break;
        }
    }
}

// Empties a part-full cell into others of its kind, in and near its row, up to any other solid.
static void top_up_others(const RuleContext *ctx) {
    const int most = reach_along_row(ctx->world);
    const int first = ctx->rng >> 31 ? 1 : -1;
    bool open[2] = {true, true};
    for (int distance = 0; distance <= most && is_part_full(ctx, HERE, ctx->kind); distance++)
        for (int i = 0; i < 2; i++) {
            const int x = distance * (i ? -first : first);
            const Offset at = {x, 0};
            open[i] = open[i] && is_open_to(ctx, at);
            if (open[i]) top_up_column(ctx, x);
        }
}

// A solid or a grain fills its cell however little of it there is, so a spill would otherwise set
// as many times its own bulk. The value is the material that it was.
static void consolidate(DeferredChange *change) {
    const RuleContext *ctx = &change->ctx;
    if (ctx_amount(ctx, HERE) == AMOUNT_FULL) return;
    const Kind was = (Kind)change->value;
    const bool flowed = ctx->world->materials.of[was].phase == PHASE_LIQUID;
    RuleContext set = ctx_neighbour(ctx, flowed ? draw_in_film(ctx, was) : HERE);
    set.rng = ctx->rng;
    top_up_others(&set);
}

__attribute__((flatten)) bool state_change(RuleContext *ctx, Offset at, const Change *change,
                                           bool keeps_heat) {
    const RuleContext old = ctx_neighbour(ctx, at);
    const bool has_residue = change->residue != KIND_AIR;
    Offset outlet = HERE;
    if (has_residue && !ctx_find_outlet(&old, &outlet)) return false;
    Cell cell = ctx_converted(&old, HERE, change->into);
    if (keeps_heat) cell.heat = ctx_get(&old, HERE).heat;
    // Condensing gives off heat. Without it, steam that met a cooler would fall as ice.
    if (keeps_heat && old.material->phase == PHASE_GAS && change == &old.material->below)
        cell.heat = change->heat;
    if (has_residue) {
        Cell residue = ctx_fresh(&old, HERE, change->residue);
        residue.amount = cell.amount;
        ctx_set(&old, HERE, residue);
    }
    ctx_set(&old, outlet, cell);

    RuleContext left = ctx_neighbour(ctx, at);
    left.rng = ctx->rng;
    if (old.material->phase < PHASE_POWDER && left.material->phase >= PHASE_POWDER &&
        cell.amount < AMOUNT_FULL)
        deferred_add(&left, consolidate, NULL, has_residue ? KIND_AIR : old.kind);
    return true;
}
