// The manual against the program: its lists match the program's tables, and its examples run.
#include "cli/options.h"
#include "io/catalogue.h"
#include "io/keys.h"
#include "io/materials/fields.h"
#include "io/paths.h"
#include "io/puzzle.h"
#include "io/settings.h"
#include "io/tape/tape.h"
#include "player/command.h"
#include "player/stroke.h"
#include "support/picture.h"
#include "support/program.h"
#include "support/pty.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define GAME SOURCE_DIR "/man/scree.6"
#define FORMATS SOURCE_DIR "/man/scree-formats.5"

static bool begins(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// A page with its escapes undone, until the next call.
static char *read_page(const char *path) {
    static const char *const escapes[][2] = {
        {"\\&", ""}, {"\\-", "-"}, {"\\e", "\\"}, {"\\(aq", "'"}, {"\\(ti", "~"},
    };
    static char page[1 << 18];
    const char *text = file_text(path);
    ck_assert_uint_lt(strlen(text), sizeof page);
    char *end = page;
    while (*text) {
        int i = 0;
        while (i < COUNT_OF(escapes) && !begins(text, escapes[i][0])) i++;
        if (i == COUNT_OF(escapes))
            *end++ = *text++;
        else
            end = stpcpy(end, escapes[i][1]), text += strlen(escapes[i][0]);
    }
    *end = '\0';
    return page;
}

static char *read_section(const char *path, const char *heading) {
    char line[64];
    snprintf(line, sizeof line, "\n.Sh %s\n", heading);
    char *section = strstr(read_page(path), line);
    ck_assert_msg(section, "%s has no section %s", path, heading);
    char *end = strstr(section + 1, "\n.Sh ");
    if (end) *end = '\0';
    return section;
}

// Lists

// Each name is in angle brackets, and is followed by a line ending.
typedef struct {
    char text[1 << 13];
} Names;

static void add(Names *names, const char *prefix, const char *name) {
    const size_t used = strlen(names->text), room = sizeof names->text - used;
    ck_assert_uint_lt(snprintf(names->text + used, room, "<%s%s>\n", prefix, name), room);
}

static void add_all(Names *names, const char *name_of(int index)) {
    for (int i = 0; name_of(i); i++) add(names, "", name_of(i));
}

static void assert_within(Names some, const Names *all, const char *complaint) {
    for (char *names = some.text, *name; (name = strsep(&names, "\n"));)
        ck_assert_msg(strstr(all->text, name), "%s %s", complaint, name);
}

static void assert_same(const Names *manual, const Names *program) {
    assert_within(*program, manual, "the manual lacks");
    assert_within(*manual, program, "the program lacks");
}

static bool is_macro(const char *word) {
    return strlen(word) == 2 && isupper(word[0]) && islower(word[1]);
}

// The items of a section's lists name, with that macro, all of these and nothing else.
static void assert_listed(const char *path, const char *heading, const char *macro,
                          const Names *program) {
    Names manual = {""};
    for (char *lines = read_section(path, heading), *line; (line = strsep(&lines, "\n"));) {
        if (!begins(line, ".It ")) continue;
        bool marked = false;
        for (char *words = line, *word; (word = strsep(&words, " "));) {
            if (strcmp(word, "Pq") == 0) break; // a command's keys
            if (is_macro(word))
                marked = strcmp(word, macro) == 0;
            else if (marked && !strchr(",.", *word))
                add(&manual, "", word);
        }
    }
    assert_same(&manual, program);
}

static void assert_mentioned(const char *path, const char *heading, const Names *program) {
    Names manual = {""};
    for (char *lines = read_section(path, heading), *line; (line = strsep(&lines, "\n"));) {
        if (!begins(line, ".Cm ") && !begins(line, ".Ic ")) continue;
        for (char *words = line, *word; (word = strsep(&words, " "));) add(&manual, "", word);
    }
    assert_within(*program, &manual, "the manual lacks");
}

TEST(every_option_is_listed) {
    Names names = {""};
    for (const Option *option = option_table; option->help; option++) {
        if (option->name) add(&names, "-", option->name);
        if (option->letter) add(&names, "", (char[]){option->letter, '\0'});
    }
    assert_listed(GAME, "OPTIONS", "Fl", &names);
}

TEST(every_landscape_is_named) {
    Names names = {""};
    add_all(&names, landscape_name);
    assert_mentioned(GAME, "OPTIONS", &names);
}

TEST(every_tool_is_listed) {
    Names names = {""};
    for (int tool = 0; tool < TOOL_COUNT; tool++) add(&names, "", tool_names[tool]);
    assert_listed(GAME, "TOOLS", "Cm", &names);
}

TEST(every_command_is_listed) {
    Names names = {""};
    EACH_COMMAND (table, command) {
        add(&names, "", command->name);
        if (command->alias) add(&names, "", command->alias);
    }
    assert_listed(GAME, "COMMANDS", "Ic", &names);
}

static void add_key(Names *names, const char *command, const char *key) {
    char prefix[64];
    snprintf(prefix, sizeof prefix, "%.*s: ", (int)strcspn(command, " "), command);
    add(names, prefix, key);
}

TEST(every_key_is_beside_its_command) {
    static const char item[] = ".It Ic ", bracket[] = " Pq Ic ";
    Names manual = {""}, program = {""};
    EACH_COMMAND (table, command)
        for (const Shortcut *shortcut = command->keys; shortcut && shortcut->key; shortcut++)
            add_key(&program, command->name, key_name(shortcut->key).text);
    for (char *lines = read_section(GAME, "COMMANDS"), *line; (line = strsep(&lines, "\n"));) {
        char *keys = strstr(line, bracket);
        if (!keys || !begins(line, item)) continue;
        keys += strlen(bracket);
        for (char *key; (key = strsep(&keys, " "));) add_key(&manual, line + strlen(item), key);
    }
    assert_same(&manual, &program);
}

TEST(every_material_is_listed) {
    const Materials *materials = builtin_materials();
    Names names = {""};
    for (int kind = 0; kind < materials->count; kind++) add(&names, "", materials->of[kind].name);
    assert_listed(GAME, "MATERIALS", "Cm", &names);
}

TEST(every_scene_and_demo_is_listed) {
    Names names = {""};
    CatalogueEntry entry;
    for (CatalogueKind kind = CATALOGUE_SCENES; kind <= CATALOGUE_DEMOS; kind++)
        for (int i = 0; catalogue_get(kind, i, &entry); i++) add(&names, "", entry.name);
    assert_listed(GAME, "SCENES AND DEMOS", "Cm", &names);
}

TEST(every_puzzle_is_listed) {
    Names names = {""};
    CatalogueEntry entry;
    for (int i = 0; catalogue_get(CATALOGUE_PUZZLES, i, &entry); i++) add(&names, "", entry.name);
    assert_listed(GAME, "PUZZLES", "Cm", &names);
}

TEST(every_key_of_a_puzzle_is_listed) {
    Names names = {""};
    add_all(&names, puzzle_key_name);
    assert_listed(FORMATS, "PUZZLES", "Cm", &names);
}

TEST(every_tape_command_is_listed) {
    Names names = {""};
    add_all(&names, tape_command_name);
    assert_listed(FORMATS, "THE TAPE LANGUAGE", "Ic", &names);
}

TEST(every_key_of_a_tape_is_named) {
    Names names = {""};
    for (Key key = K_UP; key <= K_SHIFT_TAB; key++) add(&names, "", key_name(key).text);
    assert_mentioned(FORMATS, "THE TAPE LANGUAGE", &names);
}

TEST(every_tape_setting_is_listed) {
    Names names = {""};
    add_all(&names, tape_setting_name);
    assert_listed(FORMATS, "TAPE SETTINGS", "Cm", &names);
}

TEST(every_statistic_is_listed) {
    json_t *stats = json_loads(HEADLESS("--puzzle", "pour", "--stats", "-"), 0, NULL), *value;
    Names names = {""};
    const char *key;
    json_object_foreach(stats, key, value) add(&names, "", key);
    json_decref(stats);
    assert_listed(FORMATS, "STATISTICS", "Va", &names);
}

TEST(every_key_of_a_material_is_listed) {
    Names names = {""};
    add(&names, "", "like"); // these two copy the fields, and are none
    add(&names, "", "builtin");
    for (const Field *field = material_fields; field->key; field++) add(&names, "", field->key);
    assert_listed(FORMATS, "MATERIALS", "Cm", &names);
}

TEST(every_behaviour_is_listed) {
    Names names = {""};
    for (int rule = 0; rule_form(rule); rule++) add(&names, "", rule_form(rule)->name);
    assert_listed(FORMATS, "BEHAVIOURS", "Cm", &names);
}

TEST(every_setting_is_listed) {
    Names names = {""};
    add_all(&names, setting_name);
    assert_listed(FORMATS, "SETTINGS", "Cm", &names);
}

// Examples

// With no terminal here, `scree` and `./play` run the program headless.
static void stand_in(const char *name) {
    put_file(name, "#!/bin/sh\nexec '" SCREE_PROGRAM "' --headless \"$@\"\n");
    ck_assert_int_eq(chmod(name, 0700), 0);
}

// Each line that begins "$ " must print the lines that follow it; with none, it must succeed.
static void run_transcript(char *text) {
    while (*text) {
        ck_assert_msg(begins(text, "$ "), "neither a file nor commands: %s", text);
        const char *command = strsep(&text, "\n") + 2, *shown = text;
        while (*text && !begins(text, "$ ")) text = strchr(text, '\n') + 1;
        const char *const argv[] = {"sh", "-c", "PATH=~:$PATH; eval \"$0\" 2>&1", command, NULL};
        const Outcome outcome = program_run(NULL, argv);
        const size_t length = (size_t)(text - shown);
        ck_assert_msg(strlen(outcome.out) == length && strncmp(outcome.out, shown, length) == 0 &&
                          (length || outcome.status == 0),
                      "%s\nended with %d, and printed:\n%.2000s", command, outcome.status,
                      outcome.out);
    }
}

// A display is the file that is named just before it, or else a transcript.
static void run_displays(const char *path) {
    stand_in("scree");
    int count = 0;
    char *rest = read_page(path);
    for (char *line, *before = rest; rest; before = line) {
        line = strsep(&rest, "\n");
        if (!begins(line, ".Bd ")) continue;
        char *display = rest, name[64];
        rest = strstr(rest, "\n.Ed\n") + 1;
        *rest++ = '\0';
        count++;
        if (sscanf(before, ".Pa %63s :", name) != 1) {
            run_transcript(display);
            continue;
        }
        const char *file = begins(name, "~/") ? name + 2 : name;
        Error error;
        ck_assert(path_make_folders(file, &error));
        put_file(file, display);
    }
    ck_assert_int_gt(count, 0);
}

TEST(the_examples_of_the_game_run) {
    run_displays(GAME);
}

TEST(the_examples_of_the_formats_run) {
    run_displays(FORMATS);
    // Only live play reads the settings that they wrote.
    Pty *pty = PLAY(NULL);
    pty_wait_status(pty, "water");
    pty_type(pty, "\f");
    pty_wait_status(pty, "lava");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
}

// A transcript is an indented paragraph that begins with a prompt.
TEST(the_examples_of_the_readme_run) {
    static const char indent[] = "    ";
    stand_in("play");
    int count = 0;
    for (char *rest = read_page(SOURCE_DIR "/README.md"); (rest = strstr(rest, "\n    $ "));
         count++) {
        char transcript[1 << 12] = "", *end = transcript;
        for (rest++; begins(rest, indent); end = stpcpy(end, "\n"))
            end = stpcpy(end, strsep(&rest, "\n") + strlen(indent));
        run_transcript(transcript);
    }
    ck_assert_int_gt(count, 0);
}

TEST(the_readmes_pictures_come_from_tapes_and_are_small) {
    const char *readme = read_page(SOURCE_DIR "/README.md");
    long total = 0;
    for (const char *at = readme; (at = strstr(at, "](docs/pictures/")); at++) {
        char name[32], ending[8], path[PATH_MAX];
        ck_assert_int_eq(sscanf(at, "](docs/pictures/%31[a-z].%7[a-z]", name, ending), 2);
        snprintf(path, sizeof path, SOURCE_DIR "/docs/pictures/%s.%s", name, ending);
        struct stat status;
        ck_assert_msg(stat(path, &status) == 0, "no %s", path);
        total += status.st_size;
        snprintf(path, sizeof path, SOURCE_DIR "/docs/pictures/%s.tape", name);
        ck_assert_int_eq(SCREE("--headless", "--script", path).status, 0);
        snprintf(path, sizeof path, "%s.%s", name, ending);
        ck_assert_msg(stat(path, &status) == 0, "its tape does not write %s", path);
    }
    ck_assert(total > 0 && total < 2000000);
}
