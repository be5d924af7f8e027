#include "tui/term_caps.h"

#include "io/rgb.h"
#include "tui/environment.h"
#include "tui/sequences.h"
#include "tui/term_names.h"

#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

// What nearly every terminal of today can pass for.
#define COMMON_TERM "xterm-256color"

enum { FIRST_VT220_CLASS = 61, VTE_CLASS = 65, SIXEL_FEATURE = 4, MOST_CELL_PIXELS = 256 };

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// SSH passes on the name of the client's locale, which the host may not have. So a name that
// gives its encoding, after a dot, is believed.
static bool locale_is_utf8(void) {
    const char *name = environment_get(environment_has("LC_ALL")     ? "LC_ALL"
                                       : environment_has("LC_CTYPE") ? "LC_CTYPE"
                                                                     : "LANG");
    const locale_t locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    if (locale && *name && !strchr(name, '.')) {
        const locale_t usual = uselocale(locale);
        name = nl_langinfo(CODESET);
        uselocale(usual);
    }
    const bool utf8 = strstr(name, "UTF-8") || strstr(name, "utf-8") || strstr(name, "UTF8") ||
                      strstr(name, "utf8");
    if (locale) freelocale(locale);
    return utf8;
}

// Some terminals export "FOREGROUND;BACKGROUND". A reply from the terminal overrules it.
static bool seems_light(void) {
    const char *background = strrchr(environment_get("COLORFGBG"), ';');
    return background && (strcmp(background, ";7") == 0 || strcmp(background, ";15") == 0);
}

static bool is_linux_console(void) {
    return starts_with(environment_get("TERM"), "linux");
}

// It keeps a query about colours, and asks again whenever the window is shown, long after the game.
static bool is_gnu_screen(void) {
    return environment_has("STY") ||
           (starts_with(environment_get("TERM"), "screen") && !environment_has("TMUX"));
}

static void raise_colors(TermCaps *caps, int colors) {
    if (caps->choice == COLORS_AUTO && caps->display.colors && caps->display.colors < colors)
        caps->display.colors = colors;
}

static void choose_colors(TermCaps *caps) {
    static const int chosen[] = {0, 0, 16, 256, TRUE_COLORS};
    const bool automatic = caps->choice == COLORS_AUTO && !environment_has("NO_COLOR");
    if (!caps->terminfo.ansi) return;
    caps->display.colors = automatic ? caps->terminfo.colors : chosen[caps->choice];
    // Tmux fits colours to the terminal outside it. Screen only passes on that one's COLORTERM.
    if (environment_has("STY")) return;
    if (environment_has("TMUX")) raise_colors(caps, 256);
    const char *claim = environment_get("COLORTERM");
    if (strcmp(claim, "truecolor") == 0 || strcmp(claim, "24bit") == 0)
        raise_colors(caps, TRUE_COLORS);
}

static void learn_name(TermCaps *caps, const char *name) {
    const TermTraits traits = term_traits(name);
    if (caps->multiplexed) return;
    if (traits.true_color) raise_colors(caps, TRUE_COLORS);
    if (traits.octants && caps->display.fine && !environment_has("SCREE_FINE"))
        caps->display.fine = FINE_OCTANTS;
    caps->skips_unknown |= traits.true_color;
    caps->edits_images |= traits.edits_images;
    caps->xterm_keyboard |= traits.xterm_keyboard;
}

static bool choose_fine_glyphs(Display *display, Error *error) {
    const char *wish = environment_get("SCREE_FINE");
    const bool octants = strcmp(wish, "octants") == 0;
    if (*wish && !octants && strcmp(wish, "sextants") != 0)
        return fail(error, "SCREE_FINE: expected octants or sextants, not '%.40s'", wish);
    if (display->unicode && (*wish || !is_linux_console()))
        display->fine = octants ? FINE_OCTANTS : FINE_SEXTANTS;
    return true;
}

bool term_caps_init(TermCaps *caps, ColorChoice choice, Error *error) {
    const char *term = environment_get("TERM");
    *caps = (TermCaps){.choice = choice, .sixel_colors = 16};
    if (!*term || !terminfo_read(&caps->terminfo, term)) {
        if (!terminfo_read(&caps->terminfo, COMMON_TERM))
            return fail(error, "this system's terminfo does not describe " COMMON_TERM);
        caps->terminfo.repeats = false;
    }
    if (!caps->terminfo.moves_cursor)
        return fail(error,
                    "TERM=%.40s cannot move its cursor: set TERM to your kind of terminal, such as "
                    "xterm, or use --headless",
                    term);
    caps->display =
        (Display){.unicode = caps->terminfo.ansi && locale_is_utf8(), .light = seems_light()};
    caps->multiplexed = environment_has("TMUX") || is_gnu_screen() || starts_with(term, "tmux");
    choose_colors(caps);
    if (!choose_fine_glyphs(&caps->display, error)) return false;
    learn_name(caps, term);
    return true;
}

bool term_caps_ask(TermCaps *caps, Buffer *queries) {
    const bool asking = caps->terminfo.ansi && !is_linux_console() && !is_gnu_screen();
    caps->round = asking ? ASKING_NAME : ASKING_DONE;
    if (!asking) return false;
    if (caps->display.colors) buffer_add_text(queries, ASK_BACKGROUND);
    // Many a terminal has 256 colours though its TERM claims 8, as a stock xterm does.
    if (caps->choice == COLORS_AUTO && caps->display.colors && caps->display.colors < 256)
        buffer_add_text(queries, ASK_PALETTE);
    buffer_add_text(queries, ASK_NAME ASK_IDENTITY);
    return true;
}

