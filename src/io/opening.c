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

void opening_place(World *world, int x, int y, int count, Stuff stuff) {
    if (stuff.kind == KIND_AIR) return;
    Cell cell = world_fresh(world, stuff.kind, x, y);
    if (stuff.amount) cell.amount = stuff.amount;
    world_fill_row(world, x, y, count, cell);
}

void opening_place_row(World *world, int y, const Stuff *row) {
    const int width = world_width(world);
    for (int x = 0, end = 0; x < width; x = end) {
        const Stuff stuff = row[x];
        while (end < width && row[end].kind == stuff.kind && row[end].amount == stuff.amount) end++;
        opening_place(world, x, y, end - x, stuff);
    }
}

static int64_t count_matter(const World *world) {
    Census census;
    world_census(world, &census);
    return (int64_t)world_width(world) * world_height(world) - census.cells[KIND_AIR];
}

static bool resize(const Opening *opening, const char *name, World *world, Error *error) {
    const int width = world_width(world), height = world_height(world);
    if (!opening->width || (opening->width == width && opening->height == height)) return true;
    const int64_t matter = count_matter(world);
    if (!world_resize(world, opening->width, opening->height, (opening->width - width) / 2))
        return fail_at(error, name, 0, "out of memory");
    return count_matter(world) == matter ||
           fail_at(error, name, 0, "its world of %dx%d does not fit in %dx%d", width, height,
                   opening->width, opening->height);
}

World *opening_resize(const Opening *opening, const char *name, World *world, Error *error) {
    if (!world || resize(opening, name, world, error)) return world;
    world_free(world);
    return NULL;
}
