// A looping GIF. Each frame has its own palette, and holds only the pixels that visibly changed.
#pragma once

#include "io/film/gif_budget.h"
#include "io/film/writer.h"

// A frame that follows sooner than browsers can show takes the place of the one before. So may
// one for which a busy film has no bytes to spare. NULL on failure.
FilmWriter *gif_open(const char *path, GifPlan plan, Error *error);
