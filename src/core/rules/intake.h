// The pumps and valves that have something at an inlet, and so are worth a turn.
#pragma once

#include "core/world.h"

typedef struct {
    bool gas;    // it takes air and gas; otherwise, anything loose but air
    bool behind; // only from behind; otherwise, from any side
} Intake;

typedef struct {
    int16_t x, y;
    bool flooded; // its way out may lead through liquid
    bool done;    // it has had its turn
} FedMachine;

// In order of rows, and then from left to right.
typedef LIST(FedMachine) FedMachines;
