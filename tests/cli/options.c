#include "cli/options.h"
#include "support/documents.h"
#include "support/program.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(help_names_every_option_within_80_columns) {
    const char *help = program_output(SCREE("--help"));
    for (const Option *option = option_table; option->help; option++) {
        if (option->name) assert_contains(help, option->name);
        assert_contains(help, option->help);
    }
    for (; *help; help = strchr(help, '\n') + 1) ck_assert_uint_lt(strcspn(help, "\n"), 80);
    ck_assert_str_eq(program_output(SCREE("--version")), "scree " PACKAGE_VERSION "\n");
}
END_TEST

static const struct {
    const char *arguments[4];
    int status;
    const char *error;
} refusals[] = {
    {{"--tikcs=3"}, 2, "unknown option '--tikcs'; did you mean '--ticks'?"},
    {{"-x"}, 2, "unknown option '-x'"},
    {{"--ticks"}, 2, "--ticks: needs a value"},
    {{"--ticks", "-1"}, 2, "--ticks: expected a whole number"},
    {{"--seed", "18446744073709551616"}, 2, "--seed: expected a whole number"},
    {{"--paused=yes"}, 2, "--paused: takes no value"},
    {{"--size", "80"}, 2, "--size: expected a size such as 80x24, not '80'"},
    {{"--size", "8192x8192"}, 2, "--size: a world is 1 to 8192 cells a side"},
    {{"--size", "4294967297x1"}, 2, "--size: a world is 1 to 8192 cells a side"},
    {{"--screen", "0x0"}, 2, "--screen: a screen is from 1x1"},
    {{"--bandwidth", "fast"}, 2, "--bandwidth: expected bytes a second"},
    {{"--color", "8"}, 2, "auto, none, 16, 256 or true"},
    {{"--scene", "hourglas"}, 2, "did you mean 'hourglass'?"},
    {{"--demo", "tuor"}, 2, "did you mean 'tour'?"},
    {{"--generate", "cave"}, 2, "did you mean 'caves'?"},
    {{"-o", "a.avi"}, 2, ".cast"},
    {{"a", "b"}, 2, "only one FILE can be opened"},
    {{"a", "--resume"}, 2, "FILE and --resume both choose the world"},
    {{"-", "--script", "-"}, 2, "cannot both read standard input"},
    {{"--screensaver"}, 2, "add --ticks"},
    {{"--script", "good.txt", "--record", "./good.txt"}, 2, "would replace the input"},
    {{"--pour", "good.txt", "-o", "good.txt"}, 2, "would replace the input"},
    {{"--pour", "good.txt", "-e", "Output good.txt"}, 1, "would replace the input"},
    {{"--script", "good.txt", "-e", "Screenshot good.txt"}, 1, "would replace the input"},
    {{"--record", "good.txt", "-e", "Source good.txt"}, 1, "would replace the input"},
    {{"-o", "a.json", "--stats", "./a.json"}, 1, "two outputs have this name"},
    {{"--record", "a", "--stats", "a"}, 1, "two outputs have this name"},
    {{SOURCE_DIR "/data/demos/dam.tape"}, 1, "play it with --script"},
    {{"missing.txt"}, 1, "missing.txt: No such file"},
    {{"bad.txt"}, 1, "bad.txt:2: "},
    {{"-o", "good.txt/a.txt"}, 1, "good.txt/a.txt: Not a directory"},
    {{"--stats", "/dev/full"}, 1, "/dev/full: No space left"},
    {{"--record", "/dev/full"}, 1, "/dev/full: No space left"},
    {{"--threads", "0"}, 2, "1 to 64"},
    {{"--resume"}, 1, "kept"},
    {{"--pour", "/dev/null"}, 1, "there is no text to pour"},
    {{"-e", "Up", "-e", "Slep 1"}, 1, "-e:2: unknown command 'Slep'"},
    {{"-e", "Ctl+R"}, 1, "did you mean 'Ctrl+R'?"},
    {{"-e", "Alt+Entr"}, 1, "did you mean 'Alt+Enter'?"},
    {{"-e", "Command 'materal oil'"}, 1, "-e:1: unknown command 'materal'"},
    {{"-e", "Command 'material snad'"}, 1, "did you mean 'sand'?"},
    {{"-e", "Set Scene dan"}, 1, "-e:1: unknown scene 'dan'"},
    {{"-e", "Output a.avi"}, 1, ".gif"},
    {{"-e", "Screenshot a.jpg"}, 1, "-e:1: a.jpg: a screenshot ends in .txt or .png"},
    {{"-e", "Wait+Screen@1s /never/"}, 1, "-e:1: Wait timed out"},
    {{"-e", "Enter Wait@5t Still"}, 1, "-e:1: Wait timed out"},
    {{"--restricted", "-e", "Source good.txt"}, 1, "this tape may not read other files"},
    {{"--restricted", "-e", "Screenshot a.txt"}, 1, "cannot write files under --restricted"},
};

