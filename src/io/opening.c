#include "io/opening.h"

#include <inttypes.h>

bool opening_check_size(const char *name, long line, int64_t width, int64_t height, Error *error) {
    if (world_size_is_valid(width, height)) return true;
    return fail_at(error, name, line,
                   "a size of %" PRId64 "x%" PRId64
                   " is outside the limit: 1 to %d cells a side, %d in all",
                   width, height, WORLD_MAX_SIDE, WORLD_MAX_CELLS);
}

World *opening_new_world(const Opening *opening, const char *name, int64_t width, int64_t height,
                         Error *error) {
    if (!opening_check_size(name, 0, width, height, error)) return NULL;
    World *world = world_new(opening->materials, (int)width, (int)height, opening->seed);
    if (!world) fail_at(error, name, 0, "out of memory");
    return world;
}
