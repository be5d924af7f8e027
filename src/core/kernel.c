#include "core/kernel.h"

#include <string.h>

const Kernel *kernel_find(const char *name) {
    const struct {
        const Kernel *kernel;
        bool runs_here;
    } best_first[] = {
#ifdef HAVE_X86_KERNELS
        {&kernel_avx512, __builtin_cpu_supports("avx512bw")},
        {&kernel_avx2, __builtin_cpu_supports("avx2")},
#endif
        {&kernel_base, true},
    };
    for (size_t i = 0; i < sizeof best_first / sizeof *best_first; i++)
        if (best_first[i].runs_here && (!name || !strcmp(name, best_first[i].kernel->name)))
            return best_first[i].kernel;
    return NULL;
}
