#include "io/import.h"

#include <inttypes.h>

bool import_check_size(const char *name, long line, int64_t width, int64_t height, Error *error) {
    if (world_size_is_valid(width, height)) return true;
    return fail_at(error, name, line,
                   "a size of %" PRId64 "x%" PRId64
                   " is outside the limit: 1 to %d cells a side, %d in all",
                   width, height, WORLD_MAX_SIDE, WORLD_MAX_CELLS);
}

World *import_new_world(const ImportOptions *options, const char *name, int64_t width,
                        int64_t height, Error *error) {
    if (!import_check_size(name, 0, width, height, error)) return NULL;
    World *world = world_new(options->materials, (int)width, (int)height, options->seed);
    if (!world) fail_at(error, name, 0, "out of memory");
    return world;
}

void import_place(World *world, int x, int y, int count, CellSpec spec) {
    if (spec.kind == KIND_AIR) return;
    Cell cell = world_fresh(world, spec.kind, x, y);
    if (spec.amount) cell.amount = spec.amount;
    world_fill_row(world, x, y, count, cell);
}

void import_place_row(World *world, int y, const CellSpec *row) {
    const int width = world_width(world);
    for (int x = 0, end = 0; x < width; x = end) {
        const CellSpec spec = row[x];
        while (end < width && row[end].kind == spec.kind && row[end].amount == spec.amount) end++;
        import_place(world, x, y, end - x, spec);
    }
}

static int64_t count_matter(const World *world) {
    Census census;
    world_census(world, &census);
    return (int64_t)world_width(world) * world_height(world) - census.cells[KIND_AIR];
}

static bool resize(const ImportOptions *options, const char *name, World *world, Error *error) {
    const int width = world_width(world), height = world_height(world);
    if (!options->width || (options->width == width && options->height == height)) return true;
    const int64_t matter = count_matter(world);
    if (!world_resize(world, options->width, options->height, (options->width - width) / 2))
        return fail_at(error, name, 0, "out of memory");
    return count_matter(world) == matter ||
           fail_at(error, name, 0, "its world of %dx%d does not fit in %dx%d", width, height,
                   options->width, options->height);
}

World *import_resize(const ImportOptions *options, const char *name, World *world, Error *error) {
    if (!world || resize(options, name, world, error)) return world;
    world_free(world);
    return NULL;
}
