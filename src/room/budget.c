#include "room/budget.h"

#include "room/geometry.h"

typedef struct {
    Budget *budget;
    const Puzzle *puzzle;
    World *world;
    const Edit *edit;
    bool changed;
    Refusal refusal;
} Builder;

int budget_find(const Puzzle *puzzle, Kind kind) {
    for (int i = 0; i < puzzle->allowance_count; i++)
        if (puzzle->allowances[i].kind == kind) return i;
    return -1;
}

void budget_note_peak(Budget *budget) {
    int total = 0;
    for (int i = 0; i < PUZZLE_MAX_ITEMS; i++) total += budget->spent[i];
    budget->peak = max_int(budget->peak, total);
}

static bool is_in_zone(const Puzzle *puzzle, Point at) {
    for (int i = 0; i < puzzle->zone_count; i++)
        if (rect_contains(puzzle->zones[i], at)) return true;
    return false;
}

// Would putting `paint` in place of `old` do a goal's work by hand?
static bool is_in_goal(const Puzzle *puzzle, Point at, Kind old, Kind paint) {
    for (const Goal *goal = puzzle->goals; goal < puzzle->goals + puzzle->goal_count; goal++) {
        if (goal->type == GOAL_REACH || !rect_contains(goal->area, at)) continue;
        const bool everywhere = goal->area.width == world_width(puzzle->world) &&
                                goal->area.height == world_height(puzzle->world);
        if (goal->type == GOAL_LIGHT || (goal->type == GOAL_FILL && !everywhere) ||
            goal->kind == (goal->type == GOAL_CLEAR ? old : paint))
            return true;
    }
    return false;
}

// The allowance that paid for a cell, or -1. Only a fixed solid stays where it can be recognised.
static int paid_by(const Builder *builder, Point at, Kind kind) {
    const Material *material = &world_materials(builder->world)->of[kind];
    const int allowance = budget_find(builder->puzzle, kind);
    const bool built = material->phase == PHASE_SOLID && !material->structure &&
                       world_get(builder->puzzle->world, at.x, at.y).kind != kind;
    return built && allowance >= 0 && builder->budget->spent[allowance] ? allowance : -1;
}

// Unlike in free play, a solid does not cover solids or powders, nor a liquid another liquid.
static bool may_cover(const Materials *materials, Kind paint, Kind old) {
    const Material *under = &materials->of[old];
    const Phase phase = materials->of[paint].phase;
    if (paint == KIND_AIR) return under->strength < UNBREAKABLE;
    return under->phase == PHASE_GAS || phase == PHASE_GAS ||
           (under->phase == PHASE_LIQUID && phase > PHASE_LIQUID);
}

static void paint_cell(Builder *builder, Point at) {
    Edit cell = *builder->edit;
    cell.x0 = cell.x1 = at.x;
    cell.y0 = cell.y1 = at.y;
    cell.shape = SHAPE_BLOCK;
    cell.tall = false;
    cell.spared_heroes = UINT64_MAX;
    builder->changed |= world_edit(builder->world, &cell);
}

static Refusal build_cell(Builder *builder, Point at) {
    const Puzzle *puzzle = builder->puzzle;
    const Kind old = world_get(builder->world, at.x, at.y).kind, paint = builder->edit->kind;
    // Fresh cells under the brush keep a body from forming until its stroke ends.
    if (old == paint && world_materials(builder->world)->of[old].structure &&
        is_in_zone(puzzle, at))
        paint_cell(builder, at);
    if (old == paint || (builder->edit->effect == EFFECT_REPLACE && old != builder->edit->target))
        return REFUSAL_NONE;
    const int allowance = budget_find(puzzle, paint);
    const int refund = paint == KIND_AIR ? paid_by(builder, at, old) : -1;
    if (is_in_goal(puzzle, at, old, paint)) return REFUSAL_GOAL;
    if (!is_in_zone(puzzle, at)) return REFUSAL_OUTSIDE;
    if (refund < 0) {
        if (allowance < 0 || !may_cover(world_materials(builder->world), paint, old))
            return REFUSAL_OCCUPIED;
        if (builder->budget->spent[allowance] == puzzle->allowances[allowance].cells)
            return REFUSAL_USED_UP;
    }
    paint_cell(builder, at);
    if (world_get(builder->world, at.x, at.y).kind == old) return REFUSAL_NONE;
    if (refund >= 0)
        builder->budget->spent[refund]--;
    else
        builder->budget->spent[allowance]++;
    return REFUSAL_NONE;
}

