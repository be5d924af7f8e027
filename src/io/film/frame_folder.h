// A folder with a PNG for each frame, named as VHS names them: frame-text-00001.png and on.
#pragma once

#include "io/film/writer.h"

// The folder must exist, and its path end in a slash. The frames of an earlier film are replaced
// only once this one has ended. NULL on failure.
FilmWriter *frame_folder_open(const char *folder, double framerate, Error *error);
