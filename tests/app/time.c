#include "app/status.h"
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
    Game *game = play_screen(20, 10);
    type(game, paces[_i].keys);
    for (int beat = 0; beat < BEATS_PER_SECOND; beat++) game_advance(game, 1);
    ck_assert_int_eq(world_tick(game->world), paces[_i].ticks);
    game_free(game);
}

TEST(a_year_at_rest_passes_in_one_step) {
    Game *game = play_screen(80, 24);
    const uint64_t year = 365ULL * 24 * 3600 * BEATS_PER_SECOND;
    type(game, "t\r");
    ck_assert(game_advance(game, year));
    ck_assert(game->ticks == year && world_tick(game->world) == year);
    game_free(game);
}

TEST(ticks_stop_at_the_limit) {
    Game *game = play_screen(20, 10);
    game->tick_limit = 7;
    type(game, "++\r");
    game_advance(game, 60);
    ck_assert_int_eq(world_tick(game->world), 7);
    game_free(game);
}

TEST(a_notice_goes_when_the_game_said_it_would) {
    Game *game = play_screen(20, 10);
    type(game, "pu");
    game_advance(game, game_idle_beats(game) - 1);
    ck_assert_str_eq(game->notice.text, "nothing to undo");
    game_advance(game, 1);
    ck_assert_int_eq(game->notice.kind, NOTICE_NONE);
    game_free(game);
}

static const char *const replacements[] = {"reset", "generate caves", "generate DUNES 5",
                                           "resize 9x9"};

TEST_EACH(undo_brings_back_a_world_that_was_replaced, COUNT_OF(replacements)) {
    Game *game = play_screen(40, 12);
    type(game, "\r");
    game_advance(game, 30);
    const uint64_t before = world_hash(game->world);
    command(game, replacements[_i]);
    const uint64_t after = world_hash(game->world);
    ck_assert(after != before);
    type(game, "u");
    ck_assert(world_hash(game->world) == before);
    type(game, "U");
    ck_assert(world_hash(game->world) == after);
    game_free(game);
}

TEST(rewind_pauses_in_the_past_and_plays_on_from_there) {
    Game *game = play_screen(80, 24);
    type(game, "w\r");
    game_advance(game, 70);
    game_advance(game, 120);
    type(game, "<<<>");
    ck_assert(game->paused && status_shows(game, "-2.0s"));
    ck_assert_int_eq(world_tick(game->world), 70);
    type(game, "p");
    game_advance(game, 1);
    ck_assert_int_eq(world_tick(game->world), 71);
    ck_assert(!status_shows(game, "-2.0s"));
    game_free(game);
}

TEST(the_rewind_bar_is_dragged_and_never_painted_through) {
    Game *game = play_screen(80, 24);
    type(game, "w\r");
    game_advance(game, 200);
    const uint64_t present = world_hash(game->world);
    type(game, "<");
    const Box track = rewind_track(game);
    click(game, 0, track.row);
    click(game, track.col + track.cols / 2, track.row);
    ck_assert_int_eq(world_tick(game->world), 100);
    drag(game, BUTTON_LEFT, track.col, track.row, 79, 9);
    ck_assert(world_hash(game->world) == present);
    game_free(game);
}

TEST(a_structure_too_large_to_move_is_mentioned) {
    Game *game = play_screen(80, 24);
    Edit flood = {.shape = SHAPE_FLOOD};
    ck_assert(materials_find(world_materials(game->world), "ball", &flood.kind));
    world_edit(game->world, &flood);
    game_advance(game, 10);
    ck_assert_ptr_nonnull(strstr(game->notice.text, "stays fixed"));
    game_free(game);
}
