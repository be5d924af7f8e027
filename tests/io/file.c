#include "support/documents.h"
#include "support/program.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void must_write(const char *path, const char *text) {
    Error error;
    ck_assert_msg(file_write(path, text, strlen(text), &error), "%s", error.text);
}

static mode_t mode_of(const char *path) {
    struct stat status;
    ck_assert_int_eq(lstat(path, &status), 0);
    return status.st_mode;
}

TEST(a_file_is_read_up_to_its_limit_exactly) {
    enum { LIMIT = 20 << 10 };
    char text[LIMIT + 2] = "";
    memset(text, 'x', LIMIT);
    put_file("full", text);
    Document document;
    Error error;
    ck_assert(file_read("full", LIMIT, &document, &error));
    ck_assert(document.size == LIMIT && strcmp(document.bytes, text) == 0);
    document_free(&document);
    text[LIMIT] = 'x';
    put_file("over", text);
    ck_assert(!file_read("over", LIMIT, &document, &error));
    ck_assert_str_eq(error.text, "over: larger than the limit of 20 kB");
    ck_assert(!file_read("/dev/zero", 1 << 20, &document, &error));
    ck_assert_str_eq(error.text, "/dev/zero: larger than the limit of 1 MB");
    ck_assert(!file_read(".", LIMIT, &document, &error));
    ck_assert_str_eq(error.text, ".: Is a directory");
}

TEST(a_write_keeps_the_mode_or_follows_the_umask) {
    umask(027);
    must_write("file", "old");
    ck_assert_int_eq(mode_of("file") & 0777, 0640);
    chmod("file", 0664);
    must_write("file", "new");
    ck_assert_int_eq(mode_of("file") & 0777, 0664);
    ck_assert_str_eq(file_text("file"), "new");
    ck_assert_int_eq(count_files("."), 1);
}

TEST(a_write_goes_through_links_even_to_a_file_yet_to_be_made) {
    ck_assert(mkdir("sub", 0700) == 0 && symlink("sub/second", "first") == 0 &&
              symlink("real", "sub/second") == 0);
    must_write("first", "made");
    must_write("first", "replaced");
    ck_assert(S_ISLNK(mode_of("first")) && S_ISLNK(mode_of("sub/second")));
    ck_assert_str_eq(file_text("sub/real"), "replaced");
}

TEST(a_pipe_is_written_in_place) {
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    must_write("pipe", "through");
    char text[16] = "";
    ck_assert_int_eq(read(reader, text, sizeof text - 1), 7);
    ck_assert_str_eq(text, "through");
    ck_assert(S_ISFIFO(mode_of("pipe")));
}

TEST(standard_output_is_added_to_where_the_shell_left_it) {
    ck_assert(freopen("log", "w", stdout));
    fputs("one ", stdout);
    must_write("/dev/stdout", "two ");
    must_write("-", "three");
    ck_assert_str_eq(file_text("log"), "one two three");
}

TEST(a_full_disk_leaves_the_old_file_and_nothing_else) {
    static const char large[1 << 20];
    must_write("file", "old");
    Error error;
    limit_file_size(sizeof large / 2);
    ck_assert(!file_write("file", large, sizeof large, &error));
    ck_assert_str_eq(error.text, "file: File too large");
    ck_assert_str_eq(file_text("file"), "old");
    ck_assert_int_eq(count_files("."), 1);
    ck_assert(!file_write("/dev/full", "x", 1, &error));
    ck_assert_str_eq(error.text, "/dev/full: No space left on device");
}

TEST(two_writers_of_one_file_do_not_mix) {
    AtomicFile slow;
    Error error;
    ck_assert(atomic_file_begin(&slow, "file", &error));
    fputs("slow", slow.stream);
    must_write("file", "quick one");
    ck_assert_str_eq(file_text("file"), "quick one");
    ck_assert(atomic_file_commit(&slow, &error));
    ck_assert_str_eq(file_text("file"), "slow");
}

// Says when it has begun, then saves each world in turn for ever.
static void save_until_killed(World *const worlds[2], int begun) {
    Error error;
    close(begun);
    for (int i = 0; format_save(FORMAT_SAVE, worlds[i % 2], "world.scree", &error); i++) continue;
    _exit(1);
}

TEST(killed_200_times_while_it_saves_the_file_always_opens) {
    World *const worlds[] = {busy_world(1), busy_world(2)};
    Error error;
    ck_assert(format_save(FORMAT_SAVE, worlds[1], "world.scree", &error));
    uint64_t state = 1;
    int caught_writing = 0;
    for (int kills = 0; kills < 200; kills++) {
        int ends[2], status;
        ck_assert_int_eq(pipe(ends), 0);
        const pid_t saver = fork();
        if (saver == 0) save_until_killed(worlds, ends[1]);
        close(ends[1]);
        ck_assert(saver > 0 && read(ends[0], &status, 1) == 0);
        close(ends[0]);
        usleep(random_below(&state, 5000));
        kill(saver, SIGKILL);
        ck_assert(waitpid(saver, &status, 0) == saver && WIFSIGNALED(status));
        caught_writing += count_files(".") > 1;
        World *opened = must_open("world.scree");
        const uint64_t hash = world_hash(opened);
        ck_assert(hash == world_hash(worlds[0]) || hash == world_hash(worlds[1]));
        world_free(opened);
    }
    ck_assert_int_gt(caught_writing, 0);
    ck_assert(format_save(FORMAT_SAVE, worlds[0], "world.scree", &error));
    ck_assert_msg(count_files(".") == 1, "what the kills left behind is cleared away");
    world_free(worlds[0]);
    world_free(worlds[1]);
}
