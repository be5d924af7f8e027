// Drawings: one character a cell, top row first.
#pragma once

#include "io/import.h"

#include <stdio.h>

enum { DRAWING_EIGHTH = AMOUNT_FULL / 8 }; // the water that a digit counts

// A world of the drawing's own size, or NULL.
World *drawing_read(const Document *document, const ImportOptions *options, Error *error);
void drawing_write(const World *world, FILE *stream);
