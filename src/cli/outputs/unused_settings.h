// Names each setting of a tape's films that has no effect on what the run writes.
#pragma once

#include "io/film/style.h"

typedef struct {
    bool picture; // a screenshot, or a film of pixels
    bool loop;    // a GIF or a video
    bool timed;   // any film but .ascii
    bool cast;
} OutputKinds;

// On standard error, a line for each.
void report_unused_settings(const FilmStyle *style, OutputKinds kinds);
