#include "player/status.h"
#include "support/player.h"

#include <string.h>

static const struct {
    const char *keys;
    int ticks;
} paces[] = {{"", 60},
             {"+", 120},
             {"==", 240},
             {"--", 15},
             {"p", 0},
             {"pp", 60},
             {"..", 2},
             {":step 7\r", 7},
             {":tick-rate 25\r", 25},
             {":speed 1/2\r", 30},
             {"++++++-", 480}};

TEST_EACH(a_second_holds_the_ticks_asked_for, COUNT_OF(paces)) {
    Player *player = play_screen(20, 10);
    type(player, paces[_i].keys);
    for (int beat = 0; beat < BEATS_PER_SECOND; beat++) advance(player, 1);
    ck_assert_int_eq(world_tick(player_world(player)), paces[_i].ticks);
    solo_free(player);
}

TEST(a_year_at_rest_passes_in_one_step) {
    Player *player = play_screen(80, 24);
    const uint64_t year = 365ULL * 24 * 3600 * BEATS_PER_SECOND;
    type(player, "t\r");
    ck_assert(advance(player, year));
    ck_assert(player_clock(player)->ticks == year && world_tick(player_world(player)) == year);
    solo_free(player);
}

TEST(ticks_stop_at_the_limit) {
    Player *player = play_screen(20, 10);
    player_act(player, (Action){.type = ACTION_TICK_LIMIT, .limit = 7});
    type(player, "++\r");
    advance(player, 60);
    ck_assert_int_eq(world_tick(player_world(player)), 7);
    solo_free(player);
}

TEST(a_notice_goes_when_the_game_said_it_would) {
    Player *player = play_screen(20, 10);
    type(player, "pu");
    advance(player, player_idle_beats(player) - 1);
    ck_assert_str_eq(player->notice.text, "nothing to undo");
    advance(player, 1);
    ck_assert_int_eq(player->notice.kind, NOTICE_NONE);
    solo_free(player);
}

static const char *const replacements[] = {"reset", "generate caves", "generate DUNES 5",
                                           "resize 9x9"};

TEST_EACH(undo_brings_back_a_world_that_was_replaced, COUNT_OF(replacements)) {
    Player *player = play_screen(40, 12);
    type(player, "\r");
    advance(player, 30);
    const uint64_t before = world_hash(player_world(player));
    command(player, replacements[_i]);
    const uint64_t after = world_hash(player_world(player));
    ck_assert(after != before);
    type(player, "u");
    ck_assert(world_hash(player_world(player)) == before);
    type(player, "U");
    ck_assert(world_hash(player_world(player)) == after);
    solo_free(player);
}

TEST(rewind_pauses_in_the_past_and_plays_on_from_there) {
    Player *player = play_screen(80, 24);
    type(player, "w\r");
    advance(player, 70);
    advance(player, 120);
    type(player, "<<<>");
    ck_assert(player_clock(player)->paused && status_shows(player, "-2.0s"));
    ck_assert_int_eq(world_tick(player_world(player)), 70);
    type(player, "p");
    advance(player, 1);
    ck_assert_int_eq(world_tick(player_world(player)), 71);
    ck_assert(!status_shows(player, "-2.0s"));
    solo_free(player);
}

TEST_EACH(a_screen_that_grows_during_a_rewind_does_not_end_it, 4) {
    Player *player = play_screen(40, 12);
    type(player, "p :step 5\r<");
    resize_screen(player, 60, 20);
    ck_assert_int_eq(history_ticks_ahead(room_history(player->room)), 5);
    press(player, (Key) ">p. "[_i]);
    ck_assert_int_eq(world_width(player_world(player)), 60);
    solo_free(player);
}

TEST(the_rewind_bar_is_dragged_and_never_painted_through) {
    Player *player = play_screen(80, 24);
    type(player, "w\r");
    advance(player, 200);
    const uint64_t present = world_hash(player_world(player));
    type(player, "<");
    const Box track = rewind_track(player);
    click(player, 0, track.row);
    click(player, track.col + track.cols / 2, track.row);
    ck_assert_int_eq(world_tick(player_world(player)), 100);
    drag(player, BUTTON_LEFT, track.col, track.row, 79, 9);
    ck_assert(world_hash(player_world(player)) == present);
    solo_free(player);
}

TEST(a_structure_too_large_to_move_is_mentioned) {
    Player *player = play_screen(80, 24);
    Edit flood = {.shape = SHAPE_FLOOD};
    ck_assert(materials_find(world_materials(player_world(player)), "ball", &flood.kind));
    world_edit(writable_world(player), &flood);
    advance(player, 10);
    ck_assert_ptr_nonnull(strstr(player->notice.text, "stays fixed"));
    solo_free(player);
}
