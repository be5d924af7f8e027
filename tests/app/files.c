#include "app/files.h"
#include "support/documents.h"
#include "support/player.h"
#include "support/program.h"

#include <string.h>
#include <unistd.h>

#define DATA ".local/share/scree/"

static Files files;

static Game *start(void) {
    Game *game = play_world(PICTURE("....", "....", "#::#", "####"), 80, 24);
    files_attach(&files, game);
    return game;
}

static void finish(Game *game) {
    Error error;
    ck_assert(files_detach(game, &error));
    game_free(game);
}

static bool holds_world(const char *path, const Game *game) {
    World *saved = must_open(path);
    const bool same = world_hash(saved) == world_hash(game->world);
    world_free(saved);
    return same;
}

static void assert_fails(Game *game, const char *line, const char *part) {
    const uint64_t hash = world_hash(game->world);
    Error error;
    ck_assert_msg(!command_run(game, line, &error), "%s should fail", line);
    assert_contains(error.text, part);
    ck_assert_uint_eq(world_hash(game->world), hash);
}

// Answers no.
static bool asks(Game *game, const char *line) {
    command(game, line);
    const bool asked = game->menu.kind == MENU_QUESTION;
    if (asked) type(game, "n");
    return asked;
}

TEST(the_first_save_asks_for_a_name_and_later_ones_reuse_it) {
    Game *game = start();
    type(game, "\023my castle\r");
    ck_assert_str_eq(game->notice.text, "saved ~/" DATA "my castle.scree");
    type(game, "w ");
    ck_assert(!holds_world(DATA "my castle.scree", game));
    type(game, "\023");
    ck_assert(holds_world(DATA "my castle.scree", game));
    type(game, "r:open my castle\r");
    assert_contains(game->notice.text, "opened my castle.scree");
    ck_assert(holds_world(DATA "my castle.scree", game));
    ck_assert(!asks(game, "w"));
    finish(game);
}

static const char *const names[][2] = {
    {"here.scree", "here.scree"},        {"./here", "here.scree"}, {"~/home.TXT", "home.TXT"},
    {"take 1.5", DATA "take 1.5.scree"}, {"-", DATA "-.scree"},    {"'a b.json'", "a b.json"},
};

TEST_EACH(a_name_saves_to_its_place_and_opens_from_it, COUNT_OF(names)) {
    Game *game = start();
    char line[100];
    snprintf(line, sizeof line, "save %s", names[_i][0]);
    command(game, line);
    ck_assert_int_eq(access(names[_i][1], F_OK), 0);
    command(game, "reset");
    snprintf(line, sizeof line, "open %s", names[_i][0]);
    command(game, line);
    ASSERT_PICTURE(game->world, "....", "....", "#::#", "####");
    finish(game);
}

TEST(another_file_is_replaced_only_on_yes) {
    Game *game = start();
    put_file("other.scree", "precious");
    type(game, ":save other.scree\r\r");
    ck_assert(asks(game, "wq other.scree") && !game->quit);
    ck_assert_str_eq(file_text("other.scree"), "precious");
    type(game, ":save other.scree\ry");
    ck_assert(holds_world("other.scree", game));
    ck_assert(!asks(game, "wq") && game->quit);
    finish(game);
}

TEST(the_current_file_is_asked_about_once_it_holds_another_world) {
    Game *game = start();
    command(game, "save a.scree");
    command(game, "resize 10x10");
    ck_assert(!asks(game, "save"));
    command(game, "reset");
    ck_assert(asks(game, "save"));
    command(game, "open a.scree");
    ck_assert(!asks(game, "save"));
    command(game, "undo");
    ck_assert(asks(game, "save"));
    command(game, "open a.scree");
    Error error;
    ck_assert(file_write("a.scree", "another program's", 17, &error));
    ck_assert(asks(game, "save"));
    finish(game);
}

TEST(a_rewind_into_an_earlier_world_does_not_save_over_the_later_one) {
    Game *game = start();
    type(game, " :step 30\r:scene dam\r:save dam\r:step 5\r<");
    ck_assert(world_width(game->world) == 4 && asks(game, "save"));
    type(game, ">");
    ck_assert(!asks(game, "save"));
    finish(game);
}

TEST(save_and_quit_quits_once_its_questions_are_answered) {
    Game *game = start();
    put_file("a.scree", "old");
    type(game, ":wq\ra.scree\r");
    ck_assert(!game->quit);
    type(game, "y");
    ck_assert(game->quit && holds_world("a.scree", game));
    game->quit = false;
    type(game, ":q!\r");
    ck_assert(game->quit);
    finish(game);
}

