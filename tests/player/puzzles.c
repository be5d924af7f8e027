// The rules of a puzzle, as a player meets them.
#include "player/puzzle_bar.h"
#include "player/strip.h"
#include "support/documents.h"
#include "support/player.h"

static const char funnel[] = "[puzzle]\ntitle = Funnel\npurpose = Fill the cup.\nhint = Pour.\n"
                             "allow = 6 stone\nallow = 5 sand\nbuild = 0 0 6 5\n"
                             "fill = 2 sand in 4 0 4 1 as cup\nspare = wood\nhold = 2s\n"
                             "[world]\n"
                             ".........\n"
                             ".........\n"
                             ".........\n"
                             ".........\n"
                             "w..#.#...\n"
                             "w..#.#./V\n";

static Player *play_puzzle(const char *text) {
    Player *player = play_screen(80, 24);
    Error error;
    const Document document = text_document(text);
    Puzzle *puzzle = puzzle_read(&document, &error);
    ck_assert_msg(puzzle, "%s", error.text);
    ck_assert_int_eq(player_act(player, (Action){.type = ACTION_PUZZLE, .puzzle = puzzle}),
                     ACTION_DONE);
    return player;
}

static int left(const Player *player, const char *material) {
    return strip_cells_left(player, kind_named(material));
}

static bool is_solved(const Player *player) {
    return room_attempt(player->room)->verdict.solved;
}

static const Chip *find_chip(const Player *player, const char *text) {
    static PuzzleBar bar;
    puzzle_bar_lay_out(player, &bar);
    for (const Chip *chip = bar.chips; chip < bar.chips + bar.count; chip++)
        if (chip->box.cols && strstr(chip->text, text)) return chip;
    return NULL;
}

TEST(painting_stops_at_the_allowance_and_the_edge_of_the_zone) {
    Player *player = play_puzzle(funnel);
    type(player, "p:line 3 5 8 5\r:line 0 3 6 3\r");
    ASSERT_PICTURE(player_world(player), "...####..", ".........", "##.......", ".........",
                   "w..#.#...", "w..#.#./V");
    ck_assert(left(player, "stone") == 0 && status_shows(player, "stone 0"));
    assert_contains(player->notice.text, "none of that is left");
    solo_free(player);
}

TEST(erasing_gives_back_only_what_was_built) {
    Player *player = play_puzzle(funnel);
    type(player, "p:line 0 3 3 3\re:box 0 0 8 5 filled\r");
    ASSERT_PICTURE(player_world(player), ".........", ".........", ".........", ".........",
                   "w..#.#...", "w..#.#./V");
    ck_assert_int_eq(left(player, "stone"), 6);
    type(player, "p");
    advance(player, 1);
    ck_assert_int_eq(room_attempt(player->room)->budget.peak, 0);
    solo_free(player);
}

TEST(undo_rewind_and_restart_bring_back_what_was_spent) {
    Player *player = play_puzzle(funnel);
    type(player, ":line 0 5 1 5\rs:line 2 5 2 5\r");
    advance(player, 5);
    type(player, ":line 6 5 6 5\r");
    advance(player, 5);
    ck_assert(left(player, "stone") == 4 && left(player, "sand") == 3);
    type(player, ":rewind 0.12\r");
    ck_assert(left(player, "sand") == 4 && cells_of(player_world(player), "sand") == 1);
    type(player, ">r");
    ck_assert(left(player, "stone") == 6 && left(player, "sand") == 5 &&
              !player_clock(player)->paused);
    type(player, "uu");
    ck_assert(left(player, "stone") == 4 && left(player, "sand") == 4);
    type(player, "uuu");
    ck_assert(!player_puzzle(player));
    type(player, "U");
    ck_assert_int_eq(left(player, "stone"), 6);
    solo_free(player);
}

TEST(a_solution_is_shown_and_the_least_is_remembered) {
    Player *player = play_puzzle(funnel);
    ck_assert(find_chip(player, "[ ] cup 0/2") && find_chip(player, "[x] wood safe"));
    for (int grains = 3; grains >= 2; grains--) {
        type(player, grains == 3 ? "rs:line 4 2 4 4\r" : "rs:line 4 2 4 3\r");
        while (player_idle_beats(player) == 0) advance(player, 1);
        ck_assert(is_solved(player) && status_shows(player, "solved") &&
                  find_chip(player, "next puzzle"));
        ck_assert_int_eq(puzzle_results_find(&player->puzzles.results, player_puzzle(player)->id),
                         grains);
    }
    const Box restart = find_chip(player, "restart")->box;
    click(player, restart.col, restart.row);
    ck_assert(!is_solved(player) && left(player, "sand") == 5);
    solo_free(player);
}

