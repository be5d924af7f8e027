#include "io/puzzle.h"
#include "io/puzzle/results.h"
#include "support/documents.h"
#include "support/program.h"

#include <stdlib.h>

#define WORLD "[world]\n#..w#\n#~~w#\n#####\n"

static Puzzle *read_puzzle(const char *text) {
    Error error;
    const Document document = text_document(text);
    Puzzle *puzzle = puzzle_read(&document, &error);
    ck_assert_msg(puzzle, "%s", error.text);
    return puzzle;
}

TEST(every_key_is_read) {
    Puzzle *puzzle =
        read_puzzle("[puzzle]\ntitle = A cup\npurpose = Fill it.\nhint = Pour,\nhint = and wait.\n"
                    "allow = 5 water\nallow = 2 Eraser ; to dig\nbuild = 2 2 1 2\nstart = paused\n"
                    "fill = 3 water in 1 1 2 2 as the cup\nclear = fire\nspare = wood\n"
                    "light = 0 0 1 1\nreach = 0 0 4 2\nhold = 1.5s\n" WORLD "[solution]\nSpace\n");
    ck_assert_str_eq(puzzle->hint, "Pour, and wait.");
    ck_assert(puzzle->allowance_count == 2 && puzzle->allowances[1].kind == KIND_AIR);
    const Rect zone = puzzle->zones[0];
    ck_assert(zone.x == 1 && zone.y == 2 && zone.width == 2 && zone.height == 1);
    ck_assert_str_eq(puzzle->goals[0].label, "the cup");
    ck_assert(puzzle->goals[1].cells == 0 && puzzle->goals[1].area.width == 5);
    ck_assert_int_eq(puzzle->goals[2].cells, 2);
    ck_assert(puzzle->goal_count == 5 && puzzle->hold_ticks == 90 && puzzle->paused);
    assert_contains(puzzle->solution, "Space");
    ASSERT_PICTURE(puzzle->world, "#..w#", "#~~w#", "#####");
    puzzle_free(puzzle);
}

TEST(a_file_reads_as_people_save_it) {
    Puzzle *clean = read_puzzle("[puzzle]\nfill = 3 water\n" WORLD);
    Puzzle *saved = read_puzzle(
        "\xef\xbb\xbf\r\n[puzzle] \r\nfill = 3 water\t\r\n [WORLD] ; a cup\r\n#..w#  \r\n#~~w#\r\n#####");
    Puzzle *capitals = read_puzzle(WORLD "\n[Puzzle]\nFILL = 3 Water IN 0 0 4 2\n");
    ck_assert_str_eq(saved->id, clean->id);
    ck_assert(world_hash(saved->world) == world_hash(clean->world));
    ck_assert(world_hash(capitals->world) == world_hash(clean->world));
    ck_assert_mem_eq(capitals->goals, clean->goals, sizeof clean->goals);
    puzzle_free(clean);
    puzzle_free(saved);
    puzzle_free(capitals);
}

static const struct {
    const char *text, *complaint;
} mistakes[] = {
    {"", "in:1: the file ends with no [puzzle] section"},
    {"[puzzle]\nfill = 1 water\n", "in:2: the file ends with no [world] section"},
    {"\n[puzzle]\nspare = wood\n" WORLD, "in:2: a puzzle needs a goal"},
    {"title = x\n[puzzle]\n" WORLD, "in:1: expected [puzzle], [world] or [solution]"},
    {"[puzzle]\n\nalow = 1 sand\n" WORLD, "in:3: unknown key 'alow'; did you mean 'allow'?"},
    {"[puzzle]\nallow = 1 snad\n" WORLD, "in:2: unknown material 'snad'; did you mean 'sand'?"},
    {"[puzzle]\nallow = sand\n" WORLD, "in:2: expected a whole number"},
    {"[puzzle]\nallow = 1 sand\nallow = 2 sand\n" WORLD, "in:3: sand is allowed already"},
    {"[puzzle]\nbuild = 0 0 5 1\n" WORLD, "in:2: an area is X0 Y0 X1 Y1, inside the world"},
    {"[puzzle]\nfill = 5 sand in 1 1 2 2\n" WORLD, "in:2: that area holds only 4 cells"},
    {"[puzzle]\nspare = glass\n" WORLD, "in:2: that area holds only 0 cells of that material"},
    {"[puzzle]\nfill = 1 sand soon\n" WORLD, "in:2: unexpected 'soon'"},
    {"[puzzle]\nhold = long\n" WORLD, "in:2: expected up to 3600 seconds"},
    {"[puzzle]\nfill = 1 sand\n[world]\n##\n#\t#\n", "in:5: a tab in column 2"},
    {"[puzzle]\nfill = 1 sand\n[world]\n", "in:3: "},
    {"[puzzle]\nfill = 1 sand\n" WORLD "[world]\n", "in:7: a second [world]"},
    {"[puzzle]\nfill = 1 sand\n" WORLD "[solution]\nSpace\nClik 1 1\n",
     "in:9: unknown command 'Clik'"},
};

TEST_EACH(a_mistake_is_reported_with_its_line, COUNT_OF(mistakes)) {
    Error error;
    const Document document = text_document(mistakes[_i].text);
    ck_assert(!puzzle_read(&document, &error));
    assert_contains(error.text, mistakes[_i].complaint);
}

TEST(results_keep_the_least_of_every_game) {
    PuzzleResults first = {0}, second = {0}, later = {0};
    Error error;
    ck_assert(puzzle_results_note(&first, "cup", 30) && !puzzle_results_note(&first, "cup", 31));
    ck_assert(puzzle_results_note(&second, "cup", 40) &&
              puzzle_results_note(&second, "My own 1f", 0));
    ck_assert(puzzle_results_save(&first, &error) && puzzle_results_save(&second, &error));
    puzzle_results_load(&later);
    ck_assert_int_eq(puzzle_results_find(&later, "cup"), 30);
    ck_assert_int_eq(puzzle_results_find(&later, "My own 1f"), 0);
    ck_assert_int_eq(puzzle_results_find(&later, "dig"), -1);
    free(first.items);
    free(second.items);
    free(later.items);
}
