// What start.c asks of its parts.
#pragma once

#include "cli/start.h"

bool start_read_materials(Start *start, Error *error);
// Leaves *world NULL for an empty one that follows the screen.
bool start_make_world(Start *start, const ImportOptions *import_options, World **world,
                      Error *error);
