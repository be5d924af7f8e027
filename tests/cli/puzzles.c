// Each built-in puzzle can be won, and only by playing it.
#include "io/catalogue.h"
#include "io/puzzle/builtin.h"
#include "support/documents.h"
#include "support/player.h"
#include "support/program.h"
#include "support/pty.h"

enum { PUZZLES = 17 };

static CatalogueEntry entry_at(int index) {
    CatalogueEntry entry;
    ck_assert(catalogue_get(CATALOGUE_PUZZLES, index, &entry));
    return entry;
}

static bool says_solved(const char *stats) {
    ck_assert(strstr(stats, "\"solved\": "));
    return strstr(stats, "\"solved\": true");
}

TEST(all_are_listed_and_tested) {
    const char *list = HEADLESS("--list-puzzles");
    for (int i = 0; i < PUZZLES; i++, list = strchr(list, '\n') + 1)
        ck_assert(strstr(list, entry_at(i).name) == list);
    ck_assert_str_eq(list, "");
}

TEST_EACH(the_solution_wins_with_any_seed, PUZZLES) {
    const CatalogueEntry entry = entry_at(_i);
    ck_assert(says_solved(HEADLESS("--puzzle", entry.name, "--solution", "--stats", "-")));
    ck_assert(
        says_solved(HEADLESS("--puzzle", entry.name, "--solution", "--seed", "7", "--stats", "-")));
}

TEST_EACH(doing_nothing_does_not_win, PUZZLES) {
    ck_assert(!says_solved(HEADLESS("--puzzle", entry_at(_i).name, "-e",
                                    "Command 'pause off' Sleep 20s", "--stats", "-")));
}

TEST_EACH(each_descent_can_be_won, 3) {
    char seed[16];
    snprintf(seed, sizeof seed, "%d", 100 + _i);
    ck_assert(
        says_solved(HEADLESS("--puzzle", "descent", "--seed", seed, "--solution", "--stats", "-")));
}

static void paint_area(Player *player, Kind kind, Rect area) {
    Edit edit = rect_as_edit(area, SHAPE_BLOCK);
    edit.kind = kind;
    player_act(player, (Action){.type = ACTION_EDIT, .edit = edit});
}

TEST_EACH(pasting_painting_in_a_goal_and_erasing_are_refused, PUZZLES) {
    Player *player = play_screen(80, 24);
    char line[64];
    snprintf(line, sizeof line, "puzzle %s", entry_at(_i).name);
    command(player, line);
    const Puzzle *puzzle = player_puzzle(player);
    const uint64_t hash = world_hash(player_world(player));
    type(player, ":select all\rc:goto 40 20\rPP");
    for (const Goal *goal = puzzle->goals; goal < puzzle->goals + puzzle->goal_count; goal++) {
        if (goal->type == GOAL_REACH) continue;
        paint_area(player, goal->type == GOAL_CLEAR ? KIND_AIR : goal->kind, goal->area);
        for (int i = 0; goal->type == GOAL_FILL && i < puzzle->allowance_count; i++)
            paint_area(player, puzzle->allowances[i].kind, goal->area);
    }
    // Where digging is the puzzle, it is still limited to the places to build.
    const Rect all = rect_of_world(player_world(player));
    paint_area(player, KIND_AIR,
               budget_find(puzzle, KIND_AIR) < 0 ? all : (Rect){0, 0, all.width, 2});
    ck_assert(world_hash(player_world(player)) == hash);
    solo_free(player);
}

TEST_EACH(the_bar_fits_above_the_world_on_the_usual_screen, PUZZLES) {
    Error error;
    Puzzle *puzzle = puzzle_builtin(entry_at(_i).name, 1, &error);
    const char *screen = HEADLESS("--puzzle", entry_at(_i).name, "-e", "Screenshot -");
    assert_contains(screen, puzzle->title);
    assert_contains(screen, strrchr(puzzle->purpose, ' ') + 1);
    assert_contains(screen, "r restart");
    assert_contains(screen, "I hint");
    for (int i = 0; i < puzzle->goal_count; i++) assert_contains(screen, puzzle->goals[i].label);
    puzzle_free(puzzle);
}

static const char own[] =
    "[puzzle]\nallow = 9 sand\nfill = 1 sand in 0 0 0 0\n[world]\n.\n.\n.\n.\n";

TEST(a_recording_carries_its_puzzle) {
    put_file("own.puzzle", own);
    HEADLESS("--puzzle", "own.puzzle", "-e", "Command 'box 0 0 0 3' Sleep 1s", "--record",
             "try.tape");
    remove("own.puzzle");
    const char *stats = HEADLESS("--script", "try.tape", "--stats", "-");
    ck_assert(says_solved(stats) && stats_number(stats, "spent") == 3);
}

TEST(wrong_uses_are_explained) {
    put_file("own.puzzle", own);
    assert_contains(SCREE("--headless", "--puzzle", "own.puzzle", "--solution").err,
                    "has no [solution]");
    assert_contains(SCREE("--headless", "--puzzle", "sipon").err, "did you mean 'siphon'?");
    assert_contains(SCREE("--headless", "--puzzle", "lost.puzzle").err, "lost.puzzle: ");
    assert_contains(SCREE("--puzzle", "cup", "--host", "den").err, "cannot be used together");
    assert_contains(SCREE("--headless", "--solution").err, "--solution needs --puzzle");
    assert_contains(SCREE("--headless", "--puzzle", "own.puzzle", "--stats", "own.puzzle").err,
                    "own.puzzle");
    ck_assert_str_eq(file_text("own.puzzle"), own);
}

TEST(a_player_s_result_is_remembered_and_a_solution_s_is_not) {
    Pty *pty =
        PLAY("--puzzle", "pour", "-e", "Hide Command 'box 35 25 44 33 filled' Wait /solved/");
    pty_wait_text(pty, "your turn");
    ck_assert(!strstr(HEADLESS("--list-puzzles"), "solved"));
    pty_type(pty, "r:box 35 25 44 34 filled\r++++");
    pty_wait_text(pty, "Solved, with 100 cells");
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
    assert_contains(HEADLESS("--list-puzzles"), "(solved with 100)");
    ck_assert_int_eq(SCREE("--headless", "--resume").status, 1);
}
