// A run being filmed to one file: its screen as a cast, or its world as a GIF.
#pragma once

#include "cli/outputs/offscreen_view.h"
#include "io/formats.h"

typedef struct FilmOutput FilmOutput;

// The file appears only once it is finished. NULL on failure.
FilmOutput *film_output_begin(const char *path, Format format, Error *error);
// Adds what is to be seen of the run now.
bool film_output_add(FilmOutput *film, OffscreenView *offscreen, const Run *run, Error *error);
// After at least one film_output_add.
bool film_output_finish(FilmOutput *film, double seconds, Error *error);
void film_output_free(FilmOutput *film);
