// Drawings: one character a cell, top row first.
#pragma once

#include "io/opening.h"

#include <stdio.h>

enum { DRAWING_EIGHTH = AMOUNT_FULL / 8 }; // the water that a digit counts

// A world of the drawing's own size, or NULL.
World *drawing_read(const Document *document, const Opening *opening, Error *error);
void drawing_write(const World *world, FILE *stream);
