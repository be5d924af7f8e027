// What is shut in a body stays in it, however thin its walls. It is taken out while the body moves,
// and put back in the holds of the new outline.
#pragma once

#include "core/bodies/body.h"

// Finds and seals the holds of the awake bodies, takes out what is in them, and lists those bodies
// in Bodies.vessels in the order that they should move.
void cargo_lift(World *world);
// Seals the holds of a body or, with `sealed` false, frees their cells.
void cargo_seal(World *world, const Body *body, bool sealed);
// Takes out anything that the holds have moved over, and puts their cargo back.
void cargo_stow(World *world);
// Ends the sealing, once all else is down.
void cargo_unseal(World *world);
