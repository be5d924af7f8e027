// When the link cannot be measured, and so gets a cap.
#include "tui/multiplexer.h"

#include "support/program.h"
#include "support/test.h"
#include "tui/pacer.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): not every unistd.h has it

static long bandwidth_with(const char *first, const char *second, const char *third) {
    char **const before = environ;
    char *variables[] = {(char *)first, (char *)second, (char *)third, NULL};
    environ = variables;
    const long bandwidth = multiplexer_bandwidth();
    environ = before;
    return bandwidth;
}

TEST(a_multiplexer_is_capped_unless_it_is_at_a_desktop) {
    ck_assert_int_eq(bandwidth_with("SSH_TTY=/dev/pts/1", NULL, NULL), 0);
    ck_assert_int_eq(bandwidth_with("TMUX=x", NULL, NULL), UNMEASURED_BANDWIDTH);
    ck_assert_int_eq(bandwidth_with("STY=x", "DISPLAY=:10", "SSH_CLIENT=x"), UNMEASURED_BANDWIDTH);
    ck_assert_int_eq(bandwidth_with("ZELLIJ=0", "WAYLAND_DISPLAY=x", NULL),
                     multiplexer_is_remote("/proc") ? UNMEASURED_BANDWIDTH : 0);
}

static void add_process(int pid, const char *name, int parent) {
    char path[32], line[64];
    snprintf(path, sizeof path, "%d", pid);
    mkdir(path, 0700);
    snprintf(path, sizeof path, "%d/stat", pid);
    snprintf(line, sizeof line, "%d (%s) S %d 7 7 0 -1", pid, name, parent);
    put_file(path, line);
}

TEST(a_client_under_an_ssh_server_is_found) {
    add_process(1, "init", 0);
    add_process(10, "tmux: server", 1);
    add_process(11, "xterm", 1);
    add_process(12, "tmux: client", 11);
    add_process(20, "sshd", 1);
    add_process(21, "a) S 1 (b", 20);
    add_process(30, "screen", 30);
    ck_assert(!multiplexer_is_remote("."));
    add_process(22, "tmux: client", 21);
    ck_assert(multiplexer_is_remote("."));
    ck_assert(!multiplexer_is_remote("nowhere"));
}
