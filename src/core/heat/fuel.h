// Lighting what burns, whether by a flame, by heat, by a spark or by a blast.
#pragma once

#include "core/rules/context.h"

static inline bool fuel_is_at(const RuleContext *ctx, Offset at) {
    return ctx_material(ctx, at)->flammability > 0;
}

// Can a fire there get air, or do without?
bool fuel_breathes(const RuleContext *ctx, Offset at);
// Is all the air that reaches this cell out of oxygen?
bool fuel_is_starved(const RuleContext *ctx);
// Takes the oxygen of an amount of air from a sealed space beside a cell, if there is one.
void fuel_use_oxygen(const RuleContext *ctx, Offset at, int amount);
// Sets a cell alight if it can burn, air or no air: it turns into its material's `burns_into`,
// with `fuel` as its aux, and `holds` what it was.
bool fuel_light(const RuleContext *ctx, Offset at);
// Turns a burning cell back into the fuel that it was, too cool to light again.
void fuel_put_out(const RuleContext *ctx, Kind otherwise);
