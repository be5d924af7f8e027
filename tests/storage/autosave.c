#include "io/autosave_store.h"
#include "player/viewpoint.h"
#include "script/game.h"
#include "support/documents.h"
#include "support/player.h"
#include "support/program.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static Game *game_of(const Player *player) {
    return player->files.context;
}

static Autosave *autosave_of(const Player *player) {
    return &game_of(player)->storage.autosave;
}

static Player *start(Game *game) {
    Player *player = play_world(empty_world(300, 200, 1), 40, 12);
    game_attach(game, player);
    autosave_start(autosave_of(player), player);
    return player;
}

static void play(Player *player, const char *keys) {
    for (; *keys; keys++) {
        press(player, *keys);
        game_watch(game_of(player));
    }
}

// Passes beats as the live loop would, until nothing more is due. Gives those before the writing.
static uint64_t rest(Player *player) {
    uint64_t before_writing = 0;
    for (uint64_t idle; (idle = autosave_idle_beats(autosave_of(player))) != BEATS_FOREVER;
         game_watch(game_of(player))) {
        const pid_t writer =
            autosave_of(player)->writers.count ? autosave_of(player)->writers.items[0].process : 0;
        if (writer)
            waitid(P_PID, writer, &(siginfo_t){0}, WEXITED | WNOWAIT);
        else
            before_writing += idle;
        advance(player, idle);
    }
    return before_writing;
}

static void finish(Player *player) {
    Error error;
    ck_assert_msg(game_detach(game_of(player), &error), "%s", error.text);
    solo_free(player);
}

