// The real program, with a process for each player and one for the room.
#include "io/paths.h"
#include "support/documents.h"
#include "support/program.h"
#include "support/pty.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ROOM_FILE ".local/state/scree/rooms/pit.scree"

static Pty *greeted(Pty *pty) {
    pty_wait_text(pty, "You are in room pit");
    return pty;
}

#define HOST(...) greeted(PLAY("--host", "pit", __VA_ARGS__))
#define JOIN(...) greeted(PLAY("--join", "pit", __VA_ARGS__))

static void leave(Pty *pty) {
    pty_type(pty, "q");
    ck_assert_int_eq(pty_finish(pty), 0);
}

static int64_t saved_cells(const char *path, const char *material) {
    World *world = must_open(path);
    const int64_t cells = cells_of(world, material);
    world_free(world);
    return cells;
}

// Once their words have come back, the room has had all that they typed before.
static void say(Pty *pty, const char *words) {
    char text[80];
    snprintf(text, sizeof text, ":say %s\r", words);
    pty_type(pty, text);
    snprintf(text, sizeof text, ": %s", words);
    pty_wait_text(pty, text);
}

TEST(a_room_outlives_its_host_ends_with_its_last_player_and_comes_back) {
    Pty *ann = HOST("--name", "ann"), *bob = JOIN("--name", "bob");
    pty_type(ann, "t:line 0 9 9 9\r");
    say(ann, "done");
    assert_contains(SCREE("--rooms").out, "pit          ann, bob\n");
    pty_hang_up(ann);
    pty_finish(ann);
    pty_wait_text(bob, "ann left");
    pty_type(bob, "d:line 0 5 4 5\r");
    leave(bob);
    ck_assert_str_eq(SCREE("--rooms").out, "");
    ck_assert_int_eq(saved_cells(ROOM_FILE, "stone"), 10);
    assert_contains(HEADLESS("--resume", "-o", "-"), "##########");

    ann = HOST(NULL);
    pty_type(ann, ":wq ./back.scree\r");
    ck_assert_int_eq(pty_finish(ann), 0);
    ck_assert(saved_cells("back.scree", "stone") == 10 && saved_cells("back.scree", "dirt") == 5);
}

TEST(host_shares_the_game_in_hand_with_its_tool_and_its_undo) {
    Pty *ann = PLAY("--name", "ann");
    pty_type(ann, "t:line 0 9 9 9\rd:line 0 5 4 5\r:host no/good\r");
    pty_wait_text(ann, "cannot name a room");
    pty_type(ann, ":host Pit\r");
    pty_wait_status(greeted(ann), "dirt");
    ck_assert_msg(!strstr(pty_output(ann), "\033[?1049l"), "it has left the screen");
    Pty *bob = JOIN(NULL);
    pty_type(ann, "u");
    leave(ann);
    leave(bob);
    ck_assert(saved_cells(ROOM_FILE, "stone") == 10 && saved_cells(ROOM_FILE, "dirt") == 0);
}

TEST(host_leaves_the_player_their_hero) {
    Pty *ann = PLAY("--paused");
    pty_type(ann, ":material hero\r @:host pit\r");
    pty_type(greeted(ann), "@");
    pty_wait_text(ann, "The arrows move the cursor again");
    leave(ann);
}

TEST_EACH(one_who_opens_a_world_with_a_hero_has_it, 3) {
    Pty *ann = PLAY(NULL);
    pty_type(ann, ":material hero\r :wq ./hero.scree\r");
    ck_assert_int_eq(pty_finish(ann), 0);
    ann = _i == 0 ? HOST("hero.scree") : _i == 1 ? HOST(NULL) : PLAY(NULL);
    if (_i) pty_type(ann, _i == 1 ? ":open ./hero.scree\r" : ":resume\r");
    pty_type(ann, "@");
    pty_wait_text(ann, "The arrows move the cursor again");
    leave(ann);
}

