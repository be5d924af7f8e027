// Makes a looping film begin part of the way through, so that its first frame shows something.
#pragma once

#include "io/film/writer.h"

// Takes the writer, and passes the film on to it once its length is known. NULL on failure.
FilmWriter *loop_offset_wrap(FilmWriter *writer, double percent, Error *error);
