#include "tui/term_names.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NEVER LONG_MAX

// All have true colour.
static const struct {
    const char *name;
    long octants_since; // a version, as read_version gives it
} terminals[] = {
    {"alacritty", NEVER}, {"contour", NEVER},   {"foot", 1020},         {"ghostty", 0},
    {"iTerm2", NEVER},    {"kitty", 40},        {"Konsole", NEVER},     {"VTE", 7800000},
    {"WezTerm", NEVER},   {"xterm-ghostty", 0}, {"xterm-kitty", NEVER},
};

static bool starts_with(const char *name, const char *start) {
    return strncasecmp(name, start, strlen(start)) == 0;
}

// A thousand times the first number, plus the second. 0 if there is none.
static long read_version(const char *text) {
    char *end;
    const long major = strtol(text + strcspn(text, "0123456789"), &end, 10);
    const long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    return major < 1000000 && minor < 1000 ? 1000 * major + minor : 0;
}

TermTraits term_traits(const char *name) {
    TermTraits traits = {.edits_images = starts_with(name, "kitty("),
                         .xterm_keyboard = starts_with(name, "XTerm(")};
    for (size_t i = 0; i < sizeof terminals / sizeof *terminals; i++) {
        if (!starts_with(name, terminals[i].name)) continue;
        traits.true_color = true;
        traits.octants = read_version(name) >= terminals[i].octants_since;
    }
    return traits;
}
