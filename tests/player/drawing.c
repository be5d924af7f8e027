// Drawing by coordinates.
#include "support/documents.h"
#include "support/player.h"

static Player *play_stone(int width, int height) {
    Player *player = play_picture(empty_world(width, height, 1));
    type(player, "t");
    return player;
}

TEST(shapes_include_both_ends_and_are_one_cell_thick) {
    Player *player = play_stone(21, 6);
    type(player,
         "]]]:line 0 1 2 5\r:box 4 5 7 1\r:box 9 1 10 3 FILLED\r:ellipse 12 1 20 5 filled\r");
    ASSERT_PICTURE(player_world(player),    //
                   "..#.####......#####..", //
                   "..#.#..#....#########", //
                   ".#..#..#.##.#########", //
                   ".#..#..#.##.#########", //
                   "#...####.##...#####..", //
                   ".....................");
    solo_free(player);
}

TEST(text_stands_on_its_corner_and_is_one_undo_step) {
    Player *player = play_stone(14, 8);
    command(player, "text 1 1 \"H\xc3\xad 1\"");
    ASSERT_PICTURE(player_world(player), //
                   ".#..#.#.....#.",     //
                   ".#..#......##.",     //
                   ".#..#.#.....#.",     //
                   ".####.#.....#.",     //
                   ".#..#.#.....#.",     //
                   ".#..#.#.....#.",     //
                   ".#..#.#....###",     //
                   "..............");
    type(player, "u");
    ck_assert_int_eq(cells_of(player_world(player), "stone"), 0);
    solo_free(player);
}

TEST(every_letter_is_unlike_the_others) {
    uint64_t hashes['~' + 1];
    for (int letter = '!'; letter <= '~'; letter++) {
        Player *player = play_stone(12, 8);
        char line[32];
        snprintf(line, sizeof line, "text 0 0 %c|", letter);
        command(player, line);
        hashes[letter] = world_hash(player_world(player));
        for (int other = '!'; other < letter; other++) ck_assert(hashes[other] != hashes[letter]);
        solo_free(player);
    }
}

static const struct {
    const char *line, *complaint;
} mistakes[] = {
    {"line 1 2 3", "a coordinate is missing"},
    {"line 1 2 3 4 filled", "expected nothing"},
    {"box 1 2 3 4 full", "expected 'filled' or nothing"},
    {"box 1 2 3 x", "not 'x'"},
    {"ellipse 0 0 99999999999 4", "expected a whole number"},
    {"line 30 0 40 0", "outside the world, which is 0 0 to 19 9"},
    {"text 1 1", "no words"},
    {"text 1 1 a\xe7\xa0\x82", "no letter for"},
};

TEST_EACH(a_mistake_draws_nothing, COUNT_OF(mistakes)) {
    Player *player = play_stone(20, 10);
    Error error;
    ck_assert(!command_run(player, mistakes[_i].line, &error));
    assert_contains(error.text, mistakes[_i].complaint);
    ck_assert_int_eq(history_undos(room_history(player->room)), 0);
    solo_free(player);
}

TEST(what_falls_outside_is_cut_off) {
    Player *player = play_stone(6, 4);
    command(player, "box -3 -3 2 1");
    ASSERT_PICTURE(player_world(player), "......", "......", "###...", "..#...");
    solo_free(player);
}