TEST_EACH(a_bare_save_in_a_room_writes_the_file_that_its_world_came_from, 3) {
    HEADLESS("--size", "20x9", "-o", "a.scree");
    Pty *ann = _i == 0 ? HOST("a.scree") : _i == 1 ? HOST(NULL) : PLAY(NULL);
    if (_i) pty_type(ann, ":open ./a.scree\r"), pty_wait_text(ann, "opened a.scree");
    if (_i == 2) pty_type(ann, ":host pit\r"), greeted(ann);
    pty_type(ann, "t:line 0 0 4 0\r:save\r");
    pty_wait_text(ann, "saved ");
    ck_assert_int_eq(saved_cells("a.scree", "stone"), 5);
    pty_type(ann, "r:save\r");
    pty_wait_text(ann, "Replace ");
    pty_type(ann, "n");
    leave(ann);
}

TEST(a_room_that_starts_from_another_world_keeps_the_one_that_it_had) {
    put_file("old.txt", "###\n");
    leave(HOST("old.txt"));
    leave(HOST("--size", "9x9", "--generate", "dunes"));
    ck_assert_str_eq(HEADLESS("--resume", "-o", "-"), "###\n");
}

TEST(that_world_does_not_count_as_the_one_edited_last) {
    put_file("old.txt", "###\n");
    leave(HOST("old.txt"));
    Pty *ann = PLAY("--size", "4x1");
    pty_type(ann, "d:line 0 0 3 0\r:host pit\r");
    leave(greeted(ann));
    ck_assert_str_eq(HEADLESS("--resume", "-o", "-"), "%%%%\n");
}

TEST_EACH(a_room_that_ends_during_a_rewind_comes_back_in_the_present, 2) {
    Pty *ann = _i ? PLAY("--paused") : HOST("--paused");
    pty_type(ann, ":line 0 30 9 30\r:step 20\rt:line 0 0 4 0\r:step 5\r<");
    if (_i) pty_type(ann, ":host pit\r"), greeted(ann);
    pty_type(ann, ":save ./past.scree\r");
    pty_wait_text(ann, "saved ./past.scree");
    leave(ann);
    ck_assert_int_eq(saved_cells("past.scree", "stone"), 0);
    ck_assert_int_eq(saved_cells(ROOM_FILE, "stone"), 5);
}

TEST_EACH(the_owner_is_told_where_a_world_is_that_could_not_be_kept, 2) {
    Path folder = {"spare"};
    ck_assert(path_make_folders("spare/", &(Error){0}));
    if (_i) ck_assert(path_resolve(&folder, "spare"));
    setenv("TMPDIR", folder.text, true);
    ck_assert(path_make_folders(".local/state/scree/kept", &(Error){0}));
    put_file(".local/state/scree/kept", "in the way");
    Pty *ann = greeted(PLAY_ON(((PtySetup){.cols = 250, .rows = 24}), "--host", "pit"));
    pty_type(ann, "t r");
    pty_wait_text(ann, "; it is in ");
    ck_assert_int_eq(count_files("spare"), 1);
    leave(ann);
}

TEST(a_room_keeps_its_world_in_a_relative_home) {
    ck_assert(path_make_folders("relative-home/", &(Error){0}));
    setenv("HOME", "relative-home", true);
    Pty *ann = HOST(NULL);
    pty_type(ann, "t:line 0 0 4 0\r");
    leave(ann);
    ck_assert_int_eq(saved_cells("relative-home/" ROOM_FILE, "stone"), 5);
}

TEST_EACH(strokes_that_are_held_still_outlast_quitting, 2) {
    Pty *ann = _i ? PLAY("--record", "a.tape") : HOST(NULL);
    pty_type(ann, "at:line 0 9 9 9\r");
    pty_wait_text(ann, "holding");
    leave(ann);
    assert_contains(HEADLESS("--resume", "-o", "-"), "##########");
    if (_i) assert_contains(HEADLESS("--script", "a.tape", "-o", "-"), "##########");
    if (!_i) ck_assert_int_eq(saved_cells(ROOM_FILE, "stone"), 10);
}

TEST_EACH(they_join_the_present_during_a_rewind_and_go_into_a_last_save, 4) {
    Pty *ann = _i % 2 ? PLAY("--paused") : HOST("--paused");
    pty_type(ann, " ..d:line 0 0 4 0\r.<at:line 0 9 9 9\r");
    pty_wait_text(ann, "holding");
    pty_type(ann, _i < 2 ? "q" : ":wq ./a.scree\r");
    ck_assert_int_eq(pty_finish(ann), 0);
    if (_i < 2) HEADLESS("--resume", "-o", "a.scree");
    ck_assert(saved_cells("a.scree", "stone") == 10 && saved_cells("a.scree", "dirt") == 5);
}

