// Changes that wait for the end of a pass. A rule that reaches far, or that must see its
// neighbours as they were, leaves a deed: done at once, it could set off a cell that is asleep.
#pragma once

#include "core/rules/site.h"

typedef struct Deed Deed;
typedef void CarryOut(Deed *deed);

struct Deed {
    Site site;
    CarryOut *carry_out;
    const Behaviour *behaviour;
    unsigned value;
};

void deeds_add(const Site *site, CarryOut *carry_out, const Behaviour *behaviour, unsigned value);
// Adds one by the behaviour's chance. Returns false, as a rule does whose cell is still there.
bool deeds_try(Site *site, const Behaviour *behaviour, CarryOut *carry_out, unsigned value);
// Carries them out in order, but for any whose cell has become something else.
void deeds_do(World *world);
