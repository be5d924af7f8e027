// The loops that run in vector lanes. Each file in kernel/ is compiled once per instruction set.
#pragma once

#include "core/rules/intake.h"
#include "core/strips.h"

// A bit for each of 64 cells of a row.
typedef struct {
    uint64_t porous; // gas can pass it: gas, powder or falling liquid
    uint64_t gas, solid;
} CellMask;

// A bit for each cell of eight squares side by side, as in air/field.h.
typedef struct {
    uint16_t unwalled[8], gas[8];
    uint16_t listed[8]; // not zero if it has any of some kinds
} SquareMasks;

enum { PORE_TILE_WIDTH = 64 };

// See pores.h. The flags go by a sample of a tile's rows.
typedef struct {
    uint16_t ledges;    // solid cells with no solid on them
    uint16_t specks;    // those of them with none at either side
    bool wet, muddy;    // an eighth is liquid; and an eighth is moving grains, too
    bool empty, walled; // it is nearly all air; it has some solid
} PoreSurvey;

typedef struct Kernel {
    const char *name;
    StripPass *mask_liquid;
    void (*mask_cells)(World *world, int y, Span span, CellMask *masks); // of whole words
    uint64_t (*mask_warm)(World *world, int x, int y); // what is not at the ambient temperature
    uint64_t (*mask_kind)(World *world, int x, int y, Kind kind);
    void (*mask_squares)(const World *world, int x, int y, const Kind *kinds, int count,
                         SquareMasks *masks);
    void (*advance_air)(struct Air *air, World *world, int tile);
    StripPass *move_down, *move_up; // each takes a MotionState
    StripPass *conduct, *react;
    PoreSurvey (*survey_pores)(World *world, Rect tile, bool powder_floats);
    void (*list_fed)(World *world, Span span, Kind kind, Intake intake, FedMachines *fed);
} Kernel;

extern const Kernel kernel_base, kernel_avx2, kernel_avx512;

// The named kernel, or with no name the best; NULL if this processor cannot run it.
const Kernel *kernel_find(const char *name);
