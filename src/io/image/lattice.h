// The rows and columns of pixels that run through the centres of a world's cells. That is all of a
// picture that matters: a wall that parts two cells, however thin, crosses the line between them.
#pragma once

#include "io/image/palette.h"

typedef struct {
    int pixels, cells;
} Axis;

typedef struct {
    Axis across, down;
    Pixel *rows;    // one for each row of cells, from the top
    Pixel *columns; // one for each column of cells, or NULL if the rows leave no pixel out
} Lattice;

// False if memory ran out. Free it even then.
bool lattice_init(Lattice *lattice, int width, int height, const World *world);
void lattice_free(Lattice *lattice);
// Takes every `step`th pixel of a row from `first` on, as a pass of an interlaced picture gives.
void lattice_take(Lattice *lattice, int row, const Pixel *pixels, int first, int step);
// Fills the empty world.
void lattice_cast(const Lattice *lattice, Palette *palette, World *world);
