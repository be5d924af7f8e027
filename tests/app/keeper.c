#include "app/files.h"
#include "app/files/viewpoint.h"
#include "io/autosave_store.h"
#include "support/documents.h"
#include "support/player.h"
#include "support/program.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static Game *start(Files *files) {
    Game *game = play_world(empty_world(300, 200, 1), 40, 12);
    files_attach(files, game);
    files_start_keeping(game);
    return game;
}

static void play(Game *game, const char *keys) {
    for (; *keys; keys++) {
        press(game, *keys);
        files_watch(game);
    }
}

// Passes beats as the live loop would, until nothing more is due. Gives those before the writing.
static uint64_t rest(Game *game) {
    uint64_t before_writing = 0;
    for (uint64_t idle; (idle = files_idle_beats(game)) != BEATS_FOREVER; files_watch(game)) {
        const pid_t writer =
            game->files->keeper.writers.count ? game->files->keeper.writers.items[0].process : 0;
        if (writer)
            waitid(P_PID, writer, &(siginfo_t){0}, WEXITED | WNOWAIT);
        else
            before_writing += idle;
        game_advance(game, idle);
    }
    return before_writing;
}

static void finish(Game *game) {
    Error error;
    ck_assert_msg(files_detach(game, &error), "%s", error.text);
    game_free(game);
}

// `materials` has the one that each kept world holds, newest first.
static void assert_kept(const char *const *materials) {
    Listing kept = autosave_store_list();
    int count = 0;
    for (; materials[count]; count++) {
        ck_assert_int_lt(count, kept.count);
        World *world = must_open(kept.files[count].path);
        ck_assert_msg(cells_of(world, materials[count]), "no %s in number %d", materials[count],
                      count);
        world_free(world);
    }
    ck_assert_int_eq(kept.count, count);
    listing_free(&kept);
}

TEST(an_untouched_world_is_not_kept) {
    Files files;
    Game *game = start(&files);
    play(game, "wjjzr:generate dunes\r");
    ck_assert_uint_eq(files_idle_beats(game), BEATS_FOREVER);
    finish(game);
    ck_assert_int_eq(count_files("."), 0);
}

TEST(an_edit_is_kept_within_five_seconds_and_then_nothing_is_due) {
    Files files;
    Game *game = start(&files);
    play(game, "t ");
    ck_assert_uint_lt(rest(game), 5 * BEATS_PER_SECOND);
    assert_kept(ROWS("stone"));
    play(game, "lllllld ");
    rest(game);
    assert_kept(ROWS("dirt"));
    finish(game);
}

TEST(edits_that_never_stop_do_not_put_it_off) {
    Files files;
    Game *game = start(&files);
    while (!files.keeper.writers.count) {
        play(game, game->beat % 2 ? "t " : "d ");
        ck_assert_uint_lt(game->beat, 5 * BEATS_PER_SECOND);
        game_advance(game, 1);
    }
    finish(game);
}

TEST(each_world_is_kept_before_a_reset_and_the_last_at_exit) {
    Files files;
    Game *game = start(&files);
    play(game, "t rd rrw ");
    finish(game);
    assert_kept(ROWS("water", "dirt", "stone"));
}

TEST(an_earlier_run_that_ends_later_stays_behind_the_last_edit) {
    Files files[2];
    Game *first = start(&files[0]), *second = start(&files[1]);
    play(first, "t ");
    play(second, "d ");
    finish(second);
    finish(first);
    assert_kept(ROWS("dirt", "stone"));
}

TEST(a_resumed_world_has_its_camera_and_tool) {
    Files files;
    Game *game = start(&files);
    play(game, "w LLLKKKz]]b");
    const Game was = *game;
    const uint64_t hash = world_hash(game->world);
    finish(game);

    const ImportOptions import_options = plain_import_options();
    SaveSummary summary;
    Error error;
    game = play_world(autosave_store_open_newest(&import_options, &summary, &error), 40, 12);
    viewpoint_restore(game, summary.note, false);
    ck_assert_uint_eq(world_hash(game->world), hash);
    ck_assert_mem_eq(&game->camera, &was.camera, sizeof was.camera);
    ck_assert_mem_eq(&game->hand.cursor, &was.hand.cursor, sizeof was.hand.cursor);
    ck_assert(game->hand.tool == TOOL_LINE && game->hand.size == was.hand.size);
    ck_assert_str_eq(material_in_hand(game), "water");
    files_mention_kept(game);
    assert_contains(game->notice.text, "--resume");
    game_free(game);
}

