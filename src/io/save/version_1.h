// Saves of version 1 spell out every key of their materials, changed or not.
#pragma once

#include <stddef.h>

// Rewrites such definitions as today's saves hold them. The caller frees the result, which is NULL
// if memory ran out.
char *version_1_migrate_materials(const char *text, size_t *size);
