// Writes the built-in materials as they lie in memory, which is alike on x86-64 and aarch64.
// A build for the other processor then needs no INI library.
#include "io/materials.h"

#include <stdlib.h>

int main(void) {
    static Materials materials;
    Error error;
    if (!materials_builtin(&materials, &error)) return fputs(error.text, stderr), EXIT_FAILURE;
    return fwrite(&materials, sizeof materials, 1, stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
