// A hero from the outside: drawings, tapes, recordings, saves and statistics.
#include "support/documents.h"
#include "support/program.h"
#include "support/test.h"

static const char drawing[] = "; @ = hero\n"
                              "........................................\n"
                              "........................................\n"
                              "........................................\n"
                              "........................................\n"
                              "........................................\n"
                              "...@....................................\n"
                              "########################################\n";

#define WALK "KeyDown Right Sleep 1s KeyUp Right Sleep 1s"

TEST(a_tape_walks_it_and_the_statistics_say_where_it_is) {
    put_file("hero.txt", drawing);
    assert_contains(HEADLESS("hero.txt", "-e", WALK, "--stats", "-"),
                    "\"heroes\": [{\"x\": 23, \"y\": 1, \"health\": 100");
    assert_contains(HEADLESS("--stats", "-"), "\"heroes\": []");
}

TEST_EACH(it_comes_back_from_a_file, 4) {
    const char *const names[] = {"out.scree", "out.txt", "out.json", "out.png"};
    put_file("hero.txt", drawing);
    const char *const write[] = {SCREE_PROGRAM, "--headless", "hero.txt", "-e",
                                 WALK,          "-o",         names[_i],  NULL};
    ck_assert_int_eq(program_run(NULL, write).status, 0);
    assert_contains(HEADLESS(names[_i], "--stats", "-"),
                    "\"heroes\": [{\"x\": 23, \"y\": 1, \"health\": 100, \"deaths\": 0}]");
}

TEST(a_recording_replays_its_keys) {
    put_file("hero.txt", drawing);
    const char *tape = "KeyDown Right Sleep 300ms Up Space Sleep 200ms Type \":\" "
                       "KeyUp Right Sleep 100ms Escape Left Sleep 300ms";
    const char *stats = HEADLESS("hero.txt", "-e", tape, "--record", "walk.tape", "--stats", "-");
    assert_contains(file_text("walk.tape"), "KeyUp Right");
    ck_assert_str_eq(stats_hash(HEADLESS("--script", "walk.tape", "--stats", "-")),
                     stats_hash(stats));
}

#define WALK_AND_LOOK "KeyDown Right Sleep 1s KeyUp Right Sleep 1s Screenshot -"

static void save_far_hero(void) {
    HEADLESS("--size", "400x100", "-e", "Command 'material hero' Command 'line 350 0 350 0'", "-o",
             "far.scree");
}

TEST_EACH(one_who_opens_its_file_has_it_in_hand_and_in_view_as_has_the_replay, 2) {
    save_far_hero();
    const char *screen =
        _i ? HEADLESS("-e", "Command 'open ./far.scree'", "-e", WALK_AND_LOOK, "--record", "a.tape")
           : HEADLESS("far.scree", "-e", WALK_AND_LOOK, "--record", "a.tape");
    assert_contains(screen, "/|\\");
    assert_contains(HEADLESS("--script", "a.tape", "--stats", "-"), "\"heroes\": [{\"x\": 370,");
}
