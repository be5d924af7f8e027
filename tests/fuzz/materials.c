// Definitions over the built-in ones, and then a world that is mostly made of those they name.
#include "fuzz.h"

enum { WIDTH = 40, HEIGHT = 16, PATCHES = 48, PATCH_SIDE = 4 };

static int list_named(const Materials *materials, const Document *document, Kind *named) {
    int count = 0;
    for (int kind = 0; kind < materials->count; kind++) {
        const char *name = materials->of[kind].name;
        if (memmem(document->bytes, document->size, name, strlen(name)))
            named[count++] = (Kind)kind;
    }
    return count;
}

static World *patchwork(const Materials *materials, const Document *document) {
    World *world = world_new(materials, WIDTH, HEIGHT, document->size);
    Kind named[MAX_KINDS + 1];
    const int count = list_named(materials, document, named);
    unsigned state = (unsigned)document->size;
    for (int patch = 0; world && count && patch < PATCHES; patch++) {
        const Kind kind =
            patch % 4 ? named[rand_r(&state) % count] : (Kind)(rand_r(&state) % materials->count);
        const int left = rand_r(&state) % WIDTH, bottom = rand_r(&state) % HEIGHT;
        for (int i = rand_r(&state) % (PATCH_SIDE * PATCH_SIDE); i >= 0; i--) {
            const int x = left + i % PATCH_SIDE, y = bottom + i / PATCH_SIDE;
            if (world_contains(world, x, y)) world_set(world, x, y, world_fresh(world, kind, x, y));
        }
    }
    return world;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Document document = fuzz_document(data, size);
    Materials materials = *fuzz_import_options()->materials;
    Error error;
    const bool read = materials_read(&materials, document.name, document.bytes, size, &error);
    check_reading(read ? patchwork(&materials, &document) : NULL, &error);
    return 0;
}
