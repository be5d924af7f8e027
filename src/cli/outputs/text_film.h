// The films that are text: a cast, and VHS's .ascii, which has the screen after each command.
#pragma once

#include "io/formats.h"
#include "io/theme.h"
#include "view/frame.h"

typedef struct TextFilm TextFilm;

// The theme is a cast's, and may be NULL. NULL on failure.
TextFilm *text_film_open(const char *path, Format format, const Theme *theme, Error *error);
// The frame is NULL if memory ran out.
bool text_film_add(TextFilm *film, const Frame *frame, double seconds, Error *error);
bool text_film_is_empty(const TextFilm *film);
bool text_film_end(TextFilm *film, double seconds, Error *error);
// One that has not ended leaves no file.
void text_film_free(TextFilm *film);
