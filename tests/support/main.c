// Runs every linked test, each in a process and an empty folder of its own, which is also its HOME.
#include "support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Only there to end a hang: sanitizers on a busy machine are slow.
enum { TIMEOUT_SECONDS = 300 };

static SRunner *runner;
static char root[] = "/tmp/scree-test-XXXXXX";

static void enter_own_folder(void) {
    char home[sizeof root + 8];
    snprintf(home, sizeof home, "%s/XXXXXX", root);
    ck_assert(mkdtemp(home) && chdir(home) == 0);
    setenv("HOME", home, 1);
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_DATA_HOME");
    unsetenv("XDG_STATE_HOME");
}

void test_register(const TTest *test, int rounds) {
    static const char *file;
    static Suite *suite;
    if (!runner) runner = srunner_create(NULL);
    if (!file || strcmp(file, test->file) != 0) {
        file = test->file;
        const char *slash = strrchr(file, '/');
        suite = suite_create(slash ? slash + 1 : file);
        srunner_add_suite(runner, suite);
    }
    TCase *tcase = tcase_create(test->name);
    tcase_set_timeout(tcase, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(tcase, enter_own_folder, NULL);
    tcase_add_loop_test(tcase, test, 0, rounds);
    suite_add_tcase(suite, tcase);
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

int main(void) {
    if (!mkdtemp(root)) return perror(root), EXIT_FAILURE;
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