// `materials` has the one that each kept world holds, newest first.
static void assert_kept(const char *const *materials) {
    Listing kept = autosave_store_list(POOL_OWN);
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

static int count_kept_with(const char *material) {
    Listing kept = autosave_store_list(POOL_OWN);
    int count = 0;
    for (int i = 0; i < kept.count; i++) {
        World *world = must_open(kept.files[i].path);
        count += cells_of(world, material) > 0;
        world_free(world);
    }
    listing_free(&kept);
    return count;
}

TEST(an_untouched_world_is_not_kept) {
    Game game = {0};
    Player *player = start(&game);
    play(player, "wjjzr:generate dunes\r");
    ck_assert_uint_eq(autosave_idle_beats(autosave_of(player)), BEATS_FOREVER);
    finish(player);
    ck_assert_int_eq(count_files("."), 0);
}

TEST(an_edit_is_kept_within_five_seconds_and_then_nothing_is_due) {
    Game game = {0};
    Player *player = start(&game);
    play(player, "t ");
    ck_assert_uint_lt(rest(player), 5 * BEATS_PER_SECOND);
    assert_kept(ROWS("stone"));
    play(player, "lllllld ");
    rest(player);
    assert_kept(ROWS("dirt"));
    finish(player);
}

TEST(edits_that_never_stop_do_not_put_it_off) {
    Game game = {0};
    Player *player = start(&game);
    while (!game.storage.autosave.writers.count) {
        play(player, player_clock(player)->beat % 2 ? "t " : "d ");
        ck_assert_uint_lt(player_clock(player)->beat, 5 * BEATS_PER_SECOND);
        advance(player, 1);
    }
    finish(player);
}

TEST(each_world_is_kept_before_a_reset_and_the_last_at_exit) {
    Game game = {0};
    Player *player = start(&game);
    play(player, "t rd rrw ");
    finish(player);
    assert_kept(ROWS("water", "dirt", "stone"));
}

TEST(an_earlier_run_that_ends_later_stays_behind_the_last_edit) {
    Game game[2] = {0};
    Player *first = start(&game[0]), *second = start(&game[1]);
    play(first, "t ");
    play(second, "d ");
    finish(second);
    finish(first);
    assert_kept(ROWS("dirt", "stone"));
}

TEST(a_resumed_world_has_its_camera_and_tool) {
    Game game = {0};
    Player *player = start(&game);
    play(player, "w LLLKKKz]]b");
    const Player was = *player;
    const uint64_t hash = world_hash(player_world(player));
    finish(player);

    const ImportOptions import_options = plain_import_options();
    SaveSummary summary;
    Error error;
    player =
        play_world(autosave_store_open_newest(POOL_OWN, &import_options, &summary, &error), 40, 12);
    viewpoint_restore(player, summary.note, false);
    ck_assert_uint_eq(world_hash(player_world(player)), hash);
    ck_assert_mem_eq(&player->camera, &was.camera, sizeof was.camera);
    ck_assert_mem_eq(&player->cursor.cell, &was.cursor.cell, sizeof was.cursor.cell);
    ck_assert(player->tool.kind == TOOL_LINE && player->tool.size == was.tool.size);
    ck_assert_str_eq(material_in_hand(player), "water");
    storage_mention_kept(&(Storage){.player = player});
    assert_contains(player->notice.text, "--resume");
    solo_free(player);
}

TEST_EACH(a_resumed_world_follows_the_screen_unless_it_is_given_a_size, 2) {
    char note[SAVE_NOTE_SIZE];
    Player *player = play_screen(40, 12);
    viewpoint_describe(player, note);
    solo_free(player);
    player = play_world(empty_world(40, 22, 1), 60, 12);
    viewpoint_restore(player, note, _i);
    ck_assert_int_eq(world_width(player_world(player)), _i ? 40 : 60);
    solo_free(player);
}

TEST(a_failure_to_keep_is_told_and_the_world_is_left_elsewhere) {
    setenv("TMPDIR", ".", true);
    put_file(".local", "in the way");
    Game game = {0};
    Player *player = start(&game);
    play(player, " ");
    rest(player);
    assert_contains(player->notice.text, "cannot keep this world: ");
    play(player, "t ");
    rest(player);
    ck_assert_int_eq(player->notice.kind, NOTICE_NONE);
    Error error;
    ck_assert(!game_detach(game_of(player), &error));
    assert_contains(error.text, "Not a directory; it is in ./scree-");
    World *rescued = must_open(strstr(error.text, "./scree-"));
    ck_assert_uint_eq(world_hash(rescued), world_hash(player_world(player)));
    world_free(rescued);
    solo_free(player);
}

TEST_EACH(so_is_a_world_that_was_replaced_or_rewound, 2) {
    setenv("TMPDIR", ".", true);
    put_file(".local", "in the way");
    Game game = {0};
    Player *player = start(&game);
    play(player, " ..t ");
    const uint64_t hash = world_hash(player_world(player));
    play(player, _i ? "<" : "r");
    rest(player);
    const char *news = autosave_of(player)->news.text;
    assert_contains(news, "Not a directory; it is in ./scree-");
    World *rescued = must_open(strstr(news, "./scree-"));
    ck_assert_uint_eq(world_hash(rescued), hash);
    world_free(rescued);
    Error message;
    game_detach(game_of(player), &message);
    assert_contains(message.text, "it is in ./scree-");
    solo_free(player);
}

TEST(a_failure_to_keep_what_has_been_saved_is_none) {
    put_file(".local", "in the way");
    Game game = {0};
    Player *player = start(&game);
    play(player, " :wq a.scree\r");
    finish(player);
}

TEST(a_reset_does_not_wait_for_an_earlier_writer_nor_land_before_it) {
    Game game = {0};
    Player *player = start(&game);
    play(player, "t ");
    autosave_flush(autosave_of(player));
    const pid_t earlier = game.storage.autosave.writers.items[0].process;
    kill(earlier, SIGSTOP);
    play(player, "d r");
    kill(earlier, SIGCONT);
    finish(player);
    assert_kept(ROWS("dirt"));
}

TEST(both_the_present_and_the_past_of_a_rewind_are_kept) {
    Game game = {0};
    Player *player = start(&game);
    play(player, "s :step 90\rt <");
    ck_assert_int_eq(cells_of(player_world(player), "stone"), 0);
    finish(player);
    assert_kept(ROWS("sand", "stone"));
}

static const char *const ways_to_play_on[] = {"d ", ".", "r"};

TEST_EACH(the_present_outlasts_playing_on_from_the_past, COUNT_OF(ways_to_play_on)) {
    Game game = {0};
    Player *player = start(&game);
    play(player, "s :step 90\rt <");
    play(player, ways_to_play_on[_i]);
    play(player, ":step 90\rllllllw <");
    finish(player);
    ck_assert_int_eq(count_kept_with("stone"), 1);
    ck_assert_int_eq(count_kept_with("water"), 1);
}

TEST(so_does_a_replaced_world_into_whose_past_one_rewinds) {
    Game game = {0};
    Player *player = start(&game);
    play(player, "s :step 90\rt rw :step 10\r<d ");
    finish(player);
    assert_kept(ROWS("dirt", "water", "stone"));
}

TEST(a_rewind_that_finds_no_past_keeps_no_more_worlds) {
    Game game = {0};
    Player *player = start(&game);
    play(player, "t <lllllld ");
    finish(player);
    assert_kept(ROWS("dirt"));
}

TEST(a_temporary_file_that_a_kill_left_is_cleared_but_not_one_being_written) {
    const char *left = ".local/state/scree/kept/.old.scree.0.part";
    AtomicFile output;
    Error error;
    ck_assert(path_make_folders(left, &error));
    put_file(left, "half");
    ck_assert(atomic_file_begin(&output, ".local/state/scree/kept/other.scree", &error));
    Game game = {0};
    Player *player = start(&game);
    play(player, " ");
    finish(player);
    ck_assert(access(left, F_OK) != 0 && atomic_file_commit(&output, &error));
}

static int count_kept(AutosavePool pool) {
    Listing kept = autosave_store_list(pool);
    const int count = kept.count;
    listing_free(&kept);
    return count;
}

// A world of one stone, `slot` cells from the left. Gives what was said of pruning.
static Error keep(AutosavePool pool, const char *run, int slot, time_t edited) {
    World *world = empty_world(200, 1, 1);
    fill(world, "stone", (Rect){slot, 0, 1, 1});
    AutosaveEntry entry = {.pool = pool, .slot = slot, .world = world, .edited.tv_sec = edited};
    snprintf(entry.run.text, sizeof entry.run.text, "%s", run);
    Error message;
    ck_assert_msg(autosave_store_write(&entry, &message), "%s", message.text);
    world_free(world);
    return message;
}

#define KEPT ".local/state/scree/kept/"

static void pad(const char *path, off_t megabytes) {
    struct stat status;
    ck_assert(stat(path, &status) == 0 && truncate(path, megabytes << 20) == 0);
    const struct timespec times[] = {file_modified(&status), file_modified(&status)};
    ck_assert_int_eq(utimensat(AT_FDCWD, path, times, 0), 0);
}

TEST(there_is_no_limit_on_their_number) {
    for (int i = 1; i <= 120; i++) ck_assert_str_eq(keep(POOL_OWN, "a-", i, i).text, "");
    ck_assert_int_eq(count_kept(POOL_OWN), 120);
}

TEST(a_run_prunes_its_own_worlds_first_and_says_so) {
    keep(POOL_OWN, "old-", 1, 1);
    keep(POOL_OWN, "old-", 2, 2);
    keep(POOL_OWN, "new-", 3, 3);
    keep(POOL_OWN, "new-", 4, 4);
    pad(KEPT "old-1.scree", 100);
    pad(KEPT "old-2.scree", 100);
    pad(KEPT "new-3.scree", 100);
    assert_contains(keep(POOL_OWN, "new-", 5, 5).text, "1 of this run and 0 of others");
    ck_assert(access(KEPT "new-3.scree", F_OK) != 0 && count_kept(POOL_OWN) == 4);
    pad(KEPT "old-2.scree", 200);
    assert_contains(keep(POOL_OWN, "new-", 5, 6).text, "1 of this run and 1 of others");
    ck_assert(access(KEPT "old-2.scree", F_OK) == 0 && access(KEPT "new-5.scree", F_OK) == 0);
}

TEST(guests_have_a_smaller_pool_of_their_own) {
    keep(POOL_OWN, "host-", 1, 1);
    keep(POOL_GUESTS, "guest-", 1, 2);
    pad(".local/state/scree/guests/guest-1.scree", 65);
    Game game = {0};
    Player *player = start(&game);
    player->restricted = true;
    play(player, "t ");
    rest(player);
    assert_contains(player->notice.text, "kept worlds passed 64 MB");
    finish(player);
    ck_assert(count_kept(POOL_GUESTS) == 1 && count_kept(POOL_OWN) == 1);
}

TEST(the_same_world_is_kept_once_and_outlasts_changes_to_either_twin) {
    keep(POOL_OWN, "a-", 1, 1);
    keep(POOL_OWN, "b-", 1, 2);
    keep(POOL_OWN, "c-", 1, 3);
    ck_assert_int_eq(count_kept(POOL_OWN), 1);
    World *world = PICTURE("%");
    AutosaveEntry entry = {.run = {"a-"}, .slot = 1, .world = world, .edited.tv_sec = 4};
    ck_assert(autosave_store_write(&entry, &(Error){0}));
    assert_kept(ROWS("dirt", "stone"));
    world_free(world);
}

TEST(flipping_undo_over_a_reset_writes_no_more_files) {
    Game game = {0};
    Player *player = start(&game);
    play(player, "s rw ");
    for (int i = 0; i < 5; i++) {
        play(player, "uu");
        rest(player);
        play(player, "\022\022");
        rest(player);
    }
    finish(player);
    assert_kept(ROWS("water", "sand"));
}

TEST(resume_tells_of_a_damaged_newest_world) {
    keep(POOL_OWN, "a-", 1, 1);
    keep(POOL_OWN, "a-", 2, 2);
    ck_assert_int_eq(truncate(KEPT "a-2.scree", 50), 0);
    const Outcome outcome = SCREE("--headless", "--resume");
    ck_assert_int_eq(outcome.status, 0);
    assert_contains(outcome.err, "so this is an older one (");
    assert_contains(outcome.err, "a-2.scree: this save is damaged");
}