// The grain passes through the goal, and the torch keeps the world awake.
TEST_EACH(goals_must_hold_for_their_time_however_ticks_are_batched, 2) {
    Player *passing =
        play_puzzle("[puzzle]\nfill = 1 sand in 0 1 0 1\nhold = 1s\n[world]\n:X.\n.X.\n.Xt\n");
    Player *staying =
        play_puzzle("[puzzle]\nfill = 1 sand in 0 0 0 0\nhold = 1s\n[world]\n.X.\n.X.\n:Xt\n");
    for (int i = 0; i < (_i ? 59 : 1); i++) step(staying, _i ? 1 : 59);
    ck_assert(!is_solved(staying) && find_chip(staying, "1 s more"));
    step(staying, 1);
    step(passing, 300);
    ck_assert(is_solved(staying) && !is_solved(passing));
    solo_free(passing);
    solo_free(staying);
}

TEST(a_lamp_must_be_lit_and_harm_shows) {
    Player *player = play_puzzle(
        "[puzzle]\nallow = 2 fire\nlight = 3 0 3 0\nspare = wood\n[world]\n.......\nYM/O..w\n");
    step(player, 30);
    ck_assert(find_chip(player, "lamp dark"));
    type(player, ":line 6 0 6 0\r:goto 2 0\rf");
    step(player, 30);
    ck_assert(find_chip(player, "lamp lit") && find_chip(player, "[!] wood lost") &&
              !is_solved(player));
    type(player, "r:goto 2 0\rf");
    step(player, 30);
    ck_assert(is_solved(player));
    solo_free(player);
}

TEST(a_hero_is_given_to_the_player_and_pays_for_its_spray) {
    static const char walk[] = "[puzzle]\nallow = 7 sand\nreach = 18 0 19 5\n[world]\n; h = hero\n"
                               ".\n.\n.\n.\n.\n.\n.\n..h.................\n";
    Player *player = play_puzzle(walk);
    type(player, "r\r");
    advance(player, 60);
    ck_assert(player_hero(player) && left(player, "sand") == 0 && !is_solved(player));
    ck_assert_int_eq(cells_of(player_world(player), "sand"), 7);
    type(player, "\re ");
    ck_assert_int_eq(cells_of(player_world(player), "sand"), 7);
    press(player, K_RIGHT);
    advance(player, 120);
    ck_assert(is_solved(player));
    solo_free(player);
}

TEST(a_body_waits_for_the_end_of_its_stroke) {
    Player *player = play_puzzle(
        "[puzzle]\nallow = 9 brick\nfill = 1 brick in 0 0 4 1\n[world]\n.....\n.\n.\n.\n.\n.\n");
    type(player, ":goto 2 4\r\r");
    advance(player, 60);
    ck_assert(world_get(player_world(player), 2, 4).kind && left(player, "brick") == 8);
    type(player, "\r");
    advance(player, 60);
    ck_assert(is_solved(player));
    solo_free(player);
}

static const char *const cheats[] = {
    "s:box 4 0 4 1\r", "w:box 4 3 4 5\r",           "e:box 3 0 3 1\r",
    "t:box 0 0 0 1\r", ":select all\rcPP",          ":select all\rX",
    ":select all\rF",  ":select all\r:delete\r",    ":edges open\r",
    ":resize 5x5\r",   ":collapse off\r",           ":goto 8 0\rf",
    ":tool wind\r ",   "s:tool fill\r:goto 3 0\r ", "s:tool replace\r:goto 3 0\r ",
};

TEST_EACH(cheats_change_nothing, COUNT_OF(cheats)) {
    Player *player = play_puzzle(funnel);
    const uint64_t hash = world_hash(player_world(player));
    type(player, cheats[_i]);
    ck_assert(world_hash(player_world(player)) == hash && player_puzzle(player));
    ck_assert_int_ne(player->notice.kind, NOTICE_NONE);
    solo_free(player);
}

TEST(one_can_go_on_to_the_next_puzzle_or_leave) {
    Player *player = play_screen(80, 24);
    type(player, "N\rn");
    ck_assert_str_eq(player_puzzle(player)->id, "cup");
    ck_assert_str_eq(material_in_hand(player), "stone");
    type(player, "Nleave\rw ");
    ck_assert(!player_puzzle(player) && cells_of(player_world(player), "water"));
    solo_free(player);
}
