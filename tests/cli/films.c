// Casts and GIFs of a run.
#include "support/documents.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#include <jansson.h>
#include <string.h>

#define POUR "Type 'w' Drag@1s 10 3 70 3 Type 's' Click@1s 40 2 Sleep 1s"

typedef struct {
    int events;
    double seconds;
} CastSummary;

static CastSummary summarise(const char *path) {
    const char *line = file_text(path);
    json_t *header = json_loads(line, JSON_DISABLE_EOF_CHECK, NULL);
    ck_assert_int_eq(json_integer_value(json_object_get(header, "version")), 2);
    json_decref(header);
    CastSummary summary = {0};
    for (line = strchr(line, '\n') + 1; *line; line = strchr(line, '\n') + 1) {
        json_t *event = json_loads(line, JSON_DISABLE_EOF_CHECK, NULL);
        const double seconds = json_number_value(json_array_get(event, 0));
        ck_assert(json_is_string(json_array_get(event, 2)) && seconds >= summary.seconds);
        summary = (CastSummary){summary.events + 1, seconds};
        json_decref(event);
    }
    return summary;
}

TEST(a_cast_is_the_same_every_time_and_changes_nothing) {
    const char *hash = stats_hash(HEADLESS("-e", POUR, "--stats", "-"));
    ck_assert_str_eq(
        stats_hash(HEADLESS("-e", "Output a.cast Output a.gif", "-e", POUR, "--stats", "-")), hash);
    HEADLESS("-e", POUR, "-o", "b.cast");
    ck_assert(strcmp(file_text("a.cast"), file_text("b.cast")) == 0);
    ck_assert_double_eq_tol(summarise("a.cast").seconds, 3.1, 1e-6);
    ck_assert_int_eq(strncmp(file_text("a.gif"), "GIF89a", 6), 0);
}
END_TEST

TEST(framerate_playback_speed_and_hide_shape_a_cast) {
    HEADLESS("-e",
             "Set Framerate 5 Set PlaybackSpeed 2 Hide Enter Sleep 1s Show Sleep 4s Hide Type '?'",
             "-o", "a.cast");
    ck_assert_double_eq_tol(summarise("a.cast").seconds, 2, 1e-6);
    ck_assert_int_eq(summarise("a.cast").events, 5 * 2 + 1);
    ck_assert_ptr_null(strstr(file_text("a.cast"), "Help"));
}
END_TEST

TEST(so_do_the_options_for_a_terminal) {
    HEADLESS("-e", "Enter Sleep 2s", "--fps", "5", "--color", "16", "-o", "a.cast");
    ck_assert_int_eq(summarise("a.cast").events, 5 * 2 + 3);
    ck_assert_ptr_null(strstr(file_text("a.cast"), "38;5;"));
}
END_TEST

TEST(a_gif_is_the_same_whatever_else_is_filmed_and_however) {
    const char *tape = "Set PlaybackSpeed 8 " POUR " Type 'ru' Command 'resize 90x40' Sleep 1";
    HEADLESS("-e", tape, "-o", "a.gif", "-o", "a.cast");
    HEADLESS("-e", tape, "-o", "b.cast");
    ck_assert_int_eq(pty_finish(PLAY("-e", tape, "--ticks", "0", "-o", "b.gif")), 0);
    program_output(program_run(NULL, (const char *[]){"cmp", "a.gif", "b.gif", NULL}));
    ck_assert(strcmp(file_text("a.cast"), file_text("b.cast")) == 0);
}
END_TEST

TEST(asciinema_plays_a_cast_to_the_tapes_last_screen) {
    require_tool("asciinema");
    HEADLESS("-e", POUR, "-e", "Screenshot last.txt", "-o", "a.cast");
    Pty *pty = SHELL_ON(((PtySetup){.cols = 80, .rows = 25}),
                        "asciinema play -s 100 a.cast; printf prompt");
    ck_assert_int_eq(pty_wait_exit(pty), 0);
    const char *expected = file_text("last.txt");
    for (int row = 0; row < 24; row++, expected = strchr(expected, '\n') + 1) {
        const char *shown = pty_row(pty, row);
        ck_assert_uint_eq(strlen(shown), strcspn(expected, "\n"));
        ck_assert_mem_eq(shown, expected, strlen(shown));
    }
    ck_assert_str_eq(pty_row(pty, 24), "prompt");
    pty_finish(pty);
}
END_TEST

TEST(a_live_tape_films_the_same_cast_as_a_headless_one) {
    const char *tape = "Set PlaybackSpeed 8 " POUR;
    HEADLESS("-e", tape, "--ticks", "9", "-o", "a.cast");
    ck_assert_int_eq(pty_finish(PLAY("-e", tape, "--ticks", "9", "-o", "b.cast")), 0);
    ck_assert(strcmp(file_text("a.cast"), file_text("b.cast")) == 0);
    ck_assert_int_eq(count_files("."), 2);
}
END_TEST

TEST(a_tapes_own_outputs_end_where_the_player_takes_over) {
    const char *tape = "Set PlaybackSpeed 8 Output a.cast Output a.txt " POUR;
    HEADLESS("-e", tape);
    const char *cast = file_text("a.cast"), *drawing = file_text("a.txt");
    ck_assert(remove("a.cast") == 0 && remove("a.txt") == 0);
    Pty *pty = PLAY("-e", tape, "-o", "b.txt");
    pty_wait_text(pty, "your turn");
    pty_type(pty, "t q");
    ck_assert_int_eq(pty_finish(pty), 0);
    ck_assert(strcmp(file_text("a.cast"), cast) == 0 && strcmp(file_text("a.txt"), drawing) == 0);
    assert_contains(file_text("b.txt"), "#");
}
END_TEST
