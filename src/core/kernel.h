// The loops that run in vector lanes. Each file in kernel/ is compiled once per instruction set.
#pragma once

#include "core/scree.h"

typedef struct Kernel {
    const char *name;
    void (*mask_liquid)(World *world);
    void (*move)(World *world);
    void (*conduct)(World *world);
    void (*react)(World *world);
} Kernel;

extern const Kernel kernel_base, kernel_avx2, kernel_avx512;

// The named kernel, or with no name the best; NULL if this processor cannot run it.
const Kernel *kernel_find(const char *name);
