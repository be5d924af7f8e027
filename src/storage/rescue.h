// The last place left for a world, when the home folder is full or read-only.
#pragma once

#include "core/scree.h"
#include "io/error.h"

// Saves it among the temporary files, and adds to the error where it is. False if it could not.
bool rescue_world(const World *world, Error *error);
