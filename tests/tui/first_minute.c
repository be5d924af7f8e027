// The title card, and demos from inside the game.
#include "support/documents.h"
#include "support/program.h"
#include "support/pty.h"

#include <string.h>

static Pty *await_card(Pty *pty) {
    pty_wait_text(pty, "Landscapes");
    return pty;
}

static void click_text(Pty *pty, const char *text) {
    int row = 0;
    while (!strstr(pty_row(pty, row), text)) ck_assert_int_lt(++row, 24);
    const char *line = pty_row(pty, row);
    const int col = (int)(strstr(line, text) - line);
    pty_mouse(pty, PTY_LEFT, col, row);
    pty_release(pty, col, row);
}

static void quit(Pty *pty) {
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
}

TEST(a_key_clears_the_card_and_has_its_usual_use) {
    Pty *pty = await_card(PLAY(NULL));
    ck_assert(!strstr(pty_screen(pty), "Last world"));
    pty_type(pty, "w");
    pty_wait_status(pty, "water");
    pty_wait_no_text(pty, "Landscapes");
    quit(pty);
}

TEST(a_click_beside_the_entries_paints_and_the_next_card_offers_that_world) {
    Pty *pty = await_card(PLAY(NULL));
    pty_mouse(pty, PTY_LEFT, 40, 8);
    pty_release(pty, 40, 8);
    pty_wait_no_text(pty, "Landscapes");
    quit(pty);
    pty = await_card(PLAY("--stats", "stats.json"));
    click_text(pty, "Last world");
    pty_wait_text(pty, "opened your last world");
    quit(pty);
    ck_assert_int_gt(stats_number(file_text("stats.json"), "cells.sand"), 0);
}

TEST(a_choice_from_the_card_is_recorded) {
    Pty *pty = await_card(PLAY("--record", "play.tape"));
    click_text(pty, "Scenes");
    pty_wait_text(pty, "hourglass");
    pty_type(pty, "dam\r");
    pty_wait_text(pty, "hole in the dam");
    quit(pty);
    ck_assert_int_gt(stats_number(HEADLESS("--script", "play.tape", "--stats", "-"), "cells.water"),
                     0);
}

static const char *const without_card[] = {"scree -e 'Sleep 1t'", "scree -o film.cast",
                                           "scree --scene adder", "printf '' | scree"};

TEST_EACH(there_is_no_card_in_tapes_or_films_or_with_piped_keys, COUNT_OF(without_card)) {
    Pty *pty = SHELL_ON((PtySetup){0}, without_card[_i]);
    pty_wait_text(pty, "menu ?");
    ck_assert(!strstr(pty_output(pty), "Landscapes"));
    quit(pty);
}

TEST(a_demo_gives_the_world_back_at_a_key) {
    Pty *pty = PLAY("--stats", "stats.json", "--record", "play.tape");
    pty_wait_status(pty, "sand");
    pty_type(pty, "t:box 0 0 9 9 filled\r:demo dam\r");
    pty_wait_text(pty, "A dam, and a village");
    pty_resize(pty, 100, 30);
    pty_wait_text(pty, "any key returns");
    pty_type(pty, "q");
    pty_wait_status(pty, "stone");
    pty_type(pty, "uU");
    quit(pty);
    const char *stats = file_text("stats.json");
    ck_assert_int_eq(stats_number(stats, "cells.stone"), 100);
    ck_assert_int_eq(stats_number(stats, "width"), 100);
    HEADLESS("--script", "play.tape");
}

TEST(a_demo_gives_the_world_back_at_its_end) {
    const char *before = HEADLESS("-e", "Space Sleep 10t Sleep 10t", "--stats", "-");
    const char *after = HEADLESS("-e", "Space Sleep 10t Command 'demo adder' Sleep 10t", "--stats",
                                 "-", "-o", "film.cast");
    ck_assert_str_eq(stats_hash(after), stats_hash(before));
    assert_contains(file_text("film.cast"), "carry");
}
