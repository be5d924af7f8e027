// Reads what table.c wrote, and prints the trial's hash under each kernel that runs here.
#include "support/trial.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    static Materials materials;
    if (!fread(&materials, sizeof materials, 1, stdin) || getchar() != EOF)
        return fputs("expected a table of materials\n", stderr), EXIT_FAILURE;
    int status = EXIT_FAILURE;
    for (const char *const *kernel = (const char *[]){"base", "avx2", "avx512", NULL}; *kernel;
         kernel++) {
        uint64_t hash;
        if (!trial_run(&materials, *kernel, &hash)) {
            fprintf(stderr, "SKIP: the %s kernel did not run here\n", *kernel);
            continue;
        }
        printf("%016" PRIx64 " %s\n", hash, *kernel);
        status = EXIT_SUCCESS;
    }
    return status;
}
