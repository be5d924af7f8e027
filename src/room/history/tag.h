// What the history's user knows of a world, which is kept with each snapshot of it.
#pragma once

#include <stdint.h>

typedef struct {
    uint8_t bytes[48];
} HistoryTag;
