#include "core/heat/burn.h"

#include "core/heat/fuel.h"
#include "core/rules/rule.h"

enum { FLAMES, REMAINS };

bool burn_oxygen(RuleContext *ctx, const Behaviour *behaviour) {
    const Material *material = ctx->material;
    const int64_t ticks = burn_ticks(behaviour);
    if (fuel_is_starved(ctx)) {
        if (ctx_random(ctx, max_int(material->smoulders, 1)) < ticks)
            fuel_put_out(ctx, behaviour_kind(behaviour, REMAINS));
        return false;
    }
    fuel_use_oxygen(ctx, HERE,
                    (int)(ticks * material->breath * AMOUNT_FULL / max_int(material->life, 1)));
    return true;
}

void burn_give_flame(RuleContext *ctx, const Behaviour *behaviour) {
    Offset side;
    if (ctx_pick(ctx, ctx_where(ctx, SIDES, ctx_is_free), &side))
        ctx_emit(ctx, side, behaviour_kind(behaviour, FLAMES), ctx_holds(ctx, HERE));
    else if (ctx_roll(ctx, SMOTHER_CHANCE))
        burn_smother(ctx, behaviour);
}

void burn_smother(RuleContext *ctx, const Behaviour *behaviour) {
    if (!fuel_breathes(ctx, HERE) && !ctx_touching(ctx, behaviour_kind(behaviour, FLAMES)))
        fuel_put_out(ctx, behaviour_kind(behaviour, REMAINS));
}

void burn_out(RuleContext *ctx, const Behaviour *behaviour) {
    const bool leaves = ctx_percent(ctx, behaviour->numbers[0]);
    ctx_convert(ctx, HERE, behaviour_kind(behaviour, leaves ? REMAINS : FLAMES));
}
