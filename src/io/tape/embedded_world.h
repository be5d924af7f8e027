// A world inside a tape: a drawing as it is, or a save in base64.
#pragma once

#include "io/import.h"

#include <stdio.h>

// Takes the text of a block. NULL on failure.
World *embedded_world_read(const char *text, const ImportOptions *options, Error *error);
// These write a block's lines, each with its '|'.
bool embedded_world_write(const World *world, FILE *stream, Error *error);
void embedded_world_write_text(const char *text, FILE *stream);
