// A looping GIF. Each frame has its own palette, and holds only the pixels that visibly changed.
#pragma once

#include "io/film/writer.h"

enum { GIF_TOLERANCE = 4 }; // a change in a channel that is too slight to be worth its bytes

// A frame that follows sooner than browsers can show takes the place of the one before. NULL on
// failure.
FilmWriter *gif_open(const char *path, Error *error);
