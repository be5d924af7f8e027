// The films that are pixels: GIF, MP4, WebM and a folder of frames.
#pragma once

#include "io/film/style.h"
#include "io/film/writer.h"
#include "io/formats.h"

bool format_is_picture_film(Format format);
// `seconds` is the length expected, or 0. NULL on failure.
FilmWriter *picture_film_open(const char *path, Format format, const FilmStyle *style,
                              double framerate, double seconds, Error *error);
// Refuses a length at which a film with a fixed rate would take hours to write, or fill the disk.
bool picture_film_check_length(Format format, double seconds, double framerate, Error *error);