TEST_EACH(a_mistake_gets_one_line_and_its_status, COUNT_OF(refusals)) {
    put_file("good.txt", "#\n");
    put_file("bad.txt", "#\n\x01\n");
    const char *const *given = refusals[_i].arguments;
    const Outcome outcome = SCREE("--headless", given[0], given[1], given[2], given[3]);
    assert_contains(outcome.err, refusals[_i].error);
    ck_assert_int_eq(outcome.status, refusals[_i].status);
    ck_assert_int_eq(strncmp(outcome.err, "scree: ", 7), 0);
    ck_assert_str_eq(strchr(outcome.err, '\n'), "\n");
    ck_assert_str_eq(outcome.out, "");
}
END_TEST

#define PIPED(input, ...) program_output(SCREE_WITH_INPUT(input, "--headless", __VA_ARGS__))
#define STAT(member, ...) stats_number(HEADLESS("--stats", "-", __VA_ARGS__), member)

TEST(a_drawing_runs_for_its_ticks) {
    const char *drawing = "#:#\n#.#\n#~#\n";
    ck_assert_str_eq(PIPED(drawing, "-", "-o", "-"), drawing);
    const char *stats = PIPED(drawing, "-", "--ticks", "200", "-o", "a.txt", "--stats", "-");
    ck_assert_str_eq(file_text("a.txt"), "#.#\n#~#\n#:#\n");
    ck_assert_int_eq(stats_number(stats, "width"), 3);
    ck_assert_int_eq(stats_number(stats, "ticks"), 200);
    ck_assert_int_eq(stats_number(stats, "awake"), 0);
    ck_assert_int_eq(stats_number(stats, "cells.stone"), 6);
    ck_assert_int_eq(stats_number(stats, "amount.water"), 1024);
    ck_assert_int_eq(count_files("."), 1);
}
END_TEST

static const char *const paces[] = {"Space", "Type '+++ '", "Type '-- '",
                                    "Command 'tick-rate 7' Space"};

TEST_EACH(ticks_stop_exactly_at_any_speed_and_rest_is_free, COUNT_OF(paces)) {
    ck_assert_int_eq(STAT("ticks", "-e", paces[_i], "--ticks", "999999999999"),
                     STAT("ticks", "-e", paces[_i]) + 999999999999);
}
END_TEST

TEST(a_paused_run_ends_with_no_ticks) {
    ck_assert_int_eq(STAT("ticks", "--paused", "--ticks", "50"), 0);
}
END_TEST

TEST(the_world_takes_its_size_from_the_option_the_tape_or_the_screen) {
    ck_assert_int_eq(STAT("height", NULL), 46);
    ck_assert_int_eq(STAT("height", "--screen", "9x5"), 8);
    ck_assert_int_eq(STAT("height", "-e", "Set Size 5x6"), 6);
    ck_assert_int_eq(STAT("height", "-e", "Set Size 5x6", "--size", "5x7"), 7);
}
END_TEST

#define HASH_OF_POUR(...) stats_hash(HEADLESS(__VA_ARGS__, "-e", "Enter Sleep 1", "--stats", "-"))

TEST(the_seed_comes_from_the_option_or_the_tape_or_is_one) {
    ck_assert_str_eq(HASH_OF_POUR("-e", ""), HASH_OF_POUR("--seed", "1"));
    ck_assert_str_ne(HASH_OF_POUR("-e", ""), HASH_OF_POUR("--seed", "7"));
    ck_assert_str_eq(HASH_OF_POUR("-e", "Set Seed 7"),
                     HASH_OF_POUR("--seed", "7", "-e", "Set Seed 8"));
}
END_TEST

