#include "cli/outputs/unused_settings.h"

#include "cli/report.h"
#include "io/tape/set_film.h"

// NULL if it has an effect.
static const char *reason(const FilmStyle *style, OutputKinds kinds, FilmSetting setting) {
    switch (setting) {
    case FILM_SHELL: return "a tape runs no shell";
    case FILM_CURSOR_BLINK: return "the cursor never blinks";
    case FILM_FRAMERATE: return kinds.timed ? NULL : "nothing is filmed";
    case FILM_LOOP_OFFSET: return kinds.loop ? NULL : "no GIF or video is written";
    default: break;
    }
    if (!kinds.picture && (setting != FILM_THEME || !kinds.cast))
        return "no GIF, video, frames or PNG screenshot is written";
    if (setting >= FILM_FONT_FAMILY && setting <= FILM_LETTER_SPACING && style->world_only)
        return "a film of the world has no text";
    if (setting == FILM_WINDOW_BAR_SIZE && !style->window_bar) return "there is no WindowBar";
    if (setting == FILM_MARGIN_FILL && !style->margin && !style->border_radius)
        return "there is no Margin or BorderRadius";
    return NULL;
}

void report_unused_settings(const FilmStyle *style, OutputKinds kinds) {
    for (FilmSetting setting = 0; setting < FILM_SETTINGS; setting++) {
        const char *why = film_style_has(style, setting) ? reason(style, kinds, setting) : NULL;
        Error note;
        if (why)
            fail(&note, "Set %s has no effect: %s", film_setting_name((int)setting), why);
        else if (setting == FILM_THEME && *style->unknown_theme)
            fail(&note,
                 "Set Theme has no effect: '%s' is unknown; give its colours as JSON, or "
                 "see scree-formats(5) for the names",
                 style->unknown_theme);
        else
            continue;
        report(&note);
    }
}
