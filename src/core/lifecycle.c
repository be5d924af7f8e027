// Making, resizing and freeing a world, with the state of each system.
#include "core/kernel.h"
#include "core/planes.h"
#include "core/system.h"
#include "core/workers.h"

#include <stdlib.h>
#include <string.h>

// Fewer runs of cells than this, or than this part of the world, are done in about the time that
// it takes to hand them out.
enum { LEAST_SHARED = 2048, LEAST_PART_SHARED = 16 };

// Gives a world new, empty planes, and forgets the old ones.
static bool make_planes(World *world, int width, int height) {
    if (!world_size_is_valid(width, height)) return false;
    world->width = width;
    world->height = height;
    world->least_shared = max_int(LEAST_SHARED, width * height / RUN / LEAST_PART_SHARED);
    // An odd number of cache lines, so that neither planes nor rows compete for cache sets.
    world->plane_stride = (round_up(width, WIDEST_VECTOR) + 2 * HALO) | WIDEST_VECTOR;
    world->row_stride = PLANE_COUNT * world->plane_stride;
    // calloc leaves untouched pages unmapped, which aligned_alloc and memset would not.
    uint8_t *storage = calloc(1, (height + 2 * HALO_ROWS) * world->row_stride + 3 * WIDEST_VECTOR);
    if (!storage || !marks_init(&world->marks, width, height)) return free(storage), false;
    world->storage = storage;
    world->origin = storage + 2 * WIDEST_VECTOR - (uintptr_t)storage % WIDEST_VECTOR +
                    HALO_ROWS * world->row_stride;
    world_set_edges(world, world->edges);
    marks_add_area(&world->marks, (Rect){0, 0, width, height}, MARK_CHANGED);
    return true;
}

static void free_planes(World *world) {
    marks_free(&world->marks);
    free(world->storage);
}

static uint8_t traits_of(const Materials *materials, Kind kind) {
    if (kind == KIND_AIR) return TRAIT_AIR;
    if (kind >= materials->count) return TRAIT_SOLID;
    const Material *material = &materials->of[kind];
    const bool heavy = material->density > materials->of[KIND_AIR].density;
    const uint8_t phases[] = {
        [PHASE_GAS] = heavy ? TRAIT_HEAVY_GAS : TRAIT_LIGHT_GAS,
        [PHASE_LIQUID] = TRAIT_LIQUID,
        [PHASE_POWDER] = TRAIT_POWDER,
        [PHASE_SOLID] = TRAIT_SOLID,
    };
    return (uint8_t)(phases[material->phase] | material->friction << TRAIT_FRICTION_SHIFT |
                     (material->lively ? TRAIT_LIVELY : 0));
}

World *world_new(const Materials *materials, int width, int height, uint64_t seed) {
    World *world = calloc(1, sizeof *world);
    if (!world || !make_planes(world, width, height)) return free(world), NULL;
    world->seed = seed;
    world->kernel = kernel_find(NULL);
    world->threads = 1;
    world->planes_in_use = PLAIN_PLANES;
    world->materials = *materials;
    world->materials.of[KIND_BORDER] = (Material){.phase = PHASE_SOLID};
    for (int kind = 0; kind <= MAX_KINDS; kind++)
        world->traits[kind] = traits_of(materials, (Kind)kind);
    for (uint32_t i = 0; i < sizeof world->noise; i++)
        world->noise[i] = (uint8_t)scramble(1 + i % NOISE_PERIOD);
    return world;
}

void world_free(World *world) {
    if (!world) return;
    for (const System *const *system = systems; *system; system++)
        if ((*system)->release) (*system)->release(world);
    workers_free(world);
    free_planes(world);
    free(world);
}

bool world_resize(World *world, int width, int height, int shift) {
    World *old = malloc(sizeof *old);
    if (!old) return false;
    // What lies across the edge will have a gap in it.
    if (world->edges == EDGES_WRAP && width != world->width && world_size_is_valid(width, height)) {
        world_set_edges(world, EDGES_SOLID);
        world_set_edges(world, EDGES_WRAP);
    }
    *old = *world;
    if (!make_planes(world, width, height)) return *world = *old, free(old), false;
    const int from = max_int(0, -shift), to = min_int(old->width, width - shift);
    for (int y = 0; y < min_int(height, old->height) && from < to; y++)
        for (int plane = 0; plane < world->planes_in_use; plane++)
            if (!bytes_are_zero(plane_row(old, plane, y) + from, to - from))
                memcpy(plane_row(world, plane, y) + from + shift, plane_row(old, plane, y) + from,
                       to - from);
    free_planes(old);
    free(old);
    workers_free(world);
    for (const System *const *system = systems; *system; system++)
        if ((*system)->resized)
            (*system)->resized(world, shift);
        else if ((*system)->release)
            (*system)->release(world);
    return true;
}

const char *world_kernel(const World *world) {
    return world->kernel->name;
}

bool world_use_kernel(World *world, const char *name) {
    const Kernel *kernel = kernel_find(name);
    if (kernel) world->kernel = kernel;
    return kernel;
}
