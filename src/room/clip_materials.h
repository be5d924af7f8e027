// A stamp may be made of materials that the world it goes into has never had.
#pragma once

#include "core/scree.h"
#include "io/error.h"

// A copy of a world that also has the materials that a clip needs. NULL if it lacks none, and on
// failure, when the error is no longer empty.
World *clip_add_materials(const World *clip, const World *world, Error *error);
