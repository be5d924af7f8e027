// Runs every linked test, each in a process and an empty folder of its own, which is also its HOME.
#include "support/report.h"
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
static char skipped_parts[sizeof root + 8];

static void enter_own_folder(void) {
    char home[sizeof root + 8];
    snprintf(home, sizeof home, "%s/XXXXXX", root);
    ck_assert(mkdtemp(home) && chdir(home) == 0);
    setenv("HOME", home, 1);
    setenv("SCREE_SOCKET_DIR", home, 1);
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

void test_skip(const char *reason) {
    ck_abort_msg(SKIP_PREFIX "%s", reason);
}

// Each test is a process of its own, so a file carries this to the report.
void test_skip_part(const char *reason) {
    FILE *file = fopen(skipped_parts, "a");
    ck_assert(file);
    fprintf(file, "part of %s # " SKIP_PREFIX "%s\n", tcase_name(), reason);
    fclose(file);
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

int main(void) {
    if (!mkdtemp(root)) return perror(root), EXIT_FAILURE;
    snprintf(skipped_parts, sizeof skipped_parts, "%s/skipped", root);
    // Check's own way to ask for TAP, which is then written here and not by Check.
    const bool tap = getenv("CK_TAP_LOG_FILE_NAME");
    unsetenv("CK_TAP_LOG_FILE_NAME");
    srunner_run_all(runner, CK_SILENT);
    const int failed = report_results(runner, skipped_parts, tap);
    srunner_free(runner);
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