TEST(files_are_each_players_own_and_only_the_owner_opens_one) {
    put_file("small.txt", "#:#\n");

    HEADLESS("small.txt", "-o", "mine.scree");
    Pty *ann = HOST("--name", "ann"), *bob = JOIN("--name", "bob");
    pty_type(bob, ":open small.txt\r");
    pty_wait_text(bob, "only the room's owner");
    pty_type(bob, "t:line 0 9 9 9\r:save ./mine.scree\ry");
    pty_wait_text(bob, "saved ./mine.scree");
    ck_assert_int_eq(saved_cells("mine.scree", "stone"), 10);
    pty_type(bob, ":stamp small.txt\r:goto 40 30\r :save ./mine.scree\r:say pasted\r");
    pty_wait_text(ann, "bob: pasted");
    ck_assert_int_eq(saved_cells("mine.scree", "stone"), 12);
    pty_type(ann, ":open small.txt\r");
    pty_wait_text(ann, "opened small.txt");
    leave(ann);
    leave(bob);
    ck_assert_int_eq(saved_cells(ROOM_FILE, "stone"), 2);
}

TEST(each_player_has_their_own_bindings) {
    Pty *ann = HOST(NULL);
    ck_assert(path_make_folders(".config/scree/x", &(Error){0}));
    put_file(".config/scree/settings.ini", "[keys]\nw = material lava\n");
    Pty *bob = JOIN(NULL);
    pty_type(ann, "w"), pty_type(bob, "w");
    pty_wait_status(ann, "water"), pty_wait_status(bob, "lava");
    leave(ann);
    leave(bob);
}

TEST(one_who_is_kicked_or_whose_room_is_closed_is_told_so) {
    Pty *ann = HOST("--name", "ann"), *bob = JOIN("--name", "bob");
    pty_type(ann, "t :kick bob\r");
    ck_assert_int_eq(pty_wait_exit(bob), 1);
    assert_contains(pty_screen(bob), "kicked you out");
    pty_finish(bob);
    ck_assert_int_eq(SCREE("--close", "pit").status, 0);
    ck_assert_int_gt(saved_cells(ROOM_FILE, "stone"), 0);
    ck_assert_int_eq(pty_wait_exit(ann), 0);
    assert_contains(pty_screen(ann), "has been closed");
    pty_finish(ann);
    assert_contains(SCREE("--close", "pit").err, "no room is running");
}

TEST(a_long_step_leaves_everyone_heard_and_its_owner_can_stop_it) {
    Pty *ann = HOST("--name", "ann", "--size", "1024x512"), *bob = JOIN("--name", "bob");
    pty_type(
        ann,
        ":material fish\r:box 0 0 1023 300 filled\r:material ant\r:box 0 301 1023 511 filled\r:step 3600\r");
    pty_wait_text(bob, "of 3600");
    say(bob, "busy");
    pty_type(ann, "\033");
    pty_wait_no_text(bob, "of 3600");
    leave(ann);
    leave(bob);
    World *world = must_open(ROOM_FILE);
    ck_assert_uint_lt(world_tick(world), 3600);
    world_free(world);
}

TEST(joining_a_room_that_is_not_there_lists_those_that_are) {
    Pty *ann = HOST(NULL), *bob = PLAY("--join", "pot");
    ck_assert_int_eq(pty_wait_exit(bob), 1);
    assert_contains(pty_screen(bob), "no room pot is running; these of yours are: pit");
    pty_finish(bob);
    leave(ann);
}

TEST(of_many_who_host_one_name_at_once_all_are_in_one_room) {
    enum { HOSTS = 5 };
    Pty *hosts[HOSTS];
    for (int i = 0; i < HOSTS; i++) hosts[i] = PLAY("--host", "pit", "--name", "ann");
    for (int i = 0; i < HOSTS; i++) greeted(hosts[i]);
    pty_type(hosts[0], ":who\r");
    pty_wait_text(hosts[0], "5 here");
    for (int i = 0; i < HOSTS; i++) leave(hosts[i]);
}

#ifdef __linux__
static bool is_saved(Pty *pty, const void *material) {
    (void)pty;
    return access(ROOM_FILE, F_OK) == 0 && saved_cells(ROOM_FILE, material) > 0;
}

