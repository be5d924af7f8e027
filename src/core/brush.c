// What an edit does to the cells that it covers.
#include "core/bodies/collapse.h"
#include "core/bodies/energy.h"
#include "core/gas/gas.h"
#include "core/heat/fuel.h"
#include "core/hero/edit.h"
#include "core/hero/heroes.h"
#include "core/planes.h"

enum { POUR_ODDS = 4, SPRAY_ODDS = 12, SALT_SCATTER = 0x5b7a };

typedef struct {
    World *world;
    const Edit *edit;
    Cell paint;
    unsigned odds;
    bool had_effect;
} Painter;

// A pour held over a basin must not eat it, so loose matter covers only what is looser.
static bool covers(const World *world, Kind paint, Kind old) {
    const Phase phase = world->materials.of[paint].phase, under = world->materials.of[old].phase;
    if (paint == KIND_AIR || phase == PHASE_SOLID) return true;
    return under < phase || (under == phase && phase != PHASE_POWDER);
}

// A flame put to the middle of a log has no room to burn, but is plainly meant to light it.
static bool lights(const World *world, Kind paint, Kind old) {
    const Material *flame = &world->materials.of[paint], *fuel = &world->materials.of[old];
    return flame->phase == PHASE_GAS && fuel->ignition && flame->heat >= fuel->ignition;
}

static bool may_change(const World *world, const Edit *edit, Kind old) {
    if (edit->effect == EFFECT_REPLACE) return old == edit->target;
    return edit->shape == SHAPE_FLOOD || covers(world, edit->kind, old);
}

// Can a cell of this material be unlike one that has just been painted?
static bool can_differ(const Material *material) {
    return material->structure || material->phase == PHASE_LIQUID || material->directed;
}

// Leaving such a cell alone lets it keep its speed, and lets a full basin rest under the brush.
static bool is_as_painted(const World *world, const Edit *edit, int x, int y) {
    const Material *material = &world->materials.of[edit->kind];
    if (material->structure) return false; // fresh cells wait, so a stroke becomes one body
    if (material->phase == PHASE_LIQUID) return world_get(world, x, y).amount == AMOUNT_FULL;
    return !material->directed || (world_get(world, x, y).aux & AUX_FACING) == edit->facing;
}

// One cell in so many is painted.
static unsigned odds_of(const World *world, const Edit *edit) {
    const bool loose = edit->kind && world->materials.of[edit->kind].phase != PHASE_SOLID;
    if (edit->effect == EFFECT_SPRAY) return SPRAY_ODDS;
    return edit->effect == EFFECT_POUR && loose ? POUR_ODDS : 1;
}

static Cell paint_of(const World *world, const Edit *edit) {
    Cell cell = world_fresh(world, edit->kind, 0, 0);
    if (world->materials.of[cell.kind].directed) cell.aux |= (uint16_t)edit->facing;
    return cell;
}

static bool is_hinge(const World *world, Kind kind) {
    return world->materials.of[kind].structure == STRUCTURE_HINGE;
}

// A hinge lies on top of a shape, whichever was drawn first, and remembers the shape's material.
static bool joins_hinge(const World *world, Kind paint, Kind old) {
    const Structure structure = world->materials.of[paint].structure;
    if (is_hinge(world, paint)) return world->materials.of[old].phase == PHASE_SOLID;
    return is_hinge(world, old) && (structure == STRUCTURE_BLOCK || structure == STRUCTURE_BALL);
}

static void paint_with_hinge(Painter *painter, int x, int y) {
    World *world = painter->world;
    const Cell old = world_get(world, x, y);
    Cell cell = is_hinge(world, painter->paint.kind) ? painter->paint : old;
    if (cell.kind == old.kind && (cell.aux & AUX_FACING) == (old.aux & AUX_FACING)) cell = old;
    if (!is_hinge(world, old.kind))
        cell.holds = old.kind;
    else
        cell.holds = is_hinge(world, painter->paint.kind) ? old.holds : painter->paint.kind;
    if (cell.kind == old.kind && cell.aux == old.aux && cell.holds == old.holds) return;
    world_set(world, x, y, cell);
    painter->had_effect = true;
}

// Paints the cells from `x` to before `end`, which all hold `old`.
static void paint_run(Painter *painter, Kind old, int x, int end, int y) {
    World *world = painter->world;
    const Edit *edit = painter->edit;
    const bool plain = edit->effect == EFFECT_PAINT || edit->effect == EFFECT_POUR;
    const bool lighting = plain && lights(world, edit->kind, old);
    const bool changing = may_change(world, edit, old), same = old == edit->kind;
    if (!lighting && (!changing || (same && !can_differ(&world->materials.of[old])))) return;
    if (edit->effect != EFFECT_REPLACE && edit->shape != SHAPE_FLOOD &&
        joins_hinge(world, edit->kind, old)) {
        for (; x < end; x++) paint_with_hinge(painter, x, y);
        return;
    }
    if (!lighting && !same && painter->odds == 1) {
        world_fill_row(world, x, y, end - x, painter->paint);
        painter->had_effect = true;
        return;
    }
    for (; x < end; x++) {
        if (lighting && fuel_light(&(RuleContext){.world = world, .x = x, .y = y}, HERE)) {
            painter->had_effect = true;
        } else if (changing && !(same && is_as_painted(world, edit, x, y))) {
            painter->had_effect = true;
            if (world_random(world, x, y, SALT_SCATTER) % painter->odds == 0)
                world_fill_row(world, x, y, 1, painter->paint);
        }
    }
}

static void paint_span(void *context, int y, int left, int right) {
    Painter *painter = context;
    const Edit *edit = painter->edit;
    if (edit->kind == KIND_AIR && edit->effect != EFFECT_REPLACE && edit->shape != SHAPE_FLOOD)
        painter->had_effect |= heroes_erase(painter->world, edit, y, left, right);
    const uint8_t *kinds = plane_row(painter->world, PLANE_KIND, y);
    for (int x = left, end = left; x <= right; x = end) {
        end = run_end(kinds, x, right + 1);
        paint_run(painter, kinds[x], x, end, y);
    }
}

static bool apply_edit(World *world, const Edit *edit) {
    if (edit->effect == EFFECT_BLOW) {
        world_blow(world, edit->x1, edit->y1, edit->size, edit->vx, edit->vy);
        return true;
    }
    if (edit->effect == EFFECT_OPERATE) {
        world_operate(world, edit->x1, edit->y1);
        return true;
    }
    if (edit->effect == EFFECT_STEER) return hero_steer(world, edit);
    if (edit->effect == EFFECT_THROW) return hero_throw(world, edit);
    if (world->materials.of[edit->kind].hero) // one for each dab, and none while it is held
        return edit->effect != EFFECT_POUR && heroes_add(world, (Point){edit->x1, edit->y1});
    Painter painter = {world, edit, paint_of(world, edit), odds_of(world, edit), false};
    gas_before_edit(world);
    if (!edit->paused) collapse_watch(world);
    if (!edit_trace(world, edit, WORLD_MAX_SIDE, paint_span, &painter)) world->out_of_memory = true;
    collapse_apply(world, true);
    gas_after_edit(world);
    return painter.had_effect;
}

bool world_edit(World *world, const Edit *edit) {
    const bool had_effect = apply_edit(world, edit);
    if (had_effect) energy_renew(world);
    return had_effect;
}
