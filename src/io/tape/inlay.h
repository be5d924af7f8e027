// A world inside a tape: a drawing as it is, or a save in base64.
#pragma once

#include "io/opening.h"

#include <stdio.h>

// Takes the text of a block. NULL on failure.
World *inlay_read(const char *text, const Opening *opening, Error *error);
// These write a block's lines, each with its '|'.
bool inlay_write(const World *world, FILE *stream, Error *error);
void inlay_write_text(const char *text, FILE *stream);