static void click_command(Game *game, const char *name) {
    click_on(game, "menu");
    click_on(game, name);
}

TEST(the_mouse_alone_saves_worlds_and_stamps) {
    Game *game = start();
    click_command(game, "save");
    ck_assert(holds_world(DATA "world-1.scree", game));
    click_command(game, "save-as");
    ck_assert(holds_world(DATA "world-2.scree", game));
    command(game, "select all");
    click_command(game, "save-stamp");
    ck_assert(holds_world(DATA "stamps/stamp-1.scree", game));
    finish(game);
}

TEST(a_lossy_format_says_so_and_never_takes_over_unasked) {
    Game *game = start();
    command(game, "save a.scree");
    command(game, "save a.txt");
    assert_contains(game->notice.text, "saved a.txt: drops ");
    command(game, "save");
    ck_assert_str_eq(game->notice.text, "saved a.scree");
    command(game, "open a.txt");
    ck_assert(asks(game, "save"));
    command(game, "save!");
    ck_assert(!asks(game, "save"));
    finish(game);
}

TEST(a_failure_leaves_the_world_and_the_file_as_they_were) {
    Game *game = start();
    command(game, "save castle");
    put_file("cut.scree", "\x89scree\r\n\1");
    ck_assert_int_eq(mkfifo("pipe.txt", 0600), 0);
    assert_fails(game, "open cut.scree", "damaged or cut short");
    assert_fails(game, "open castel", "castel: no such file; did you mean 'castle'?");
    assert_fails(game, "open pipe.txt", "not a regular file");
    assert_fails(game, "save! pipe.txt", "not a regular file");
    assert_fails(game, "save a.bmp", "use .scree, .txt, .json or .png");
    assert_fails(game, "save no/such/folder", "No such file or directory");
    Error error;
    limit_file_size(100);
    const bool saved = command_run(game, "wq", &error);
    limit_file_size(-1);
    ck_assert(!saved && !game->quit && holds_world(DATA "castle.scree", game));
    finish(game);
}

TEST(a_tape_writes_only_below_the_current_directory) {
    Game *game = start();
    command(game, "save outside");
    ck_assert(!mkdir("work", 0700) && !chdir("work") && !symlink("../escaped.scree", "link.scree"));
    files.confined = true;
    command(game, "select all");
    static const char *const lines[] = {"save", "save! ../up", "w ~/up.txt", "wq link",
                                        "save-stamp ../up"};
    for (int i = 0; i < COUNT_OF(lines); i++)
        assert_fails(game, lines[i], "only below the current directory");
    command(game, "save bare");
    ck_assert(holds_world("bare.scree", game));
    ck_assert_int_eq(count_files(".."), 2);
    finish(game);
}

TEST(a_restricted_game_refuses_every_file_command) {
    Game *game = start();
    game->restricted = true;
    int refused = 0;
    EACH_COMMAND (table, known) {
        if (strcmp((*table)->group, "files") != 0) continue;
        char line[100];
        snprintf(line, sizeof line, "%s name", known->name);
        assert_fails(game, line, "restricted");
        refused++;
    }
    ck_assert(refused > 0 && count_files(".") == 0);
    finish(game);
}

TEST(a_stamp_outlives_its_game) {
    Game *game = start();
    assert_fails(game, "stamp", "no stamps yet");
    assert_fails(game, "save-stamp cup", "select something");
    command(game, "select all");
    command(game, "save-stamp cup");
    ck_assert(asks(game, "save-stamp cup"));
    finish(game);

    game = play_screen(80, 24);
    files_attach(&files, game);
    type(game, ":stamp c\t\rP");
    ck_assert_int_eq(cells_of(game->world, "stone"), 6);
    type(game, ":stamp\r");
    ck_assert_str_eq(picker_preview(game)->caption.text, "4x4");
    finish(game);
}

TEST(the_picker_previews_and_opens) {
    Game *game = start();
    command(game, "save castle");
    put_file("notes\033[2J.txt", "\tnotes");
    type(game, ":open no\t");
    ck_assert_str_eq(game->prompt.text, "open no");
    type(game, "\033r\017castle");
    ASSERT_PICTURE(picker_preview(game)->world, "....", "....", "#::#", "####");
    type(game, "\025notes");
    ck_assert(!picker_preview(game)->world);
    assert_contains(picker_preview(game)->caption.text, "notes?[2J.txt:1: a tab");
    type(game, "\025castle\r");
    ck_assert(holds_world(DATA "castle.scree", game));
    finish(game);
}
