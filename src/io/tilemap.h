// Machi's tile maps: JSON with a type and an amount for each tile, from the bottom row up.
#pragma once

#include "io/import.h"

#include <stdio.h>

// Does it begin as a JSON object does, or with tiles?
bool tilemap_recognise(const Document *document);
// A world of the map's own size, or NULL.
World *tilemap_read(const Document *document, const ImportOptions *options, Error *error);
bool tilemap_write(const World *world, FILE *stream, Error *error);
