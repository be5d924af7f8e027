#include "script/game.h"
#include "support/documents.h"
#include "support/player.h"
#include "support/program.h"

#include <string.h>
#include <unistd.h>

#define DATA ".local/share/scree/"

static Game game;

static Player *start(void) {
    Player *player = play_world(PICTURE("....", "....", "#::#", "####"), 80, 24);
    game_attach(&game, player);
    return player;
}

static void finish(Player *player) {
    Error error;
    ck_assert(game_detach(&game, &error));
    solo_free(player);
}

static bool holds_world(const char *path, const Player *player) {
    World *saved = must_open(path);
    const bool same = world_hash(saved) == world_hash(player_world(player));
    world_free(saved);
    return same;
}

static void assert_fails(Player *player, const char *line, const char *part) {
    const uint64_t hash = world_hash(player_world(player));
    Error error;
    ck_assert_msg(!command_run(player, line, &error), "%s should fail", line);
    assert_contains(error.text, part);
    ck_assert_uint_eq(world_hash(player_world(player)), hash);
}

// Answers no.
static bool asks(Player *player, const char *line) {
    command(player, line);
    const bool asked = player->menu.kind == MENU_QUESTION;
    if (asked) type(player, "n");
    return asked;
}

TEST(the_first_save_asks_for_a_name_and_later_ones_reuse_it) {
    Player *player = start();
    type(player, "\023my castle\r");
    ck_assert_str_eq(player->notice.text, "saved ~/" DATA "my castle.scree");
    type(player, "w ");
    ck_assert(!holds_world(DATA "my castle.scree", player));
    type(player, "\023");
    ck_assert(holds_world(DATA "my castle.scree", player));
    type(player, "r:open my castle\r");
    assert_contains(player->notice.text, "opened my castle.scree");
    ck_assert(holds_world(DATA "my castle.scree", player));
    ck_assert(!asks(player, "w"));
    finish(player);
}

static const char *const names[][2] = {
    {"here.scree", "here.scree"},        {"./here", "here.scree"}, {"~/home.TXT", "home.TXT"},
    {"take 1.5", DATA "take 1.5.scree"}, {"-", DATA "-.scree"},    {"'a b.json'", "a b.json"},
};

TEST_EACH(a_name_saves_to_its_place_and_opens_from_it, COUNT_OF(names)) {
    Player *player = start();
    char line[100];
    snprintf(line, sizeof line, "save %s", names[_i][0]);
    command(player, line);
    ck_assert_int_eq(access(names[_i][1], F_OK), 0);
    command(player, "reset");
    snprintf(line, sizeof line, "open %s", names[_i][0]);
    command(player, line);
    ASSERT_PICTURE(player_world(player), "....", "....", "#::#", "####");
    finish(player);
}

TEST(another_file_is_replaced_only_on_yes) {
    Player *player = start();
    put_file("other.scree", "precious");
    type(player, ":save other.scree\r\r");
    ck_assert(asks(player, "wq other.scree") && !player->quit);
    ck_assert_str_eq(file_text("other.scree"), "precious");
    type(player, ":save other.scree\ry");
    ck_assert(holds_world("other.scree", player));
    ck_assert(!asks(player, "wq") && player->quit);
    finish(player);
}

TEST(the_current_file_is_asked_about_once_it_holds_another_world) {
    Player *player = start();
    command(player, "save a.scree");
    command(player, "resize 10x10");
    ck_assert(!asks(player, "save"));
    command(player, "reset");
    ck_assert(asks(player, "save"));
    command(player, "open a.scree");
    ck_assert(!asks(player, "save"));
    command(player, "undo");
    ck_assert(asks(player, "save"));
    command(player, "open a.scree");
    Error error;
    ck_assert(file_write("a.scree", "another program's", 17, &error));
    ck_assert(asks(player, "save"));
    finish(player);
}

TEST(a_rewind_into_an_earlier_world_does_not_save_over_the_later_one) {
    Player *player = start();
    type(player, " :step 30\r:scene dam\r:save dam\r:step 5\r<");
    ck_assert(world_width(player_world(player)) == 4 && asks(player, "save"));
    type(player, ">");
    ck_assert(!asks(player, "save"));
    finish(player);
}

TEST(save_and_quit_quits_once_its_questions_are_answered) {
    Player *player = start();
    put_file("a.scree", "old");
    type(player, ":wq\ra.scree\r");
    ck_assert(!player->quit);
    type(player, "y");
    ck_assert(player->quit && holds_world("a.scree", player));
    player->quit = false;
    type(player, ":q!\r");
    ck_assert(player->quit);
    finish(player);
}

static void click_command(Player *player, const char *name) {
    click_on(player, "menu");
    click_on(player, "All commands");
    click_on(player, name);
}

TEST(the_mouse_alone_saves_worlds_and_stamps) {
    Player *player = start();
    click_command(player, "save");
    ck_assert(holds_world(DATA "world-1.scree", player));
    click_command(player, "save-as");
    ck_assert(holds_world(DATA "world-2.scree", player));
    command(player, "select all");
    click_command(player, "save-stamp");
    ck_assert(holds_world(DATA "stamps/stamp-1.scree", player));
    finish(player);
}

TEST(a_lossy_format_says_so_and_never_takes_over_unasked) {
    Player *player = start();
    command(player, "save a.scree");
    command(player, "save a.txt");
    assert_contains(player->notice.text, "saved a.txt: drops ");
    command(player, "save");
    ck_assert_str_eq(player->notice.text, "saved a.scree");
    command(player, "open a.txt");
    ck_assert(asks(player, "save"));
    command(player, "save!");
    ck_assert(!asks(player, "save"));
    finish(player);
}

