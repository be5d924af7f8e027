// The loops that run in vector lanes. Each file in kernel/ is compiled once per instruction set.
#pragma once

#include "core/rules/intake.h"
#include "core/strips.h"

// A bit for each of 64 cells of a row.
typedef struct {
    uint64_t porous; // gas can pass it: gas, powder or falling liquid
    uint64_t gas, solid;
    uint64_t warm; // gas or solid that is not at the ambient temperature
} CellMask;

typedef struct Kernel {
    const char *name;
    StripPass *mask_liquid;
    CellMask (*mask_cells)(World *world, int x, int y);
    StripPass *move_down, *move_up; // each takes a MotionState
    StripPass *conduct, *react;
    void (*list_fed)(World *world, Kind kind, Intake intake, FedMachines *fed);
} Kernel;

extern const Kernel kernel_base, kernel_avx2, kernel_avx512;

// The named kernel, or with no name the best; NULL if this processor cannot run it.
const Kernel *kernel_find(const char *name);
