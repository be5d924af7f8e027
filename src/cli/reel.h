// A run being filmed to one file: its screen as a cast, or its world as a GIF.
#pragma once

#include "core/scree.h"
#include "io/formats.h"
#include "view/frame.h"

typedef struct Reel Reel;

// The file appears only once it is finished. NULL on failure.
Reel *reel_begin(const char *path, Format format, Error *error);
bool reel_needs_frame(const Reel *reel);
// `frame` may be NULL if it is not needed.
bool reel_add(Reel *reel, const World *world, const Frame *frame, double seconds, Error *error);
// After at least one reel_add.
bool reel_finish(Reel *reel, double seconds, Error *error);
void reel_free(Reel *reel);
