// Worlds as pictures, in the symbols of a drawing, and checks of the laws that every system obeys.
#pragma once

#include "core/scree.h"
#include "support/test.h"

// Rows, top first, as one drawing.
#define ROWS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define PICTURE(...) picture_world(ROWS(__VA_ARGS__), 1)
#define ASSERT_PICTURE(world, ...) picture_assert(world, ROWS(__VA_ARGS__), __FILE__, __LINE__)

// The built-in table.
const Materials *builtin_materials(void);
Kind kind_named(const char *name);

World *picture_world(const char *const *rows, uint64_t seed);
World *empty_world(int width, int height, uint64_t seed);
void picture_assert(const World *world, const char *const *rows, const char *file, int line);

void fill(World *world, const char *material, Rect area);
int64_t cells_of(const World *world, const char *material);
int64_t amount_of(const World *world, const char *material);
int cells_in(const World *world, const char *material, Rect area);
int amount_in(const World *world, const char *material, Rect area);
// Steps until the world is still, and returns the ticks that took; fails the test after `limit`.
int settle(World *world, int limit);

// A number below `bound`, from a sequence that `state` seeds.
int random_below(uint64_t *state, int bound);
// Boxes, lines and scatterings of the named materials.
void add_random_shapes(World *world, const char *const *materials, uint64_t *state);
// The same in a new world of random size.
World *random_world(const char *const *materials, uint64_t seed);
// Through an export and an import, as a save would.
World *copy_world(const World *world);

// Gives a world threads, and has it use them however little is awake.
void share_every_tick(World *world, int threads);

enum { KERNELS = 3 }; // numbered from 0, which every processor runs

// Gives a world that kernel and returns its name, or skips the test if the processor lacks it.
const char *require_kernel(World *world, int kernel);

// For `ticks`, the world must match copies that are kept wide awake, that use each other kernel,
// and that are exported and imported on the way. A kernel that cannot run is reported as skipped.
void assert_one_result(World *world, int ticks);
