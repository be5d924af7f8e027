// What the fuzzers share. Each aborts on a broken promise, as the sanitizers do on a fault.
#pragma once

#include "io/materials.h"
#include "io/save.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Larger worlds only make a run slow.
enum { FUZZ_MAX_CELLS = 1 << 13, FUZZ_TICKS = 12 };

static inline void require(bool holds, const char *promise) {
    if (holds) return;
    fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}

static inline Document fuzz_document(const uint8_t *data, size_t size) {
    return (Document){"input", (const char *)data, size};
}

static inline const ImportOptions *fuzz_import_options(void) {
    static Materials materials;
    static const ImportOptions options = {&materials, .seed = 1, .fit_width = 80, .fit_height = 46};
    Error error;
    if (!materials.count) require(materials_builtin(&materials, &error), error.text);
    return &options;
}

static inline void check_refusal(const Error *error) {
    Error shown = *error;
    utf8_sanitize(shown.text);
    require(strcmp(shown.text, error->text) == 0, "a message is safe to show");
    require(strncmp(error->text, "input", strlen("input")) == 0, "a message names its file");
}

// Whatever came in must run, and what it has become must survive a save.
static inline void check_world(World *world) {
    require(world_step(world, FUZZ_TICKS), "a world steps");
    char *bytes = NULL;
    size_t size = 0;
    Error error;
    FILE *stream = open_memstream(&bytes, &size);
    require(stream && save_write(world, "", stream, &error) && !fclose(stream), "a world saves");
    SaveSummary summary;
    World *copy =
        save_read(&(Document){"its save", bytes, size}, fuzz_import_options(), &summary, &error);
    require(copy, error.text);
    require(world_hash(copy) == world_hash(world), "a save holds the whole world");
    world_free(copy);
    free(bytes);
}

// Takes what a reader gave, and frees it.
static inline void check_reading(World *world, const Error *error) {
    if (!world)
        check_refusal(error);
    else if (world_width(world) * world_height(world) <= FUZZ_MAX_CELLS)
        check_world(world);
    world_free(world);
}
