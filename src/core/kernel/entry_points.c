#include "core/kernel/lanes.h"

#define QUOTE(word) #word
#define NAME_OF(kernel) QUOTE(kernel)

const Kernel IN_KERNEL(kernel) = {
    .name = NAME_OF(KERNEL_NAME),
    .mask_liquid = IN_KERNEL(mask_liquid),
    .mask_cells = IN_KERNEL(mask_cells),
    .mask_warm = IN_KERNEL(mask_warm),
    .mask_kind = IN_KERNEL(mask_kind),
    .mask_squares = IN_KERNEL(mask_squares),
    .survey_pores = IN_KERNEL(survey_pores),
    .list_fed = IN_KERNEL(list_fed),
    .advance_air = IN_KERNEL(advance_air),
    .move_down = IN_KERNEL(move_down),
    .move_up = IN_KERNEL(move_up),
    .conduct = IN_KERNEL(conduct),
    .react = IN_KERNEL(react),
};
