#include "storage/current_file.h"

#include "io/autosave_store.h"
#include "io/formats.h"

#include <string.h>
#include <strings.h>

static bool is_save(const char *path) {
    return strcasecmp(path_ending(path), SAVE_ENDING) == 0;
}

static bool can_be_current(const char *path) {
    Format format;
    Error ignored;
    return strcmp(path, "-") != 0 && format_of_path(path, &format, &ignored) &&
           format_is_plain(format) && !autosave_store_owns(path);
}

WorldVersion world_version_of(const Room *room) {
    return (WorldVersion){room_world_number(room), room_edits(room)};
}

static void make_current(CurrentFile *current, int world_number, const char *path, bool known) {
    path_format(&current->path, "%s", path);
    current->world_number = world_number;
    if (!known || stat(path, &current->known) != 0) current->known = (struct stat){0};
}

// Saving over a drawing or a tile map drops something, so the first time is asked about.
void current_file_opened(CurrentFile *current, int world_number, const char *path) {
    make_current(current, world_number, can_be_current(path) ? path : "", is_save(path));
}

// A copy in a lossy format does not take the place of a save.
void current_file_saved(CurrentFile *current, WorldVersion version, const char *path) {
    if (is_save(path)) current->saved_edits = version.edits;
    if (can_be_current(path) && (is_save(path) || !is_save(current->path.text)))
        make_current(current, version.number, path, true);
}

bool current_file_may_replace(const CurrentFile *current, const Room *room, const char *path) {
    const struct stat *known = &current->known;
    struct stat now;
    return stat(path, &now) != 0 || (room_world_number(room) == current->world_number &&
                                     now.st_dev == known->st_dev && now.st_ino == known->st_ino &&
                                     file_modified(&now).tv_sec == file_modified(known).tv_sec &&
                                     file_modified(&now).tv_nsec == file_modified(known).tv_nsec);
}
