#include "storage/names.h"

#include "io/formats.h"
#include "io/save.h"
#include "io/suggest.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// What follows the dot in "take 1.5" is no ending.
static bool has_ending(const char *name) {
    const char *ending = path_ending(name);
    return *ending && isalpha((unsigned char)ending[1]);
}

static bool in_library(Library library, const char *name, Path *path, Error *error) {
    path_format(path, "%s%s", library == LIBRARY_STAMPS ? "stamps/" : "", name);
    return path_in_folder(path, FOLDER_DATA, path->text, error);
}

// A name is at most a command long, so it fits a path with room to spare.
static Path spelt_out(const char *name, const char *ending) {
    const char *home = strncmp(name, "~/", 2) == 0 ? path_home() : NULL;
    Path path = {""};
    path_format(&path, "%s%s%s", home ? home : "", home ? name + 1 : name, ending);
    return path;
}

Path name_with_ending(const char *name, const char *ending) {
    return spelt_out(name, has_ending(name) ? "" : ending);
}

static Path with_ending(const char *name) {
    return name_with_ending(name, SAVE_ENDING);
}

static bool is_bare(const char *name) {
    return !strchr(name, '/') && !has_ending(name);
}

// Anything but a regular file could hold the game up for ever, or be its own terminal.
bool name_check_regular(const char *path, Error *error) {
    struct stat status;
    return stat(path, &status) != 0 || S_ISREG(status.st_mode) ||
           fail_at(error, path, 0, "not a regular file");
}

bool name_to_write(Library library, bool confined, const char *name, Path *path, Error *error) {
    if (!*path_name(name)) return fail_at(error, name, 0, "give the file a name");
    *path = with_ending(name);
    if (confined) {
        if (!path_check_below(path->text, error)) return false;
    } else if (is_bare(name)) {
        if (!in_library(library, with_ending(name).text, path, error) ||
            !path_make_folders(path->text, error))
            return false;
    }
    return name_check_regular(path->text, error);
}

Path name_unused(Library library, bool confined) {
    Path name, path;
    Error ignored;
    int number = 0;
    do path_format(&name, "%s-%d", library == LIBRARY_STAMPS ? "stamp" : "world", ++number);
    while (name_to_write(library, confined, name.text, &path, &ignored) &&
           access(path.text, F_OK) == 0);
    return name;
}

Path name_bare(const char *path) {
    Path name;
    const char *start = path_name(path), *ending = path_ending(path);
    const bool implied = strcmp(ending, SAVE_ENDING) == 0;
    path_format(&name, "%.*s%s", (int)(ending - start), start, implied ? "" : ending);
    return name;
}

static bool fail_missing(Library library, const char *name, Error *error) {
    Listing listing = names_listed(library);
    Suggestion suggestion = {.typed = name};
    for (int i = 0; i < listing.count; i++) {
        char *known = listing.files[i].path;
        *(char *)path_ending(known) = '\0';
        suggest_offer(&suggestion, path_name(known));
    }
    fail_at(error, name, 0, "no such file%s", suggest_hint(&suggestion));
    listing_free(&listing);
    return false;
}

bool name_to_read(Library library, bool confined, const char *name, Path *path, Error *error) {
    Path stored = {""};
    if (!strchr(name, '/') && !in_library(library, with_ending(name).text, &stored, error))
        *stored.text = '\0';
    const Path here = with_ending(name),
               exact = spelt_out(strcmp(name, "-") == 0 ? "./-" : name, "");
    const bool library_first = is_bare(name) && !confined;
    const Path places[] = {library_first ? stored : here, here, exact, stored};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        struct stat status;
        *path = places[i];
        if (stat(path->text, &status) == 0) return name_check_regular(path->text, error);
        if (errno != ENOENT) return fail_at(error, path->text, 0, "%s", strerror(errno));
    }
    return fail_missing(library, name, error);
}

Path name_shown(const char *path) {
    const char *home = path_home();
    const size_t length = home ? strlen(home) : 0;
    const bool at_home = length && strncmp(path, home, length) == 0 && path[length] == '/';
    Path shown = {""};
    path_format(&shown, "%s%s", at_home ? "~" : "", at_home ? path + length : path);
    return shown;
}

Listing names_listed(Library library) {
    Path folder;
    Error ignored;
    return in_library(library, "", &folder, &ignored) ? listing_of(folder.text) : (Listing){0};
}

static void complete_path(Completions *completions) {
    const Path typed = path_folder(completions->prefix);
    const char *start = strchr(completions->prefix, '/') ? typed.text : "";
    DIR *folder = opendir(spelt_out(typed.text, "").text);
    if (!folder) return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        struct stat status;
        if (entry->d_name[0] == '.' || fstatat(dirfd(folder), entry->d_name, &status, 0) != 0)
            continue;
        Path word;
        const bool deeper = S_ISDIR(status.st_mode);
        if ((deeper || format_may_hold_world(entry->d_name)) &&
            path_format(&word, "%s%s%s", start, entry->d_name, deeper ? "/" : ""))
            completions_add(completions, word.text);
    }
    closedir(folder);
}

void names_complete(Library library, Completions *completions) {
    Listing listing = names_listed(library);
    for (int i = 0; i < listing.count; i++)
        completions_add(completions, name_bare(listing.files[i].path).text);
    listing_free(&listing);
    if (library == LIBRARY_SAVES) complete_path(completions);
}

bool name_ask_to_replace(Player *player, const char *command, const char *name, const char *path,
                         Error *error) {
    char question[sizeof player->menu.title], line[2 * PROMPT_SIZE];
    snprintf(question, sizeof question, "Replace %.60s?", path_name(path));
    snprintf(line, sizeof line, "%s \"%s\"", command, name);
    player->notice = (Notice){0};
    return menu_ask(&player->menu, question, line) || fail(error, "out of memory");
}
