// Drawings: one character a cell, top row first, below any lines of legend.
#pragma once

#include "io/drawing/legend.h"

#include <stdio.h>

// A world of the drawing's own size, or NULL.
World *drawing_read(const Document *document, const ImportOptions *options, Error *error);
void drawing_write(const World *world, FILE *stream);
