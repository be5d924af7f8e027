// How a tape wants its films and screenshots to look. Lengths are in pixels.
#pragma once

#include "io/theme.h"

enum { FILM_MAX_SIDE = 8192, FILM_MAX_FONT_SIZE = 200 };

// In the order of their names in a tape.
typedef enum { BAR_NONE, BAR_COLORFUL, BAR_COLORFUL_RIGHT, BAR_RINGS, BAR_RINGS_RIGHT } WindowBar;

typedef enum {
    FILM_FILM,
    FILM_WIDTH,
    FILM_HEIGHT,
    FILM_FONT_FAMILY,
    FILM_FONT_SIZE,
    FILM_LINE_HEIGHT,
    FILM_LETTER_SPACING,
    FILM_THEME,
    FILM_PADDING,
    FILM_MARGIN,
    FILM_MARGIN_FILL,
    FILM_BORDER_RADIUS,
    FILM_WINDOW_BAR,
    FILM_WINDOW_BAR_SIZE,
    FILM_LOOP_OFFSET,
    FILM_FRAMERATE,
    FILM_SHELL, // these two mean nothing here
    FILM_CURSOR_BLINK,
    FILM_SETTINGS,
} FilmSetting;

// All zeros is the default look.
typedef struct {
    uint32_t given;    // a bit for each FilmSetting that the tape has
    bool world_only;   // the whole world, not the screen
    int width, height; // of the whole picture; 0 for whatever the rest needs
    char font_family[128];
    double font_size; // 0 for the largest that fits
    double line_height, letter_spacing;
    int padding, margin, border_radius;
    char margin_fill[256]; // a colour, the path of a PNG, or ""
    WindowBar window_bar;
    int window_bar_size;
    double loop_offset; // in percent
    double framerate;   // 0 for the default
    bool has_theme;
    Theme theme;
    char unknown_theme[64]; // the name that was given, if no theme has it
} FilmStyle;

static inline bool film_style_has(const FilmStyle *style, FilmSetting setting) {
    return style->given >> setting & 1;
}
