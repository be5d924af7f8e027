#include "tui/multiplexer.h"

#include "tui/environment.h"
#include "tui/pacer.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_ANCESTORS = 32 };

static const char *const multiplexers[] = {"tmux", "screen", "zellij", NULL};
static const char *const servers[] = {"sshd", "dropbear", "tailscaled", NULL};

typedef struct {
    char name[16];
    long parent;
} ProcessInfo;

// Its file begins "PID (NAME) STATE PARENT", and a name may hold anything. All zeros if it is gone.
static ProcessInfo read_process(int folder, long pid) {
    char path[32], text[80] = "";
    snprintf(path, sizeof path, "%ld/stat", pid);
    const int fd = openat(folder, path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return (ProcessInfo){0};
    const bool found = read(fd, text, sizeof text - 1) > 0;
    close(fd);
    const char *start = strchr(text, '('), *end = strrchr(text, ')');
    if (!found || !start || !end || strlen(end) < strlen(") S ")) return (ProcessInfo){0};
    ProcessInfo process = {.parent = strtol(end + strlen(") S "), NULL, 10)};
    snprintf(process.name, sizeof process.name, "%.*s", (int)(end - start - 1), start + 1);
    return process;
}

static bool is_one_of(const ProcessInfo *process, const char *const *names) {
    while (*names && strncmp(process->name, *names, strlen(*names)) != 0) names++;
    return *names;
}

static bool is_remote_client(int folder, const char *pid) {
    struct stat status;
    if (fstatat(folder, pid, &status, 0) != 0 || status.st_uid != geteuid()) return false;
    ProcessInfo process = read_process(folder, strtol(pid, NULL, 10));
    if (!is_one_of(&process, multiplexers)) return false;
    for (int i = 0; i < MOST_ANCESTORS && process.parent; i++) {
        process = read_process(folder, process.parent);
        if (is_one_of(&process, servers)) return true;
    }
    return false;
}

bool multiplexer_is_remote(const char *processes) {
    DIR *folder = opendir(processes);
    if (!folder) return false;
    const struct dirent *entry;
    while ((entry = readdir(folder)) && !is_remote_client(dirfd(folder), entry->d_name)) continue;
    const bool found = entry;
    closedir(folder);
    return found;
}

// macOS names the application that a shell runs in.
static bool is_at_desktop(void) {
    return (environment_has("DISPLAY") || environment_has("WAYLAND_DISPLAY") ||
            environment_has("__CFBundleIdentifier")) &&
           !environment_has("SSH_CONNECTION") && !environment_has("SSH_CLIENT") &&
           !environment_has("SSH_TTY") && !multiplexer_is_remote("/proc");
}

// A multiplexer answers queries itself, at once, however slow the link beyond it. A needless cap
// costs some frames, while a missing one delays keys by a minute: so in doubt there is one.
long multiplexer_bandwidth(void) {
    const bool multiplexed =
        environment_has("TMUX") || environment_has("STY") || environment_has("ZELLIJ");
    return multiplexed && !is_at_desktop() ? UNMEASURED_BANDWIDTH : 0;
}
