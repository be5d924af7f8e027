// What is asked of each terminal, and what is made of its answers.
#include "tui/term_caps.h"

#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *term;
    const char *first[3], *second[6]; // its replies to each round of queries
    bool asked_more;
    int colors;
    FineGlyphs fine;
    GraphicsProtocol graphics;
} terminals[] = {
    {"xterm",
     {"P>|XTerm(379)", "[?64;1;2;6;9;15;16;17;18;21;22;28c"},
     {"P1$r0;48:2::1:2:3m", "[?2026;0$y", "[?1016;2$y", "[?64;1c"},
     true,
     TRUE_COLORS,
     FINE_SEXTANTS,
     GRAPHICS_NONE},
    {"xterm",
     {"]4;255;rgb:ee/ee/ee", "P>|XTerm(379)", "[?63;1;2;4;6c"},
     {"[?1;0;16S", "P1$r0;48:5:16m", "[6;13;6t", "[?63;1c"},
     true,
     256,
     FINE_SEXTANTS,
     GRAPHICS_SIXEL},
    {"xterm-kitty",
     {"P>|kitty(0.26.5)", "[?62;c"},
     {"[?2026;2$y", "[?0u", "[6;18;9t", "_Gi=31;OK", "[?62;c"},
     true,
     TRUE_COLORS,
     FINE_SEXTANTS,
     GRAPHICS_KITTY},
    {"xterm-256color",
     {"P>|kitty(0.40.1)", "[?62;c"},
     {"[6;18;9t", "_Gi=31;EINVAL:off", "[?62;c"},
     true,
     TRUE_COLORS,
     FINE_OCTANTS,
     GRAPHICS_NONE},
    {"xterm-256color",
     {"[?65;1;9c"},
     {"[>65;7006;1c", "[?65;1;9c"},
     true,
     TRUE_COLORS,
     FINE_SEXTANTS,
     GRAPHICS_NONE},
    {"xterm-256color",
     {"P>|VTE(7800)", "[?61;1;21c"},
     {"[?61c"},
     true,
     TRUE_COLORS,
     FINE_OCTANTS,
     GRAPHICS_NONE},
    {"xterm", {"[?6c"}, {0}, false, 8, FINE_SEXTANTS, GRAPHICS_NONE},              // PuTTY
    {"xterm-256color", {"[?1;2c"}, {0}, false, 256, FINE_SEXTANTS, GRAPHICS_NONE}, // Apple's
    {"xterm-256color", {"P>|tmux 3.4", "[?1;2;4c"}, {0}, false, 256, FINE_SEXTANTS, GRAPHICS_NONE},
    {"linux", {0}, {0}, false, 8, FINE_NONE, GRAPHICS_NONE},
};

static TermCaps caps;
static Buffer queries;

static void start(const char *term, ColorChoice choice) {
    static const char *const others[] = {"TMUX", "STY", "COLORTERM", "NO_COLOR", "SCREE_FINE"};
    for (int i = 0; i < COUNT_OF(others); i++) unsetenv(others[i]);
    setenv("LC_ALL", "C.UTF-8", 1);
    setenv("TERM", term, 1);
    ck_assert(term_caps_init(&caps, choice, &(Error){0}));
    term_caps_ask(&caps, &queries);
}

static bool was_asked(const char *query) {
    buffer_add(&queries, "", 1);
    queries.size--;
    return strstr(queries.bytes, query);
}

static void answer(const char *const *replies, int most) {
    for (int i = 0; i < most && replies[i]; i++) term_caps_take_reply(&caps, replies[i], &queries);
}

TEST_EACH(each_terminal_gets_what_it_can_show, COUNT_OF(terminals)) {
    start(terminals[_i].term, COLORS_AUTO);
    ck_assert(!was_asked("\033P") && !was_asked("\033_") && !was_asked("$p"));
    answer(terminals[_i].first, COUNT_OF(terminals[_i].first));
    ck_assert_int_eq(was_asked("\033P") || was_asked("\033_") || was_asked("$p"),
                     terminals[_i].asked_more);
    answer(terminals[_i].second, COUNT_OF(terminals[_i].second));
    ck_assert_int_eq(caps.round, ASKING_DONE);
    ck_assert_int_eq(caps.display.colors, terminals[_i].colors);
    ck_assert_int_eq(caps.display.fine, terminals[_i].fine);
    ck_assert_int_eq(caps.graphics, terminals[_i].graphics);
    ck_assert_int_eq(caps.display.pixels == PIXELS_SHOWN, terminals[_i].graphics != GRAPHICS_NONE);
}

TEST(a_chosen_number_of_colours_stays) {
    start("xterm-kitty", COLORS_256);
    answer((const char *[]){"P>|kitty(0.40.1)", "[?62;c", "P1$r48:2:1:2:3m", "[?62;c"}, 4);
    ck_assert_int_eq(caps.display.colors, 256);
}

TEST(an_image_needs_the_size_of_a_character) {
    start("xterm-256color", COLORS_AUTO);
    answer((const char *[]){"[?62;4c", "[?62;4c"}, 2);
    ck_assert_int_eq(caps.display.pixels, PIXELS_UNSUPPORTED);
    term_caps_resized(&caps, 10, 20, &queries);
    ck_assert_int_eq(caps.display.pixels, PIXELS_SHOWN);
}

TEST(the_background_is_read_in_any_precision) {
    start("xterm-256color", COLORS_AUTO);
    answer((const char *[]){"]11;rgb:ffff/f/dd"}, 1);
    ck_assert(caps.display.light);
    answer((const char *[]){"]11;rgb:00", "]10;rgb:0/0/0"}, 2);
    ck_assert(caps.display.light);
    answer((const char *[]){"]11;rgb:1/1/f"}, 1);
    ck_assert(!caps.display.light);
}
