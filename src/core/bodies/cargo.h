// What is shut in a body stays in it, however thin its walls. It is taken out while the body moves,
// and put back inside the new outline.
#pragma once

#include "core/bodies/body.h"

// Takes out what is in a closed body, and notes it in its BodyCargo.
void cargo_lift(World *world, int index);
// Puts it back, takes out anything that the body has moved over, and seals the inside.
void cargo_stow(World *world, int index);
// Ends the sealing, once all else is down.
void cargo_unseal(World *world);
