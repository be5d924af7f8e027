#include "support/picture.h"

#include "core/world.h"
#include "io/drawing.h"
#include "io/materials.h"

#include <stdlib.h>
#include <string.h>

const Materials *builtin_materials(void) {
    static Materials materials;
    Error error;
    if (!materials.count && !materials_builtin(&materials, &error)) ck_abort_msg("%s", error.text);
    return &materials;
}

static Kind kind_in(const Materials *materials, const char *name) {
    Kind kind = KIND_AIR;
    if (!materials_find(materials, name, &kind)) ck_abort_msg("no material '%s'", name);
    return kind;
}

Kind kind_named(const char *name) {
    return kind_in(builtin_materials(), name);
}

static char *join_rows(const char *const *rows) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    while (*rows) fprintf(stream, "%s\n", *rows++);
    fclose(stream);
    return text;
}

World *picture_world(const char *const *rows, uint64_t seed) {
    char *text = join_rows(rows);
    const Document document = {.name = "picture", .bytes = text, .size = strlen(text)};
    Error error;
    World *world = drawing_read(
        &document, &(ImportOptions){.materials = builtin_materials(), .seed = seed}, &error);
    if (!world) ck_abort_msg("%s", error.text);
    free(text);
    return world;
}

World *empty_world(int width, int height, uint64_t seed) {
    World *world = world_new(builtin_materials(), width, height, seed);
    ck_assert_ptr_nonnull(world);
    return world;
}

// A picture's legend may use any letters, so it is compared as scree would write it.
static char *expected_text(const World *world, const char *const *rows) {
    char *text = join_rows(rows);
    if (*text != ';') return text;
    Error error;
    World *drawn = drawing_read(&(Document){"picture", text, strlen(text)},
                                &(ImportOptions){.materials = world_materials(world)}, &error);
    if (!drawn) ck_abort_msg("%s", error.text);
    free(text);
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    drawing_write(drawn, stream);
    fclose(stream);
    world_free(drawn);
    return text;
}

void picture_assert(const World *world, const char *const *rows, const char *file, int line) {
    char *expected = expected_text(world, rows), *actual = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&actual, &size);
    drawing_write(world, stream);
    fclose(stream);
    ck_assert_msg(!strcmp(expected, actual), "%s:%d: expected\n%.900sbut got\n%.900s", file, line,
                  expected, actual);
    free(expected);
    free(actual);
}

void fill(World *world, const char *material, Rect area) {
    const Kind kind = kind_in(world_materials(world), material);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            world_set(world, x, y, world_fresh(world, kind, x, y));
}

int64_t cells_of(const World *world, const char *material) {
    Census census;
    world_census(world, &census);
    return census.cells[kind_in(world_materials(world), material)];
}

int64_t amount_of(const World *world, const char *material) {
    Census census;
    world_census(world, &census);
    return census.amount[kind_in(world_materials(world), material)];
}

static int total_in(const World *world, const char *material, Rect area, bool by_amount) {
    const Kind kind = kind_in(world_materials(world), material);
    int total = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++) {
            const Cell cell = world_get(world, x, y);
            if (cell.kind == kind) total += by_amount ? cell.amount : 1;
        }
    return total;
}

int cells_in(const World *world, const char *material, Rect area) {
    return total_in(world, material, area, false);
}

int amount_in(const World *world, const char *material, Rect area) {
    return total_in(world, material, area, true);
}

int settle(World *world, int limit) {
    int ticks = 0;
    for (; !world_is_still(world); ticks++) {
        if (ticks == limit) ck_abort_msg("still moving after %d ticks", limit);
        world_step(world, 1);
    }
    return ticks;
}

int random_below(uint64_t *state, int bound) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (int)((bits ^ bits >> 31) % (uint64_t)bound);
}

