// The film of :clip, which plays the last seconds again from the rewind history.
#pragma once

#include "storage/clips.h"
#include "view/raster.h"

// It rewinds the room, so it is for a forked process.
bool clip_write(const RasterSetup *setup, Player *player, const ClipRequest *request, Error *error);