// Its process is the one that holds the lock.
static pid_t room_process(void) {
    const Outcome found = program_run(
        NULL,
        (const char *[]){
            "sh", "-c",
            "find /proc/[0-9]*/fd -lname \"$HOME/scree-*/pit.lock\" 2>/dev/null | cut -d/ -f3 | sort -n | head -1",
            NULL});
    ck_assert_msg(*found.out, "the room has no process");
    return (pid_t)strtol(found.out, NULL, 10);
}

static bool has_sign_in_row(Pty *pty, const void *row) {
    return strstr(pty_row(pty, *(const int *)row), "working ");
}

TEST(a_room_that_is_slow_to_answer_shows_a_sign) {
    Pty *ann = HOST(NULL);
    const pid_t room = room_process();
    kill(room, SIGSTOP);
    pty_type(ann, "w");
    pty_wait_text(ann, "working ");
    pty_resize(ann, 100, 30);
    pty_wait(ann, has_sign_in_row, &(int){29});
    kill(room, SIGCONT);
    pty_wait_status(ann, "water");
    pty_wait_no_text(ann, "working ");
    leave(ann);
}

TEST(if_the_room_is_killed_its_players_are_told_and_its_edits_are_on_disk) {
    Pty *ann = HOST(NULL);
    pty_type(ann, "t ");
    pty_wait(ann, is_saved, "stone");
    kill(room_process(), SIGKILL);
    ck_assert_int_eq(pty_wait_exit(ann), 1);
    assert_contains(pty_screen(ann), "has stopped unexpectedly");
    pty_finish(ann);
    // Its socket is still there.
    ck_assert_str_eq(SCREE("--rooms").out, "");
    leave(HOST(NULL));
    ck_assert_int_gt(saved_cells(ROOM_FILE, "stone"), 0);
}
#endif

TEST(a_room_is_recorded_and_filmed_by_a_players_own_process) {
    Pty *ann = HOST("--name", "ann", "--record", "room.tape", "-o", "room.cast", "-o", "end.scree");
    Pty *bob = JOIN("--name", "bob");
    pty_type(bob, "t:line 0 9 9 9\r");
    say(bob, "built");
    leave(bob);
    leave(ann);
    ck_assert_int_eq(saved_cells("end.scree", "stone"), 10);
    assert_contains(file_text("room.cast"), "built");
    ck_assert_str_eq(stats_hash(HEADLESS("--script", "room.tape", "--stats", "-")),
                     stats_hash(HEADLESS(ROOM_FILE, "--stats", "-")));
}

#define KEY "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFk0bQ2cXn1uV0yq3m8JmYb1o9WlT6pR4sD7eGhUiKxZ"

static const char *const keys_as_saved[] = {KEY " bob@home\n",
                                            "\xef\xbb\xbf" KEY " bob@home  \r\n\r\n",
                                            "# from Bob\n\n" KEY " bob\";reboot;\"@x\n"};

TEST_EACH(an_invitation_is_one_line_that_gives_one_room, COUNT_OF(keys_as_saved)) {
    put_file("key.pub", keys_as_saved[_i]);
    const char *line = program_output(SCREE("--host", "pit", "--invite", "key.pub"));
    ck_assert(strncmp(line, "restrict,pty,command=\"", 22) == 0);
    ck_assert_str_eq(strstr(line, " --restricted"),
                     " --restricted --host pit --name bob\" " KEY " bob\n");
    ck_assert_int_ne(access(".ssh", F_OK), 0);
}

static const char *const bad_keys[][2] = {
    {"-----BEGIN OPENSSH PRIVATE KEY-----\n", "this is a private key"},
    {"---- BEGIN SSH2 PUBLIC KEY ----\n", "key.pub:1: this is not in OpenSSH's form"},
    {KEY "\ncommand=\"sh\" " KEY "\n", "key.pub:2: expected a public key"},
    {"\n", "no public key"},
};

TEST_EACH(what_is_no_public_key_gives_no_line, COUNT_OF(bad_keys)) {
    put_file("key.pub", bad_keys[_i][0]);
    const Outcome outcome = SCREE("--host", "pit", "--invite", "key.pub");
    ck_assert(outcome.status == 1 && !*outcome.out);
    assert_contains(outcome.err, bad_keys[_i][1]);
}
