// Samples a picture along the rows and columns of pixels that run through the centres of cells.
// No other pixel is needed: a wall between two cells, however thin, crosses the line between them.
#pragma once

#include "io/image/color_match.h"

typedef struct {
    int pixels, cells;
} SampleAxis;

typedef struct {
    SampleAxis across, down;
    Pixel *rows;    // one for each row of cells, from the top
    Pixel *columns; // one for each column of cells, or NULL if the rows leave no pixel out
} Sampler;

// False if memory ran out. Free it even then.
bool sampler_init(Sampler *sampler, Point pixels, Point cells);
void sampler_free(Sampler *sampler);
// Takes every `step`th pixel of a row from `first` on, as a pass of an interlaced picture gives.
void sampler_add_row(Sampler *sampler, int row, const Pixel *pixels, int first, int step);
// The pixel at the centre of a cell, whose y counts from the floor.
Pixel sampler_centre(const Sampler *sampler, int x, int y);
// Fills the empty world.
void sampler_fill_world(const Sampler *sampler, ColorMatcher *matcher, World *world);
