#include "tui/term_caps.h"

#include "tui/environment.h"

#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What nearly every terminal of today can pass for.
#define COMMON_TERM "xterm-256color"

// SSH passes on the name of the client's locale, which the host may not have.
static bool locale_is_utf8(void) {
    const char *name = environment_get(environment_has("LC_ALL")     ? "LC_ALL"
                                       : environment_has("LC_CTYPE") ? "LC_CTYPE"
                                                                     : "LANG");
    const locale_t locale = newlocale(LC_CTYPE_MASK, "", NULL);
    if (locale) name = nl_langinfo_l(CODESET, locale);
    const bool utf8 = strcasestr(name, "utf-8") || strcasestr(name, "utf8");
    if (locale) freelocale(locale);
    return utf8;
}

// Some terminals export "FOREGROUND;BACKGROUND". A reply from the terminal overrules it.
static bool seems_light(void) {
    const char *background = strrchr(environment_get("COLORFGBG"), ';');
    return background && (strcmp(background, ";7") == 0 || strcmp(background, ";15") == 0);
}

static int colors_wanted(ColorChoice choice, const Terminfo *terminfo) {
    if (choice != COLORS_AUTO) return choice == COLORS_256 ? 256 : choice == COLORS_16 ? 16 : 0;
    if (environment_has("NO_COLOR")) return 0;
    const bool claims_true_color = strcmp(environment_get("COLORTERM"), "truecolor") == 0 ||
                                   strcmp(environment_get("COLORTERM"), "24bit") == 0;
    // Tmux fits colours to the terminal outside it. Screen only passes on its COLORTERM.
    const bool has_more = terminfo->colors && (claims_true_color || environment_has("TMUX")) &&
                          !environment_has("STY");
    return terminfo->direct || has_more ? 256 : terminfo->colors;
}

Canvas *term_caps_open_canvas(ColorChoice choice, Display *display, Error *error) {
    const char *term = environment_get("TERM");
    if (strcmp(term, "dumb") == 0)
        return fail(
                   error,
                   "TERM=dumb cannot move its cursor: set TERM to your kind of terminal, such as xterm, or use --headless"),
               NULL;
    Canvas *canvas = *term ? canvas_open(term, error) : NULL;
    if (!canvas) canvas = canvas_open(COMMON_TERM, error);
    if (!canvas) return NULL;

    *display = (Display){.colors = colors_wanted(choice, canvas_terminfo(canvas)),
                         .unicode = locale_is_utf8(),
                         .light = seems_light()};
    if (display->colors <= canvas_terminfo(canvas)->colors) return canvas;
    canvas_close(canvas);
    char richer[128];
    snprintf(richer, sizeof richer, "%s-256color", term);
    canvas = canvas_open(richer, error);
    return canvas ? canvas : canvas_open(COMMON_TERM, error);
}

// The Linux console may print such a query. Screen keeps it, and asks again whenever the window is
// shown, long after the game.
bool term_caps_may_query_colors(void) {
    const char *term = environment_get("TERM");
    return strncmp(term, "linux", 5) != 0 && !environment_has("STY") &&
           (strncmp(term, "screen", 6) != 0 || environment_has("TMUX"));
}
