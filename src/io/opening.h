// What every format needs in order to make a world from a file.
#pragma once

#include "core/scree.h"
#include "io/text.h"

enum { DEFAULT_FIT_SIDE = 1024 };

typedef struct {
    const Materials *materials;
    uint64_t seed;     // for the formats that hold none: all but saves
    int width, height; // the size that the user asked for; 0 for the file's own
    int fit_width,
        fit_height; // with no size asked for, a picture shrinks to this; 0 for the default
} Opening;

// Refuses a size past the limits. Call it before taking any memory for that size.
bool opening_check_size(const char *name, long line, int64_t width, int64_t height, Error *error);
// An empty world of the size that a file claims, or NULL.
World *opening_new_world(const Opening *opening, const char *name, int64_t width, int64_t height,
                         Error *error);
