#include "core/kernel/lanes.h"

#define QUOTE(word) #word
#define NAME_OF(kernel) QUOTE(kernel)

const Kernel IN_KERNEL(kernel) = {
    .name = NAME_OF(KERNEL),
    .survey = IN_KERNEL(survey),
    .move = IN_KERNEL(move),
    .conduct = IN_KERNEL(conduct),
    .react = IN_KERNEL(react),
};
