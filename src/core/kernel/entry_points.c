#include "core/kernel/lanes.h"

#define QUOTE(word) #word
#define NAME_OF(kernel) QUOTE(kernel)

const Kernel IN_KERNEL(kernel) = {
    .name = NAME_OF(KERNEL),
    .mask_liquid = IN_KERNEL(mask_liquid),
    .mask_cells = IN_KERNEL(mask_cells),
    .move = IN_KERNEL(move),
    .conduct = IN_KERNEL(conduct),
    .react = IN_KERNEL(react),
};
