// What the rules of plants and animals have in common.
#pragma once

#include "core/rules/rule.h"

// In an animal's aux. The bits below these belong to the rule by which it moves.
enum { ANIMAL_FED = 0x4000, ANIMAL_BORN = 0x8000, ANIMAL_MOTION = ANIMAL_FED - 1 };

static inline unsigned animal_motion(const RuleContext *ctx) {
    return ctx_aux(ctx, HERE) & ANIMAL_MOTION;
}

static inline void animal_set_motion(const RuleContext *ctx, unsigned motion) {
    ASSERT(motion <= ANIMAL_MOTION);
    ctx_set_aux(ctx, (ctx_aux(ctx, HERE) & ~(unsigned)ANIMAL_MOTION) | motion);
}

// A powder, or a solid that can bear weight: no animal or stalk.
static inline bool ctx_is_ground(const RuleContext *ctx, Offset at) {
    const Material *material = ctx_material(ctx, at);
    return material->phase >= PHASE_POWDER &&
           !(material_is_foliage(material) && material->collapse == COLLAPSE_NONE);
}

static inline bool material_is_stalk(const Material *material) {
    return material_is_foliage(material) && material_behaviour(material, "stand");
}

// Turns a cell back into what it grew through, or if that was air, into something else.
static inline void ctx_give_back(const RuleContext *ctx, Offset at, Kind otherwise) {
    const Kind held = ctx_holds(ctx, at);
    const Phase phase = ctx->world->materials.of[held].phase;
    const bool displaced =
        ctx_phase(ctx, at) == PHASE_SOLID && (phase == PHASE_LIQUID || phase == PHASE_POWDER);
    ctx_convert(ctx, at, displaced ? held : otherwise);
}
