// Shares the building and stepping of the network among the world's strips.
#pragma once

#include "core/liquid/network.h"

// Steps the liquid of the due tiles, and keeps its currents.
void parts_step(World *world);
void part_free(NetworkPart *part);