// `identity` is such as "62;4;22c": the class of terminal, then its features.
static bool ask_features(TermCaps *caps, const char *identity, Buffer *queries) {
    char *at;
    const long class = strtol(identity, &at, 10);
    if (caps->multiplexed || (!caps->skips_unknown && class < FIRST_VT220_CLASS)) return false;
    while (*at == ';')
        if (strtol(at + 1, &at, 10) == SIXEL_FEATURE) caps->graphics = GRAPHICS_SIXEL;
    if (caps->graphics == GRAPHICS_SIXEL) buffer_add_text(queries, ASK_SIXEL_COLORS);
    if (class == VTE_CLASS) buffer_add_text(queries, ASK_VERSION);
    if (caps->choice == COLORS_AUTO && caps->display.colors)
        buffer_add_text(queries, ASK_TRUE_COLOR);
    buffer_add_text(queries, ASK_SYNCHRONIZED ASK_PIXEL_MOUSE ASK_KEYBOARD ASK_CELL_SIZE
                                 ASK_KITTY_GRAPHICS ASK_IDENTITY);
    return true;
}

// `text` is "RRRR/GGGG/BBBB", with one to four digits in each part.
static void read_background(TermCaps *caps, const char *text) {
    Rgb rgb = 0;
    for (int i = 0; i < 3; i++) {
        char *end;
        const unsigned long part = strtoul(text, &end, 16);
        if (end == text || end - text > 4 || (i < 2 && *end != '/')) return;
        rgb = rgb << 8 | (Rgb)(part * 255 / ((1UL << 4 * (end - text)) - 1) & 0xff);
        text = end + 1;
    }
    caps->display.light = rgb_luma(rgb) > 127;
}

static void set_cell_size(Display *display, long width, long height) {
    if (width < 2 || height < 4 || width > MOST_CELL_PIXELS || height > MOST_CELL_PIXELS) return;
    display->cell_width = (int)width;
    display->cell_height = (int)height;
}

// What follows `start` in a reply, or NULL if it starts otherwise.
static const char *after(const char *reply, const char *start) {
    return starts_with(reply, start) ? reply + strlen(start) : NULL;
}

// `state` ends a reply to DECRQM. From 1 to 3, the mode is on or can be turned on.
static bool has_mode(const char *state) {
    return state && *state >= '1' && *state <= '3';
}

static void read_reply(TermCaps *caps, const char *reply) {
    const char *rest;
    if ((rest = after(reply, "]11;rgb:")) || (rest = after(reply, "]11;rgba:")))
        read_background(caps, rest);
    if (after(reply, "]4;255;rgb:")) raise_colors(caps, 256);
    if ((rest = after(reply, "P>|"))) {
        caps->multiplexed |= starts_with(rest, "tmux");
        caps->skips_unknown = true;
        learn_name(caps, rest);
    }
    if ((rest = after(reply, "[>65;"))) { // older versions of VTE tell their name in no other way
        char name[32];
        snprintf(name, sizeof name, "VTE(%s", rest);
        if (strtol(rest, NULL, 10) > 3600) learn_name(caps, name);
    }
    if (after(reply, "P1$r") && (strstr(reply, "1:2:3") || strstr(reply, "1;2;3")))
        raise_colors(caps, TRUE_COLORS);
    caps->synchronizes |= has_mode(after(reply, "[?2026;"));
    caps->pixel_mouse |= has_mode(after(reply, "[?1016;"));
    caps->kitty_keyboard |= after(reply, "[?") && strchr(reply, 'u');
    if (after(reply, "_G") && strstr(reply, ";OK")) caps->graphics = GRAPHICS_KITTY;
    if ((rest = after(reply, "[?1;0;")) && strchr(rest, 'S'))
        caps->sixel_colors = (int)strtol(rest, NULL, 10);
    if ((rest = after(reply, "[6;")) && strchr(rest, ';') && strchr(rest, 't')) {
        set_cell_size(&caps->display, strtol(strchr(rest, ';') + 1, NULL, 10),
                      strtol(rest, NULL, 10));
        caps->tells_cell_size = true;
    }
}

static void settle_pixels(TermCaps *caps) {
    Display *display = &caps->display;
    const bool can = caps->graphics && display->cell_width && display->colors;
    if (caps->round == ASKING_DONE) display->pixels = can ? PIXELS_SHOWN : PIXELS_UNSUPPORTED;
}

bool term_caps_take_reply(TermCaps *caps, const char *reply, Buffer *queries) {
    const bool identity = after(reply, "[?") && reply[strlen(reply) - 1] == 'c';
    const bool asked =
        identity && caps->round == ASKING_NAME && ask_features(caps, after(reply, "[?"), queries);
    if (identity)
        caps->round = asked ? ASKING_FEATURES : ASKING_DONE;
    else
        read_reply(caps, reply);
    settle_pixels(caps);
    return asked;
}

// The line discipline's size may count the window's margin, so the terminal's own word is better.
void term_caps_resized(TermCaps *caps, int cell_width, int cell_height, Buffer *queries) {
    if (caps->tells_cell_size)
        buffer_add_text(queries, ASK_CELL_SIZE);
    else
        set_cell_size(&caps->display, cell_width, cell_height);
    settle_pixels(caps);
}
