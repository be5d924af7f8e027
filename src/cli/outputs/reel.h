// A run being filmed to one file: its screen as a cast, or its world as a GIF.
#pragma once

#include "cli/outputs/sight.h"
#include "io/formats.h"

typedef struct Reel Reel;

// The file appears only once it is finished. NULL on failure.
Reel *reel_begin(const char *path, Format format, Error *error);
// Adds what is to be seen of the run now.
bool reel_add(Reel *reel, Sight *sight, const Run *run, Error *error);
// After at least one reel_add.
bool reel_finish(Reel *reel, double seconds, Error *error);
void reel_free(Reel *reel);
