// What the cells of wires and machines keep in their aux, and how a player works them.
// Part of the public interface: include core/scree.h to get it.
#pragma once

#include "core/material.h"

typedef struct World World;

typedef enum { FACING_RIGHT, FACING_UP, FACING_LEFT, FACING_DOWN, FACINGS } Facing;

enum {
    AUX_FACING = 0x3,  // of a directed machine
    AUX_ON = 0x4,      // a wire is live, a lamp lit, a valve open, a fan running
    AUX_FLIPPED = 0x8, // a player has closed this switch, or opened this valve
    AUX_CHARGE_SHIFT = 4,
};

static inline bool material_is_flippable(const Material *material) {
    return material->machine == MACHINE_SWITCH || material->machine == MACHINE_VALVE;
}

static inline bool material_is_source(const Material *material) {
    return material->machine == MACHINE_BATTERY || material->machine == MACHINE_SENSOR ||
           material->machine == MACHINE_INVERTER;
}

// These act on the whole machine at a cell: all the joined cells of its material.

void world_aim(World *world, int x, int y, Facing facing);
// Flips what is flippable, reverses a motor, and turns what else is directed a quarter to the left.
void world_operate(World *world, int x, int y);
