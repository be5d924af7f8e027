// The palette, the help, the menus and the `:` line.
#include "support/player.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *keys, *material;
} choices[] = {
    {"mwat\r", "water"},
    {"mSTONE\r", "stone"},
    {"mdirx\177t\r", "dirt"},
    {"mzzz\r\033", "sand"},
    {"w?t", "stone"},
    {":material Water\r", "water"},
    {": MATERIAL  'dirt' \r", "dirt"},
    {":mate\twat\t\r", "water"},
    {":material dirt\rs:material water\033", "sand"},
    {":material dirt\027stone\r", "stone"},
    {":erial dirt\001mat\r", "dirt"},
};

TEST_EACH(keys_choose_a_material, COUNT_OF(choices)) {
    Game *game = play_screen(80, 24);
    type(game, choices[_i].keys);
    ck_assert_str_eq(material_in_hand(game), choices[_i].material);
    ck_assert(!game->menu.kind && !game->prompt.open);
    game_free(game);
}

static const struct {
    const char *line, *message;
} mistakes[] = {
    {"materal sand", "unknown command 'materal'; did you mean 'material'?"},
    {"material watr", "unknown material 'watr'; did you mean 'water'?"},
    {"water", "unknown command 'water'; did you mean 'material water'?"},
    {"box", "unknown command 'box'; did you mean 'tool box'?"},
    {"material", "usage: material NAME"},
    {"reset now", "reset takes no argument"},
    {"brush 0", "expected a whole number from 1 to 64, not '0'"},
    {"edges 7", "no '7'; expected solid, open or wrap"},
    {"tool elipse", "no 'elipse'; did you mean 'ellipse'?"},
    {"copy", "nothing is selected; x selects"},
    {"paste", "nothing has been copied"},
    {"goto 80 0", "expected a whole number from 0 to 79, not '80'"},
    {"rewind nan", "expected a number of seconds, not 'nan'"},
};

TEST_EACH(a_mistake_is_named, COUNT_OF(mistakes)) {
    Game *game = play_screen(80, 24);
    game_command(game, mistakes[_i].line);
    ck_assert_str_eq(game->notice.text, mistakes[_i].message);
    game_free(game);
}

TEST(tab_cycles_through_completions) {
    Game *game = play_screen(80, 24);
    type(game, ":tool p\t");
    ck_assert_str_eq(game->prompt.text, "tool pick");
    type(game, "\t");
    ck_assert_str_eq(game->prompt.text, "tool paste");
    press(game, K_SHIFT_TAB);
    press(game, K_SHIFT_TAB);
    ck_assert_str_eq(game->prompt.text, "tool pan");
    game_free(game);
}

TEST(history_recalls_the_lines_that_begin_alike) {
    Game *game = play_screen(80, 24);
    type(game, ":brush 5\r:tool box\r:brush 7\r:br");
    for (int i = 0; i < 3; i++) press(game, K_UP);
    ck_assert_str_eq(game->prompt.text, "brush 5");
    for (int i = 0; i < 2; i++) press(game, K_DOWN);
    ck_assert_str_eq(game->prompt.text, "br");
    game_free(game);
}

TEST(the_line_edits_whole_characters_and_takes_a_paste_as_text) {
    Game *game = play_screen(80, 24);
    type(game, ":");
    const Key pasted[] = {0xe9, 0x4e16, K_ENTER, K_ESCAPE, 'q'};
    for (int i = 0; i < COUNT_OF(pasted); i++)
        game_handle(game, &(Event){.type = EVENT_PASTE, .key = pasted[i]});
    press(game, K_LEFT);
    press(game, K_BACKSPACE);
    ck_assert_str_eq(game->prompt.text, "\u00e9q");
    for (int i = 0; i < 2 * PROMPT_SIZE; i++) press(game, 0x4e16);
    ck_assert_int_eq(strlen(game->prompt.text), PROMPT_SIZE - 1);
    game_free(game);
}

TEST(a_question_runs_its_line_only_on_yes) {
    Game *game = play_screen(80, 24);
    for (const char *key = "n\r\033Y"; *key; key++) {
        ck_assert(!game->quit && menu_ask(game, "Leave?", "quit"));
        press(game, *key);
        ck_assert(!game->menu.kind);
    }
    ck_assert(game->quit);
    game_free(game);
}

TEST_EACH(each_panel_fits_80x24_whole, 3) {
    Game *game = play_screen(80, 24);
    press(game, "?mM"[_i]);
    ck_assert_int_le(game->menu.lines, game->menu.body.rows);
    if (_i == 0) ck_assert_int_eq(game->menu.items[game->menu.count - 1].column, 1);
    game_free(game);
}

TEST(a_small_panel_scrolls_to_every_item) {
    Game *game = play_screen(24, 8);
    type(game, "m");
    for (int i = 0; i < game->menu.count; i++) {
        type(game, "\t");
        const Box box = game->menu.items[game->menu.selected].box;
        ck_assert(box.cols && box_contains(game->menu.body, box.col + box.cols - 1, box.row));
    }
    game_free(game);
}

TEST(no_two_commands_share_a_name_or_a_key) {
    bool taken[K_SHIFT_TAB + 1] = {0};
    EACH_COMMAND (table, each) {
        ck_assert_ptr_eq(command_find(each->name), each);
        if (each->alias) ck_assert_ptr_eq(command_find(each->alias), each);
        for (const Shortcut *shortcut = each->keys; shortcut && shortcut->key; shortcut++) {
            ck_assert_msg(!taken[shortcut->key], "%s takes a key twice", each->name);
            taken[shortcut->key] = true;
        }
    }
}

TEST(a_restricted_game_refuses_each_command_with_a_path) {
    Game *game = play_screen(80, 24);
    game->restricted = true;
    EACH_COMMAND (table, each) {
        char line[64];
        snprintf(line, sizeof line, "%s %s", each->name, each->arguments ? "x" : "");
        if (!each->takes_path) continue;
        game_command(game, line);
        ck_assert_ptr_nonnull(strstr(game->notice.text, "restricted"));
    }
    game_free(game);
}
