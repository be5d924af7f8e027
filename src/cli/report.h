// The one line on standard error that tells of a failure or a loss.
#pragma once

#include "io/error.h"

#include <stdio.h>

// False, as `fail` is.
static inline bool report(const Error *error) {
    fprintf(stderr, "scree: %s\n", error->text);
    return false;
}
