#include "io/tape/set_film.h"

#include "io/tape/set_value.h"

#include <stdio.h>
#include <string.h>

static const char *const names[] = {
    [FILM_FILM] = "Film",
    [FILM_WIDTH] = "Width",
    [FILM_HEIGHT] = "Height",
    [FILM_FONT_FAMILY] = "FontFamily",
    [FILM_FONT_SIZE] = "FontSize",
    [FILM_LINE_HEIGHT] = "LineHeight",
    [FILM_LETTER_SPACING] = "LetterSpacing",
    [FILM_THEME] = "Theme",
    [FILM_PADDING] = "Padding",
    [FILM_MARGIN] = "Margin",
    [FILM_MARGIN_FILL] = "MarginFill",
    [FILM_BORDER_RADIUS] = "BorderRadius",
    [FILM_WINDOW_BAR] = "WindowBar",
    [FILM_WINDOW_BAR_SIZE] = "WindowBarSize",
    [FILM_LOOP_OFFSET] = "LoopOffset",
    [FILM_FRAMERATE] = "Framerate",
    [FILM_SHELL] = "Shell",
    [FILM_CURSOR_BLINK] = "CursorBlink",
    NULL,
};

const char *film_setting_name(int index) {
    return names[index];
}

static bool scan_pixels(TapeScanner *scanner, int least, int most, int *pixels) {
    double number;
    if (!scan_decimal(scanner, least, most, "px", &number)) return false;
    *pixels = (int)(number + 0.5);
    return true;
}

// VHS has hundreds of names, so one that is unknown here is no error.
static bool scan_theme(TapeScanner *scanner, FilmStyle *style) {
    style->theme = theme_default();
    style->has_theme = true;
    *style->unknown_theme = '\0';
    if (scan_peek(scanner) == '{') {
        const char *start = scanner->at;
        return scan_braces(scanner) &&
               theme_read_json(start, (size_t)(scanner->at - start), &style->theme, scanner->error);
    }
    char value[2048];
    if (!scan_value(scanner, value, sizeof value)) return false;
    if (*value == '{') return theme_read_json(value, strlen(value), &style->theme, scanner->error);
    style->has_theme = theme_find(value, &style->theme);
    if (!style->has_theme)
        snprintf(style->unknown_theme, sizeof style->unknown_theme, "%.60s", value);
    return true;
}

bool film_setting_parse(TapeScanner *scanner, int index, FilmStyle *style) {
    enum { MOST = FILM_MAX_SIDE / 8 };
    static const char *const films[] = {"screen", "world", NULL};
    static const char *const bars[] = {"none",  "Colorful",   "ColorfulRight",
                                       "Rings", "RingsRight", NULL};
    char unused[256];
    int choice = 0;
    bool valid;
    style->given |= 1U << index;
    switch ((FilmSetting)index) {
    case FILM_FILM:
        valid = scan_choice(scanner, films, &choice);
        style->world_only = choice;
        return valid;
    case FILM_WINDOW_BAR:
        valid = scan_choice(scanner, bars, &choice);
        style->window_bar = valid ? (WindowBar)choice : BAR_NONE;
        return valid;
    case FILM_WIDTH: return scan_pixels(scanner, 1, FILM_MAX_SIDE, &style->width);
    case FILM_HEIGHT: return scan_pixels(scanner, 1, FILM_MAX_SIDE, &style->height);
    case FILM_FONT_FAMILY:
        return scan_value(scanner, style->font_family, sizeof style->font_family);
    case FILM_FONT_SIZE:
        return scan_decimal(scanner, 1, FILM_MAX_FONT_SIZE, "px", &style->font_size);
    case FILM_LINE_HEIGHT: return scan_decimal(scanner, 0.5, 10, "", &style->line_height);
    case FILM_LETTER_SPACING: return scan_decimal(scanner, -100, 100, "px", &style->letter_spacing);
    case FILM_THEME: return scan_theme(scanner, style);
    case FILM_PADDING: return scan_pixels(scanner, 0, MOST, &style->padding);
    case FILM_MARGIN: return scan_pixels(scanner, 0, MOST, &style->margin);
    case FILM_MARGIN_FILL:
        return scan_value(scanner, style->margin_fill, sizeof style->margin_fill);
    case FILM_BORDER_RADIUS: return scan_pixels(scanner, 0, MOST, &style->border_radius);
    case FILM_WINDOW_BAR_SIZE: return scan_pixels(scanner, 0, MOST, &style->window_bar_size);
    case FILM_LOOP_OFFSET: return scan_decimal(scanner, 0, 100, "%", &style->loop_offset);
    case FILM_FRAMERATE: return scan_decimal(scanner, 0.1, 1000, "", &style->framerate);
    default: return scan_value(scanner, unused, sizeof unused);
    }
}