TEST(the_number_of_threads_cannot_change_a_world) {
    enum { LINE = 1025, HEIGHT = 320 };
    static char drawing[LINE * HEIGHT + 1];
    for (int i = 0; i < LINE * HEIGHT; i++) drawing[i] = (char)(i % LINE ? ".:~.:.."[i % 7] : '\n');
    put_file("rain.txt", drawing + 1);
    const char *alone = HEADLESS("rain.txt", "--threads", "1", "--ticks", "9", "--stats", "-");
    const char *shared = HEADLESS("rain.txt", "--threads", "3", "--ticks", "9", "--stats", "-");
    ck_assert_int_eq(stats_number(shared, "threads"), 3);
    ck_assert_int_gt(stats_number(shared, "awake"), 8192);
    ck_assert_str_eq(stats_hash(shared), stats_hash(alone));
    ck_assert_int_eq(STAT("threads", "--threads", "3", "-e", "Command reset Type u"), 3);
    ck_assert_int_eq(STAT("threads", "--restricted"), 1);
}
END_TEST

TEST(only_ticks_count_as_time_spent_on_ticks) {
    assert_contains(HEADLESS("--generate", "caves", "--stats", "-"),
                    "\"step_seconds\": 0.0, \"step_wall_seconds\": 0.0,");
}
END_TEST

TEST(a_kernel_can_be_forced) {
    setenv("SCREE_KERNEL", "base", 1);
    assert_contains(HEADLESS("--stats", "-"), "\"kernel\": \"base\"");
    setenv("SCREE_KERNEL", "mmx", 1);
    ck_assert_int_eq(SCREE("--headless").status, 1);
}
END_TEST

TEST(the_config_folder_adds_materials_but_cannot_change_a_tape) {
    const char *hash = HASH_OF_POUR("-e", "");
    ck_assert(mkdir(".config", 0700) == 0 && chdir(".config") == 0);
    ck_assert(mkdir("scree", 0700) == 0 && mkdir("scree/materials", 0700) == 0);
    put_file("scree/materials/mine.ini",
             "[goo]\nsymbol = \";\"\nphase = liquid\ndensity = 1200\n[sand]\nfriction = 3\n");
    put_file("scree/settings.ini", "brush = 9\n");
    assert_contains(program_output(SCREE("--list-materials")), "\ngoo\t;\tliquid\n");
    ck_assert_str_eq(HASH_OF_POUR("-e", "Command 'material goo' Command 'material sand'"), hash);
}
END_TEST

TEST(a_link_is_poured_as_its_words_and_too_many_lines_are_named) {
    const char *links = "\033]8;;file:///a\033\\a\033]8;;\033\\\033]8;;file:///b\ab\033]8;;\a\n";
    ck_assert_str_eq(PIPED(links, "--pour", "-", "--size", "2x2", "-o", "-"), "::\n::\n");
    static char many[WORLD_MAX_SIDE / 2 + 2];
    memset(many, '\n', sizeof many - 1);
    many[sizeof many - 2] = 'x';
    put_file("many.txt", many);
    assert_contains(SCREE("--headless", "--pour", "many.txt").err, "at most 4096 lines");
}

TEST(text_is_poured_in_its_own_shape) {
    const char *text = "\033[1;31mA\033[0m_\r\n\xc3\xa9 '\n";
    ck_assert_str_eq(PIPED(text, "--pour", "-", "--size", "5x6", "-e", "Sleep 1s", "-o", "-"),
                     ".....\n.....\n.:...\n.::..\n.:.:.\n.:...\n");
    const char *stats =
        PIPED(text, "--pour", "-", "--screen", "2x9", "--ticks", "200", "--stats", "-");
    ck_assert_int_eq(stats_number(stats, "width"), 3);
    ck_assert_int_eq(stats_number(stats, "cells.sand"), 6);
    ck_assert_int_eq(stats_number(stats, "awake"), 0);
}
END_TEST
