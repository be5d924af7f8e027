// Rules for things that make, copy and remove matter.
#include "core/behaviour.h"

const Rule matter_rules[] = {
    {{NULL, NULL}, NULL},
};