static void add_random_shape(World *world, const char *material, uint64_t *state) {
    const int x = random_below(state, world_width(world));
    const int y = random_below(state, world_height(world));
    const int width = 1 + random_below(state, 40), height = 1 + random_below(state, 20);
    const int slope = random_below(state, 3) - 1;
    switch (random_below(state, 4)) {
    case 0: fill(world, material, (Rect){x - width / 2, y - height / 2, width, height}); break;
    case 1: fill(world, material, (Rect){x, y - height / 2, 1, height}); break;
    case 2:
        for (int i = 0; i < width; i++) fill(world, material, (Rect){x + i, y + slope * i, 1, 1});
        break;
    default:
        for (int i = 0; i < width * height / 3; i++) {
            const int dx = random_below(state, width), dy = random_below(state, height);
            fill(world, material, (Rect){x + dx, y + dy, 1, 1});
        }
    }
}

void add_random_shapes(World *world, const char *const *materials, uint64_t *state) {
    int count = 0;
    while (materials[count]) count++;
    for (int left = 4 + world_width(world) * world_height(world) / 150; left && count; left--)
        add_random_shape(world, materials[random_below(state, count)], state);
}

World *random_world(const char *const *materials, uint64_t seed) {
    uint64_t state = seed;
    const int width = 1 + random_below(&state, 200), height = 1 + random_below(&state, 60);
    World *world = empty_world(width, height, seed);
    add_random_shapes(world, materials, &state);
    return world;
}

World *copy_world(const World *world) {
    const Rect all = {0, 0, world_width(world), world_height(world)};
    World *copy = world_new(world_materials(world), all.width, all.height, 0);
    const size_t rest = world_export_state(world, NULL, 0);
    uint8_t *bytes = malloc((size_t)CELL_BYTES * all.width * all.height + rest);
    ck_assert(copy && bytes);
    world_export(world, all, bytes);
    ck_assert(world_import(copy, all, bytes, NULL));
    world_export_state(world, bytes, rest);
    ck_assert(world_import_state(copy, bytes, rest, NULL) == STATE_IMPORTED);
    free(bytes);
    return copy;
}

void share_every_tick(World *world, int threads) {
    world_set_threads(world, threads);
    world->least_shared = 0;
}

static const struct {
    const char *name, *missing;
} kernels[KERNELS] = {
    {"base", NULL},
    {"avx2", "this processor cannot run the avx2 kernel"},
    {"avx512", "this processor cannot run the avx512 kernel"},
};

const char *require_kernel(World *world, int kernel) {
    if (!world_use_kernel(world, kernels[kernel].name)) {
        ck_assert_int_gt(kernel, 0);
        test_skip(kernels[kernel].missing);
    }
    return kernels[kernel].name;
}

// NULL if the world has that kernel already, or the processor lacks it.
static World *copy_with_kernel(const World *world, int kernel) {
    if (!strcmp(kernels[kernel].name, world_kernel(world))) return NULL;
    World *copy = copy_world(world);
    if (world_use_kernel(copy, kernels[kernel].name)) return copy;
    world_free(copy);
    test_skip_part(kernels[kernel].missing);
    return NULL;
}

void assert_one_result(World *world, int ticks) {
    enum { AWAKE, RELOADED, FIRST_KERNEL, BATCH = 10 };
    const char *ways[FIRST_KERNEL + KERNELS] = {"kept awake", "reloaded"};
    World *copies[COUNT_OF(ways)] = {copy_world(world), copy_world(world)};
    for (int kernel = 0; kernel < KERNELS; kernel++) {
        ways[FIRST_KERNEL + kernel] = kernels[kernel].name;
        copies[FIRST_KERNEL + kernel] = copy_with_kernel(world, kernel);
    }
    for (int done = BATCH; done < ticks + BATCH; done += BATCH) {
        World *saved = copies[RELOADED];
        copies[RELOADED] = copy_world(saved);
        world_free(saved);
        world_step(world, BATCH);
        const uint64_t hash = world_hash(world);
        for (int way = 0; way < COUNT_OF(ways); way++) {
            if (!copies[way]) continue;
            for (int tick = 0; tick < BATCH; tick++) {
                if (way == AWAKE) world_wake_all(copies[way]);
                world_step(copies[way], 1);
            }
            if (world_hash(copies[way]) != hash)
                ck_abort_msg("%s: another world by tick %d", ways[way], done);
        }
    }
    for (int way = 0; way < COUNT_OF(ways); way++) world_free(copies[way]);
}
