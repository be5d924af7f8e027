// The parts of the physics. Each tick runs them in the order that step.c lists.
#pragma once

#include "core/stream.h"
#include "core/world.h"

// Only `step` is required; the rest serve a system that keeps state outside the planes.
typedef struct {
    // Sets world->out_of_memory if it has to skip work.
    void (*step)(World *world);
    // How much is moving that no mark shows. With none of that and no marks, no step is called.
    int (*awake)(const World *world);
    // Equal states write equal bytes, and state that was never made writes as a calm one.
    void (*write)(const World *world, Writer *writer);
    // Replaces the state.
    void (*read)(World *world, Reader *reader);
    // The world has its new size, and its cells have moved `shift` to the right.
    void (*resized)(World *world, int shift);
    void (*release)(World *world);
} System;

extern const System motion_system, levelling_system, body_system, air_system, heat_system,
    reaction_system, deferred_system, circuit_system;

// Ends with NULL.
extern const System *const systems[];