TEST(a_failure_leaves_the_world_and_the_file_as_they_were) {
    Player *player = start();
    command(player, "save castle");
    put_file("cut.scree", "\x89scree\r\n\1");
    ck_assert_int_eq(mkfifo("pipe.txt", 0600), 0);
    assert_fails(player, "open cut.scree", "damaged or cut short");
    assert_fails(player, "open castel", "castel: no such file; did you mean 'castle'?");
    assert_fails(player, "open pipe.txt", "not a regular file");
    assert_fails(player, "save! pipe.txt", "not a regular file");
    assert_fails(player, "save a.bmp", "use .scree, .txt, .json or .png");
    assert_fails(player, "save no/such/folder", "No such file or directory");
    Error error;
    limit_file_size(100);
    const bool saved = command_run(player, "wq", &error);
    limit_file_size(-1);
    ck_assert(!saved && !player->quit && holds_world(DATA "castle.scree", player));
    finish(player);
}

TEST(a_tape_writes_only_below_the_current_directory) {
    Player *player = start();
    command(player, "save outside");
    ck_assert(!mkdir("work", 0700) && !chdir("work") && !symlink("../escaped.scree", "link.scree"));
    game.storage.options.confined = true;
    command(player, "select all");
    static const char *const lines[] = {"save", "save! ../up", "w ~/up.txt", "wq link",
                                        "save-stamp ../up"};
    for (int i = 0; i < COUNT_OF(lines); i++)
        assert_fails(player, lines[i], "only below the current directory");
    command(player, "save bare");
    ck_assert(holds_world("bare.scree", player));
    ck_assert_int_eq(count_files(".."), 2);
    finish(player);
}

TEST(a_restricted_game_refuses_every_file_command) {
    Player *player = start();
    player->restricted = true;
    int refused = 0;
    EACH_COMMAND (table, known) {
        if (strcmp((*table)->group, "files") != 0) continue;
        char line[100];
        snprintf(line, sizeof line, "%s%s", known->name, known->arguments ? " name" : "");
        assert_fails(player, line, "restricted");
        refused++;
    }
    ck_assert(refused > 0 && count_files(".") == 0);
    finish(player);
}

TEST(a_stamp_outlives_its_game) {
    Player *player = start();
    assert_fails(player, "stamp", "no stamps yet");
    assert_fails(player, "save-stamp cup", "select something");
    command(player, "select all");
    command(player, "save-stamp cup");
    ck_assert(asks(player, "save-stamp cup"));
    finish(player);

    player = play_screen(80, 24);
    game_attach(&game, player);
    type(player, ":stamp c\t\rP");
    ck_assert_int_eq(cells_of(player_world(player), "stone"), 6);
    type(player, ":stamp\r");
    ck_assert_str_eq(player_picker_preview(player)->caption.text, "4x4");
    finish(player);
}

TEST(the_picker_previews_and_opens) {
    Player *player = start();
    command(player, "save castle");
    put_file("notes\033[2J.txt", "\tnotes");
    type(player, ":open no\t");
    ck_assert_str_eq(player->prompt.text, "open no");
    type(player, "\033r\017castle");
    ASSERT_PICTURE(player_picker_preview(player)->world, "....", "....", "#::#", "####");
    type(player, "\025notes");
    ck_assert(!player_picker_preview(player)->world);
    assert_contains(player_picker_preview(player)->caption.text, "notes?[2J.txt:1: a tab");
    type(player, "\025castle\r");
    ck_assert(holds_world(DATA "castle.scree", player));
    finish(player);
}

TEST(the_picker_does_not_wait_to_decode_a_vast_picture) {
    Player *player = start();
    // A PNG's head alone, which claims 4112x4112 pixels.
    static const char head[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x10\x10\0\0\x10\x10";
    FILE *file = fopen("vast.png", "w");
    ck_assert(file && fwrite(head, sizeof head, 1, file) == 1 && fclose(file) == 0);
    type(player, "\017vast");
    ck_assert_str_eq(player_picker_preview(player)->caption.text, "no preview");
    finish(player);
}

TEST(not_even_a_forced_save_replaces_a_file_of_another_kind) {
    Player *player = start();
    put_file("letter.txt", "Dear Ann, the castle fell.\n");
    put_file("package.json", "{\"name\": \"mine\"}\n");
    assert_fails(player, "save letter.txt", "will not replace text");
    assert_fails(player, "save! letter.txt", "will not replace text");
    assert_fails(player, "wq! package.json", "will not replace");
    command(player, "select all");
    assert_fails(player, "save-stamp! ./letter.txt", "will not replace");
    assert_contains(file_text("letter.txt"), "Dear Ann");
    ck_assert(!player->quit);
    finish(player);
}

TEST(a_large_world_is_saved_as_it_was_while_play_goes_on) {
    Player *player = start();
    storage_start_keeping(&game.storage);
    command(player, "resize 1024x512");
    const uint64_t hash = world_hash(player_world(player));
    command(player, "save big.scree");
    assert_contains(player->notice.text, "saving big.scree");
    command(player, "box 0 0 9 9");
    command(player, "open big.scree");
    ck_assert_uint_eq(world_hash(player_world(player)), hash);
    command(player, "box 0 0 9 9");
    ck_assert(!asks(player, "save"));
    ck_assert(!asks(player, "save"));
    ck_assert(game_detach(&game, &(Error){0}));
    ck_assert(holds_world("big.scree", player));
    solo_free(player);
}

TEST(a_save_that_fails_in_the_background_is_reported_on_leaving) {
    Player *player = start();
    storage_start_keeping(&game.storage);
    command(player, "resize 1024x512");
    command(player, "save nowhere/big.scree");
    Error error;
    ck_assert(!game_detach(&game, &error));
    assert_contains(error.text, "nowhere/big.scree");
    solo_free(player);
}
