#include "tui/terminfo.h"

#include "view/display.h"

#include <curses.h>
#include <stdio.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

// Leaves out their padding. Those of curses' own start would also reset the palette.
static void join_capabilities(char text[SEQUENCE_SIZE], const char *const *names) {
    for (; *names; names++) {
        const char *part = tigetstr(*names);
        const size_t length = strlen(text);
        if (part)
            snprintf(text + length, SEQUENCE_SIZE - length, "%.*s", (int)strcspn(part, "$"), part);
    }
}

static bool is_ansi(const char *capability) {
    return capability && strncmp(capability, "\033[", 2) == 0;
}

static void describe(Terminfo *terminfo) {
    const int count = is_ansi(cursor_address) ? tigetnum("colors") : 0;
    *terminfo = (Terminfo){
        .moves_cursor = cursor_address,
        .ansi = is_ansi(cursor_address),
        .colors = count > 256    ? TRUE_COLORS
                  : count == 256 ? 256
                  : count >= 16  ? 16
                  : count >= 8   ? 8
                                 : 0,
        .erases_chars = is_ansi(erase_chars),
        .erases_colored = back_color_erase,
        .repeats = repeat_char && strstr(repeat_char, "%db"),
        .wraps_at_once = auto_right_margin && !eat_newline_glitch,
    };
    // Some terminals, such as st, send Delete and Insert as their entry says only after smkx.
    join_capabilities(terminfo->opening,
                      (const char *[]){"smcup", "smkx", "civis", "sgr0", "smam", NULL});
    join_capabilities(terminfo->closing,
                      (const char *[]){"sgr0", "clear", "cnorm", "rmkx", "rmcup", NULL});
}

bool terminfo_read(Terminfo *terminfo, const char *name) {
    TERMINAL *current = set_curterm(NULL);
    int status;
    const bool known = setupterm(name, STDERR_FILENO, &status) == OK;
    if (known) describe(terminfo);
    TERMINAL *read = set_curterm(current);
    if (read) del_curterm(read);
    return known;
}
