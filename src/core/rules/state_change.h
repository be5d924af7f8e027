// Melting, freezing, boiling and dissolving, in which every amount is kept exactly.
#pragma once

#include "core/rules/context.h"

// Turns a cell into another material, as ctx_convert does, and then keeps the matter whole:
//  - A solution that boils leaves its residue, and the gas goes to the first air above. With no
//  such
//    air it does not change, and this returns false.
//  - A film that sets is drawn together at the end of the pass, so that it fills no more cells than
//    its amount would.
// `keeps_heat` overrides the heat that a fresh cell of the new material would have.
bool state_change(RuleContext *ctx, Offset at, const Change *change, bool keeps_heat);
