#include "tui/surroundings.h"

#include "tui/attachment.h"
#include "tui/pacer.h"

#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What nearly every terminal of today can pass for.
#define COMMON_TERM "xterm-256color"

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static bool is_set(const char *name) {
    return *variable(name);
}

// SSH passes on the name of the client's locale, which the host may not have.
static bool speaks_utf8(void) {
    const char *name = variable(is_set("LC_ALL")     ? "LC_ALL"
                                : is_set("LC_CTYPE") ? "LC_CTYPE"
                                                     : "LANG");
    const locale_t locale = newlocale(LC_CTYPE_MASK, "", NULL);
    if (locale) name = nl_langinfo_l(CODESET, locale);
    const bool utf8 = strcasestr(name, "utf-8") || strcasestr(name, "utf8");
    if (locale) freelocale(locale);
    return utf8;
}

// Some terminals export "FOREGROUND;BACKGROUND". A reply from the terminal overrules it.
static bool seems_light(void) {
    const char *background = strrchr(variable("COLORFGBG"), ';');
    return background && (strcmp(background, ";7") == 0 || strcmp(background, ";15") == 0);
}

static int colors_wanted(ColorChoice choice, const Abilities *can) {
    if (choice != COLORS_AUTO) return choice == COLORS_256 ? 256 : choice == COLORS_16 ? 16 : 0;
    if (is_set("NO_COLOR")) return 0;
    const bool boasts = strcmp(variable("COLORTERM"), "truecolor") == 0 ||
                        strcmp(variable("COLORTERM"), "24bit") == 0;
    // Tmux fits colours to the terminal outside it. Screen only passes on its COLORTERM.
    const bool has_more = can->colors && (boasts || is_set("TMUX")) && !is_set("STY");
    return can->direct || has_more ? 256 : can->colors;
}

Canvas *surroundings_canvas(ColorChoice choice, Display *look, Error *error) {
    const char *term = variable("TERM");
    if (strcmp(term, "dumb") == 0)
        return fail(error, "TERM=dumb cannot move its cursor: set TERM, or use --headless"), NULL;
    Canvas *canvas = *term ? canvas_open(term, error) : NULL;
    if (!canvas) canvas = canvas_open(COMMON_TERM, error);
    if (!canvas) return NULL;

    *look = (Display){.colors = colors_wanted(choice, canvas_abilities(canvas)),
                      .unicode = speaks_utf8(),
                      .light = seems_light()};
    if (look->colors <= canvas_abilities(canvas)->colors) return canvas;
    canvas_close(canvas);
    char richer[128];
    snprintf(richer, sizeof richer, "%s-256color", term);
    canvas = canvas_open(richer, error);
    return canvas ? canvas : canvas_open(COMMON_TERM, error);
}

static bool is_at_desktop(void) {
    return (is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")) && !is_set("SSH_CONNECTION") &&
           !is_set("SSH_CLIENT") && !is_set("SSH_TTY") && !attached_over_ssh("/proc");
}

// A multiplexer answers queries itself, at once, however slow the link beyond it. A needless cap
// costs some frames, while a missing one delays keys by a minute: so in doubt there is one.
long surroundings_bandwidth(void) {
    const bool multiplexed = is_set("TMUX") || is_set("STY") || is_set("ZELLIJ");
    return multiplexed && !is_at_desktop() ? BLIND_BANDWIDTH : 0;
}

// The Linux console may print such a query. Screen keeps it, and asks again whenever the window is
// shown, long after the game.
bool surroundings_tell_colors(void) {
    const char *term = variable("TERM");
    return strncmp(term, "linux", 5) != 0 && !is_set("STY") &&
           (strncmp(term, "screen", 6) != 0 || is_set("TMUX"));
}
