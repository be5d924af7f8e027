// Trapped gas, as the other systems use it. A pocket is a connected space under a solid roof, with
// one pressure and one supply of oxygen. These all see the pockets as the last tick left them.
#pragma once

#include "core/world.h"

// The weight on a liquid's surface, in the units of ATMOSPHERE. In the open air there is none.
typedef struct {
    int pressure;  // above that of the open air
    int stiffness; // what it gains if all the liquid in the pocket rises by a cell
    int y;         // of a cell of that pocket
} GasLoad;

// That of the first pocket in a column of cells, from `bottom` up to `top`. A bubble has the load
// of the pocket over it, or liquid under pressure would rush into it.
GasLoad gas_load(const World *world, int x, int bottom, int top);
// Liquid has been pushed `amount` further into the gas at a cell, or has drawn back from it.
void gas_displace(World *world, int x, int y, int amount);

// Gas is made at a cell, or under liquid below a pocket. A cell of it is AMOUNT_FULL.
void gas_release(World *world, int x, int y, int amount);
// The same for vapour, which condenses again when the amount is negative.
void gas_evaporate(World *world, int x, int y, int amount);

// Moves a little gas between the spaces at two cells, if one of them is sealed and the
// second then has at most `limit` more pressure than the first. Returns whether it could,
// and does so only if `acts`.
bool gas_transfer(World *world, Point from, Point to, int limit, bool acts);

// Is any cell of row y, or of those next to it, in a sealed space?
bool gas_is_sealed_near(const World *world, int y);
// Has fire used up the oxygen of any space? Of that at a cell?
bool gas_has_spent(const World *world);
bool gas_is_spent(const World *world, int x, int y);
// Has it used that of so much air, or all there was?
bool gas_lacks_oxygen(const World *world, int x, int y, int amount);
// Uses the oxygen of so much air in the space at a cell, or with a negative amount restores it.
// False if that space is not sealed.
bool gas_breathe(World *world, int x, int y, int amount);

// How many cells the gas has looked at in this tick, to press on things or to leave by its vents.
int gas_cells_pressed(const World *world);

// How many spaces are sealed.
int gas_count_sealed(const World *world);

// Called on each side of a player's edit, which then changes no pressure.
void gas_before_edit(World *world);
void gas_after_edit(World *world);
