#include "io/paths.h"

#include <errno.h>
#include <pwd.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

bool path_format(Path *path, const char *format, ...) {
    Path made; // an argument may be the old text
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    if (length < 0 || length >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path->text, made.text, (size_t)length + 1);
    return true;
}

const char *path_home(void) {
    const char *home = getenv("HOME");
    if (home && *home) return home;
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : NULL;
}

const char *path_temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

static void make_absolute(const char *variable) {
    const char *value = getenv(variable);
    Path path;
    if (value && *value && *value != '/' && getcwd(path.text, sizeof path.text) &&
        path_format(&path, "%s/%s", path.text, value))
        setenv(variable, path.text, true);
}

void path_leave_current_folder(void) {
    make_absolute("HOME");
    make_absolute("TMPDIR");
    (void)!chdir("/");
}

bool path_in_folder(Path *path, Folder folder, const char *name, Error *error) {
    static const struct {
        const char *variable, *in_home;
    } places[] = {
        [FOLDER_CONFIG] = {"XDG_CONFIG_HOME", "/.config"},
        [FOLDER_DATA] = {"XDG_DATA_HOME", "/.local/share"},
        [FOLDER_STATE] = {"XDG_STATE_HOME", "/.local/state"},
    };
    const char *base = getenv(places[folder].variable), *below = "";
    if (!base || *base != '/') { // the XDG rule: a relative path counts as unset
        base = path_home();
        below = places[folder].in_home;
    }
    if (!base) return fail(error, "no home folder: set HOME");
    return path_format(path, "%s%s/scree/%s", base, below, name) ||
           fail_at(error, name, 0, "%s", strerror(errno));
}

static bool make_folders(const char *file, mode_t mode, bool below, Error *error) {
    for (const char *slash = strchr(file, '/'); slash; slash = strchr(slash + 1, '/')) {
        Path folder;
        if (!path_format(&folder, "%.*s", (int)(slash - file), file))
            return fail_at(error, file, 0, "%s", strerror(errno));
        if (!*folder.text || access(folder.text, F_OK) == 0) continue;
        if (below && !path_check_below(folder.text, error)) return false;
        if (mkdir(folder.text, mode) != 0 && errno != EEXIST)
            return fail_at(error, folder.text, 0, "%s", strerror(errno));
    }
    return true;
}

bool path_make_folders(const char *file, Error *error) {
    return make_folders(file, 0700, false, error);
}

bool path_make_output_folders(const char *file, bool below, Error *error) {
    return make_folders(file, 0777, below, error);
}

// Resolves every part of the path but the last.
static bool resolve_folder(Path *path) {
    const char *name = path_name(path->text);
    Path real;
    return realpath(path_folder(path->text).text, real.text) &&
           path_format(path, "%s/%s", real.text[1] ? real.text : "", name);
}

bool path_resolve(Path *resolved, const char *path) {
    if (realpath(path, resolved->text)) return true;
    if (errno != ENOENT || !*path || !path_format(resolved, "%s", path)) return false;
    // A link to a file that is yet to be made is followed by hand.
    for (int links = 0; links < MAX_LINKS; links++) {
        if (!resolve_folder(resolved)) return false;
        Path link;
        const ssize_t length = readlink(resolved->text, link.text, sizeof link.text);
        if (length <= 0) return true;
        const int kept =
            link.text[0] == '/' ? 0 : (int)(path_name(resolved->text) - resolved->text);
        if (!path_format(resolved, "%.*s%.*s", kept, resolved->text, (int)length, link.text))
            return false;
    }
    errno = ELOOP;
    return false;
}

bool path_check_below(const char *path, Error *error) {
    Path here, target;
    if (!realpath(".", here.text) || !path_resolve(&target, path))
        return fail_at(error, path, 0, "%s", strerror(errno));
    const size_t length = here.text[1] ? strlen(here.text) : 0;
    if (strncmp(target.text, here.text, length) == 0 && target.text[length] == '/') return true;
    return fail_at(error, path, 0, "a tape may write only below the current directory");
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Path path_folder(const char *path) {
    Path folder = {"./"};
    if (strchr(path, '/')) path_format(&folder, "%.*s", (int)(path_name(path) - path), path);
    return folder;
}

const char *path_ending(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

bool path_is_same_file(const char *one, const char *other) {
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}
