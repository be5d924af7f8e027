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
    Player *player = play_screen(80, 24);
    type(player, choices[_i].keys);
    ck_assert_str_eq(material_in_hand(player), choices[_i].material);
    ck_assert(!player->menu.kind && !player->prompt.open);
    solo_free(player);
}

static const struct {
    const char *line, *message;
} mistakes[] = {
    {"materal sand", "unknown command 'materal'; did you mean 'material'?"},
    {"material watr", "unknown material 'watr'; did you mean 'water'?"},
    {"water", "unknown command 'water'; did you mean 'material water'?"},
    {"box", "usage: box X0 Y0 X1 Y1 [filled]; or did you mean 'tool box'?"},
    {"fill", "unknown command 'fill'; did you mean 'tool fill'?"},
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
    Player *player = play_screen(80, 24);
    input_command(player, mistakes[_i].line);
    ck_assert_str_eq(player->notice.text, mistakes[_i].message);
    solo_free(player);
}

TEST(tab_cycles_through_completions) {
    Player *player = play_screen(80, 24);
    type(player, ":tool p\t");
    ck_assert_str_eq(player->prompt.text, "tool pick");
    type(player, "\t");
    ck_assert_str_eq(player->prompt.text, "tool paste");
    press(player, K_SHIFT_TAB);
    press(player, K_SHIFT_TAB);
    ck_assert_str_eq(player->prompt.text, "tool pan");
    solo_free(player);
}

TEST(history_recalls_the_lines_that_begin_alike) {
    Player *player = play_screen(80, 24);
    type(player, ":brush 5\r:tool box\r:brush 7\r:br");
    for (int i = 0; i < 3; i++) press(player, K_UP);
    ck_assert_str_eq(player->prompt.text, "brush 5");
    for (int i = 0; i < 2; i++) press(player, K_DOWN);
    ck_assert_str_eq(player->prompt.text, "br");
    solo_free(player);
}

TEST(the_line_edits_whole_characters_and_takes_a_paste_as_text) {
    Player *player = play_screen(80, 24);
    type(player, ":");
    const Key pasted[] = {0xe9, 0x4e16, K_ENTER, K_ESCAPE, 'q'};
    for (int i = 0; i < COUNT_OF(pasted); i++)
        input_handle(player, &(Event){.type = EVENT_PASTE, .key = pasted[i]});
    press(player, K_LEFT);
    press(player, K_BACKSPACE);
    ck_assert_str_eq(player->prompt.text, "\u00e9q");
    for (int i = 0; i < 2 * PROMPT_SIZE; i++) press(player, 0x4e16);
    ck_assert_int_eq(strlen(player->prompt.text), PROMPT_SIZE - 1);
    solo_free(player);
}

TEST(a_question_runs_its_line_only_on_yes) {
    Player *player = play_screen(80, 24);
    for (const char *key = "n\r\033Y"; *key; key++) {
        ck_assert(!player->quit && menu_ask(&player->menu, "Leave?", "quit"));
        press(player, *key);
        ck_assert(!player->menu.kind);
    }
    ck_assert(player->quit);
    solo_free(player);
}

TEST_EACH(each_panel_fits_80x24_whole, 3) {
    Player *player = play_screen(80, 24);
    press(player, "?mM"[_i]);
    ck_assert_int_le(player->menu.lines, player->menu.body.rows);
    if (_i == 0) ck_assert_int_eq(player->menu.items[player->menu.count - 1].column, 1);
    solo_free(player);
}

TEST(a_small_panel_scrolls_to_every_item) {
    Player *player = play_screen(24, 8);
    type(player, "m");
    for (int i = 0; i < player->menu.count; i++) {
        type(player, "\t");
        const Box box = player->menu.items[player->menu.selected].box;
        ck_assert(box.cols && box_contains(player->menu.body, box.col + box.cols - 1, box.row));
    }
    solo_free(player);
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
    Player *player = play_screen(80, 24);
    player->restricted = true;
    EACH_COMMAND (table, each) {
        char line[64];
        snprintf(line, sizeof line, "%s %s", each->name, each->arguments ? "x" : "");
        if (!each->takes_path) continue;
        input_command(player, line);
        ck_assert_ptr_nonnull(strstr(player->notice.text, "restricted"));
    }
    solo_free(player);
}