TEST_EACH(a_resumed_world_follows_the_screen_unless_it_is_given_a_size, 2) {
    char note[SAVE_NOTE_SIZE];
    Game *game = play_screen(40, 12);
    viewpoint_describe(game, note);
    game_free(game);
    game = play_world(empty_world(40, 22, 1), 60, 12);
    viewpoint_restore(game, note, _i);
    ck_assert_int_eq(world_width(game->world), _i ? 40 : 60);
    game_free(game);
}

TEST(a_failure_to_keep_is_told_and_the_world_is_left_elsewhere) {
    setenv("TMPDIR", ".", true);
    put_file(".local", "in the way");
    Files files;
    Game *game = start(&files);
    play(game, " ");
    rest(game);
    assert_contains(game->notice.text, "cannot keep this world: ");
    play(game, "t ");
    rest(game);
    ck_assert_int_eq(game->notice.kind, NOTICE_NONE);
    Error error;
    ck_assert(!files_detach(game, &error));
    assert_contains(error.text, "Not a directory; it is in ./scree-");
    World *rescued = must_open(strstr(error.text, "./scree-"));
    ck_assert_uint_eq(world_hash(rescued), world_hash(game->world));
    world_free(rescued);
    game_free(game);
}

TEST(a_failure_to_keep_what_has_been_saved_is_none) {
    put_file(".local", "in the way");
    Files files;
    Game *game = start(&files);
    play(game, " :wq a.scree\r");
    finish(game);
}

TEST(a_reset_does_not_wait_for_an_earlier_writer_nor_land_before_it) {
    Files files;
    Game *game = start(&files);
    play(game, "t ");
    files_flush(game);
    const pid_t earlier = files.keeper.writers.items[0].process;
    kill(earlier, SIGSTOP);
    play(game, "d r");
    kill(earlier, SIGCONT);
    finish(game);
    assert_kept(ROWS("dirt"));
}

TEST(both_the_present_and_the_past_of_a_rewind_are_kept) {
    Files files;
    Game *game = start(&files);
    play(game, "s :step 90\rt <");
    ck_assert_int_eq(cells_of(game->world, "stone"), 0);
    finish(game);
    assert_kept(ROWS("sand", "stone"));
}

TEST(a_draft_that_a_kill_left_is_cleared_but_not_one_being_written) {
    const char *left = ".local/state/scree/kept/.old.scree.0.part";
    AtomicFile output;
    Error error;
    ck_assert(path_make_folders(left, &error));
    put_file(left, "half");
    ck_assert(atomic_file_begin(&output, ".local/state/scree/kept/other.scree", &error));
    Files files;
    Game *game = start(&files);
    play(game, " ");
    finish(game);
    ck_assert(access(left, F_OK) != 0 && atomic_file_commit(&output, &error));
}

static Path keep(const World *world, time_t edited) {
    Path path;
    Error error;
    ck_assert(autosave_store_new_path(&path, &error));
    ck_assert(
        autosave_store_write(path.text, world, "", (struct timespec){.tv_sec = edited}, &error));
    return path;
}

TEST(the_oldest_give_way_by_number_and_by_size) {
    World *world = PICTURE("#");
    for (int i = 1; i <= AUTOSAVE_MAX_FILES + 5; i++) keep(world, i);
    Listing kept = autosave_store_list();
    ck_assert_int_eq(kept.count, AUTOSAVE_MAX_FILES);
    ck_assert_int_eq(kept.files[kept.count - 1].time.tv_sec, 6);
    ck_assert_int_eq(truncate(kept.files[0].path, AUTOSAVE_MAX_BYTES), 0);
    keep(world, time(NULL) + 10);
    assert_kept(ROWS("stone"));
    listing_free(&kept);
    world_free(world);
}
