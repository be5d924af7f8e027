// The parts of the physics. Each tick runs them in the order that step.c lists.
#pragma once

#include "core/stream.h"
#include "core/world.h"

// Each member may be NULL, but a system with a tag needs `write`, `read` and `release`.
typedef struct {
    // Sets world->out_of_memory if it has to skip work.
    void (*step)(World *world);
    // How much is moving that no mark shows. With none of that and no marks, no step is called.
    int (*awake)(const World *world);
    // Names the section that holds its state outside the cells: four capitals.
    const char *tag;
    // Its state counts ticks, so like the tick it is saved but not hashed.
    bool is_clock;
    // Equal states write equal numbers. A calm one should write none, and then adds nothing to a
    // save or to the hash.
    void (*write)(const World *world, Writer *writer);
    // Starts from a calm state, with the cells already in.
    void (*read)(World *world, Reader *reader);
    // For a save of version 1, if its layout was another.
    void (*read_v1)(World *world, Reader *reader);
    // The world has its new size, and its cells have moved `shift` to the right. A system with none
    // is released instead.
    void (*resized)(World *world, int shift);
    // The two sides of the world have ceased to meet.
    void (*unwrapped)(World *world);
    // Frees its state, which leaves it calm.
    void (*release)(World *world);
} System;

extern const System motion_system, liquid_system, body_system, air_system, heat_system,
    reaction_system, deferred_system, transfer_system, hero_system, circuit_system, collapse_system;

extern const System gas_press_system, gas_system, energy_system, stall_system, pore_system;

// Ends with NULL.
extern const System *const systems[];
