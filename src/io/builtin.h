// The files of data/, compiled in so that the program runs from anywhere.
#pragma once

#include <stddef.h>
#include <string.h>

typedef struct {
    const char *path; // below data/, such as "scenes/hourglass.txt"
    const char *text; // ends in a NUL, which `size` does not count
    size_t size;
} Builtin;

// In order of path, and ended by a NULL path.
extern const Builtin builtins[];

// NULL if there is none.
static inline const Builtin *builtin_find(const char *path) {
    for (const Builtin *file = builtins; file->path; file++)
        if (strcmp(file->path, path) == 0) return file;
    return NULL;
}
