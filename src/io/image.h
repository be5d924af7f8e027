// Any PNG as a world: each cell is the material nearest in colour to the pixel at its centre.
#pragma once

#include "io/opening.h"

enum { IMAGE_MAX_SIDE = 1 << 16, IMAGE_MAX_PIXELS = 1 << 28 };

bool image_recognise(const Document *document);
// Keeps the picture's shape, scaled to fit as the opening asks. NULL on failure.
World *image_read(const Document *document, const Opening *opening, Error *error);