static void build_span(void *context, int y, int left, int right) {
    Builder *builder = context;
    for (int x = left; x <= right; x++) {
        const Refusal refusal = build_cell(builder, (Point){x, y});
        if (refusal > builder->refusal) builder->refusal = refusal;
    }
}

// Switches are there to be flipped. Any other machine must be the player's own.
static void operate(Builder *builder) {
    const Point at = {builder->edit->x1, builder->edit->y1};
    const Kind kind = world_get(builder->world, at.x, at.y).kind;
    if (world_materials(builder->world)->of[kind].machine == MACHINE_SWITCH ||
        paid_by(builder, at, kind) >= 0)
        builder->changed = world_edit(builder->world, builder->edit);
    else
        builder->refusal = REFUSAL_OCCUPIED;
}

static int count_cells(const World *world, Kind kind) {
    Census census;
    world_census(world, &census);
    return (int)census.cells[kind];
}

// A hero may spray from any place to build. What it throws lands where it will.
static void spray(Builder *builder) {
    const int allowance = budget_find(builder->puzzle, builder->edit->kind);
    const Hero *hero = world_hero(builder->world, builder->edit->hero);
    int *spent = &builder->budget->spent[allowance];
    Edit edit = *builder->edit;
    edit.size = min_int(edit.size, builder->puzzle->allowances[allowance].cells - *spent);
    if (!hero || !is_in_zone(builder->puzzle, (Point){hero->x, hero->y + HERO_HEIGHT / 2})) {
        builder->refusal = REFUSAL_OUTSIDE;
    } else if (!edit.size) {
        builder->refusal = REFUSAL_USED_UP;
    } else {
        const int before = count_cells(builder->world, edit.kind);
        builder->changed = world_edit(builder->world, &edit);
        *spent += clamp_int(count_cells(builder->world, edit.kind) - before, 0, edit.size);
    }
}

bool budget_edit(Budget *budget, const Puzzle *puzzle, World *world, const Edit *edit,
                 Refusal *refusal) {
    Builder builder = {budget, puzzle, world, edit, false, REFUSAL_NONE};
    if (edit->effect == EFFECT_BLOW || (edit->effect == EFFECT_THROW && edit->kind == KIND_AIR))
        builder.refusal = REFUSAL_TOOL;
    else if (edit->effect == EFFECT_OPERATE)
        operate(&builder);
    else if (edit->kind != KIND_AIR && budget_find(puzzle, edit->kind) < 0)
        builder.refusal = REFUSAL_MATERIAL;
    else if (edit->effect == EFFECT_THROW)
        spray(&builder);
    else
        edit_trace(world, edit, WORLD_MAX_SIDE, build_span, &builder);
    *refusal = builder.refusal;
    return builder.changed;
}

const char *refusal_text(Refusal refusal) {
    static const char *const texts[] = {
        [REFUSAL_NONE] = "",
        [REFUSAL_OCCUPIED] = "that is part of the puzzle: you can change only what you built",
        [REFUSAL_OUTSIDE] = "you can build only inside the dashed lines",
        [REFUSAL_GOAL] = "you cannot build in the goal",
        [REFUSAL_USED_UP] = "none of that is left: u undoes, and r starts again",
        [REFUSAL_MATERIAL] = "this puzzle does not allow that material",
        [REFUSAL_TOOL] = "a puzzle does not allow that",
    };
    return texts[refusal];
}
