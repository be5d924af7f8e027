// A run of every system that must give one hash on every machine. It needs only the core, so that
// tests/portable/ can build it for another processor.
#pragma once

#include "core/scree.h"

// False if the processor lacks that kernel, or memory ran out.
bool trial_run(const Materials *materials, const char *kernel, uint64_t *hash);
