#include "io/save.h"

#include <stdlib.h>

World *save_copy(const World *world, const Materials *materials, Error *error) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream) return fail(error, "out of memory"), NULL;
    bool written = save_write(world, "", stream, error);
    if (fclose(stream) != 0) written = fail(error, "out of memory");
    World *copy =
        written ? save_read(&(Document){"the world", bytes, size},
                            &(ImportOptions){.materials = materials}, &(SaveSummary){0}, error)
                : NULL;
    free(bytes);
    return copy;
}
