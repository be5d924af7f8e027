// The colours of a film's terminal, by name or as VHS's JSON.
#pragma once

#include "io/error.h"
#include "io/rgb.h"

#include <stddef.h>

enum { THEME_COLORS = 16 };

typedef struct {
    Rgb background, foreground;
    Rgb colors[THEME_COLORS]; // black, red, green, yellow, blue, magenta, cyan, white; then bright
} Theme;

Theme theme_default(void);
// The name of each, then NULL.
const char *theme_name(int index);
// Letter case, spaces and dashes do not matter. False if there is none of that name.
bool theme_find(const char *name, Theme *theme);
// Changes the colours that the object gives.
bool theme_read_json(const char *text, size_t size, Theme *theme, Error *error);
