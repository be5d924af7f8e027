#include "support/documents.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_folder(Folder folder, const char *expected) {
    Path path;
    Error error;
    ck_assert(path_in_folder(&path, folder, "name", &error));
    ck_assert_str_eq(path.text, expected);
}

TEST(folders_follow_xdg) {
    setenv("HOME", "/home/u", 1);
    assert_folder(FOLDER_CONFIG, "/home/u/.config/scree/name");
    setenv("XDG_DATA_HOME", "/data", 1);
    assert_folder(FOLDER_DATA, "/data/scree/name");
    setenv("XDG_STATE_HOME", "relative", 1);
    assert_folder(FOLDER_STATE, "/home/u/.local/state/scree/name");
}

static const struct {
    const char *path;
    bool below;
} targets[] = {
    {"file", true},
    {"sub/../file", true},
    {"../here/file", true},
    {"inward/file", true},
    {"../file", false},
    {"../here2/file", false},
    {"outward/file", false},
    {"dangling", false},
    {"/file", false},
    {".", false},
    {"outward/../file", false},
    {"loop", false},
};

TEST_EACH(only_what_lands_below_the_current_directory_is_below_it, COUNT_OF(targets)) {
    ck_assert(!mkdir("here", 0700) && !mkdir("here2", 0700) && !chdir("here") &&
              !mkdir("sub", 0700));
    ck_assert(!symlink("sub", "inward") && !symlink("../here2", "outward") &&
              !symlink("../new", "dangling") && !symlink("loop", "loop"));
    Error error;
    ck_assert_msg(path_check_below(targets[_i].path, &error) == targets[_i].below, "%s",
                  targets[_i].path);
}
