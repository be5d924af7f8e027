// Environment variables, where an empty one counts as unset.
#pragma once

#include <stdbool.h>
#include <stdlib.h>

static inline const char *environment_get(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static inline bool environment_has(const char *name) {
    return *environment_get(name);
}
