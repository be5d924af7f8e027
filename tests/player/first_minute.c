// What a newcomer meets: the title card, the menu, the pickers and the strip.
#include "io/catalogue.h"
#include "player/status.h"
#include "player/title_card.h"
#include "support/documents.h"
#include "support/player.h"

TEST(each_entry_of_the_menu_shows_a_key_and_runs) {
    Player *player = play_screen(80, 24);
    player->demo.possible = true;
    type(player, "M");
    const Menu menu = player->menu;
    player->menu = (Menu){0};
    int listed = 0;
    for (const MenuItem *item = menu.items; item < menu.items + menu.count; item++) {
        if (item->unlisted) continue;
        char argument[PROMPT_SIZE];
        ck_assert_msg(*item->keys && item->box.cols, "%s has no key, or is out of sight",
                      item->label);
        ck_assert(command_parse(item->line, argument, &(Error){0}));
        listed++;
    }
    ck_assert(listed >= 20 && listed <= 30);
    player->menu = menu;
    solo_free(player);
}

TEST(the_menu_follows_a_players_own_keys_and_finds_any_command) {
    Player *player = play_screen(80, 24);
    bindings_set(&player->bindings, 'S', "");
    bindings_set(&player->bindings, '1', "scene");
    ck_assert_str_eq(command_key(player, "scene").text, "1");
    type(player, "Medges\rwrap\r");
    ck_assert_int_eq(world_edges(player_world(player)), EDGES_WRAP);
    solo_free(player);
}

TEST(the_help_fits_the_usual_screen) {
    Player *player = play_screen(80, 24);
    player->demo.possible = true;
    type(player, "?");
    ck_assert_int_le(player->menu.lines, player->menu.body.rows);
    solo_free(player);
}

TEST(each_scene_has_a_preview_and_says_what_to_try) {
    CatalogueEntry scene;
    for (int i = 0; catalogue_get(CATALOGUE_SCENES, i, &scene); i++) {
        Player *player = play_screen(80, 24);
        type(player, "pS");
        type(player, scene.name);
        const uint64_t previewed = world_hash(player_picker_preview(player)->world);
        type(player, "\r");
        ck_assert(world_hash(player_world(player)) == previewed);
        const size_t length = strlen(player->notice.text);
        ck_assert_msg(length > 20 && length <= 78, "%s says: %s", scene.name, player->notice.text);
        solo_free(player);
    }
}

TEST(a_landscape_is_the_one_previewed) {
    Player *player = play_screen(80, 24);
    type(player, " Gcaves");
    const uint64_t previewed = world_hash(player_picker_preview(player)->world);
    type(player, "\r");
    ck_assert(world_hash(player_world(player)) == previewed);
    solo_free(player);
}

TEST(the_strip_has_a_body_and_a_button_for_more) {
    Player *player = play_screen(80, 24);
    click_on(player, "block");
    ck_assert(world_materials(player_world(player))->of[player->tool.material].structure);
    click_on(player, "more");
    ck_assert_int_eq(player->menu.kind, MENU_PALETTE);
    solo_free(player);
}

TEST(the_title_card_is_on_the_screen_or_absent) {
    for (int cols = 1; cols < 90; cols += 7)
        for (int rows = 1; rows < 30; rows++) {
            Player *player = play_screen(cols, rows);
            player->title_card = player->demo.possible = player->has_last_world = true;
            TitleCard card;
            title_card_lay_out(player, &card);
            ck_assert(card.frame.col + card.frame.cols <= cols &&
                      card.frame.row + card.frame.rows < max_int(rows, 2));
            ck_assert(card.count || cols < 20 || rows < 14);
            for (int i = 0; i < card.count; i++)
                ck_assert(
                    *card.entries[i].key.text &&
                    box_contains(card.frame, card.entries[i].box.col, card.entries[i].box.row + 1));
            solo_free(player);
        }
}
