// The settings that say how films look. All but Film are VHS's.
#pragma once

#include "io/film/style.h"
#include "io/tape/scan.h"

// The name of each, then NULL.
const char *film_setting_name(int index);
bool film_setting_parse(TapeScanner *scanner, int index, FilmStyle *style);
