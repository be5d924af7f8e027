// How wind, currents and streams of loose matter push on a body, face by face, so that a sail
// drives a boat and a paddle turns a wheel.
#pragma once

#include "core/bodies/body.h"
#include "core/bodies/loads.h"

void flow_add(World *world, const Body *body, BodyLoads *loads);
// Whether wind or a current is strong enough to wake a body.
bool flow_stirs(const World *world, const Body *body);
// How fast the liquid in a cell moves sideways, in distance a substep.
Fixed flow_of_liquid(const World *world, Point at);
// The wind at a body that is not a block, unless it is too light to feel.
Vec flow_of_wind(const World *world, const Body *body);
