#include "storage/room_file.h"

#include "io/autosave_store.h"
#include "io/clock.h"
#include "io/file.h"
#include "io/formats.h"

#include <unistd.h>

// In seconds.
static const double INTERVAL = 2, POLL_INTERVAL = 0.25;

static bool path_of(const char *name, const char *ending, Path *path, Error *error) {
    path_format(path, "rooms/%s%s", name, ending);
    return path_in_folder(path, FOLDER_STATE, path->text, error);
}

bool room_file_path(const char *name, Path *path, Error *error) {
    return path_of(name, SAVE_ENDING, path, error);
}

bool room_file_set_owned(const char *name, Error *error) {
    Path path;
    return room_file_is_owned(name) ||
           (path_of(name, ".owned", &path, error) && path_make_folders(path.text, error) &&
            file_write(path.text, "", 0, error));
}

bool room_file_is_owned(const char *name) {
    Path path;
    return path_of(name, ".owned", &path, &(Error){0}) && access(path.text, F_OK) == 0;
}

bool room_file_set_aside(const char *name, const Materials *materials, Error *error) {
    Path path;
    struct stat status;
    if (!room_file_path(name, &path, error)) return false;
    if (stat(path.text, &status) != 0) return true;
    World *world = format_open(path.text, &(ImportOptions){.materials = materials}, error);
    if (!world) return file_move_aside(path.text, &(Path){""}, error);
    const AutosaveEntry entry = {.pool = room_file_is_owned(name) ? POOL_OWN : POOL_GUESTS,
                                 .run = autosave_store_name_run(),
                                 .slot = 1,
                                 .world = world,
                                 .edited = file_modified(&status)};
    const bool kept = autosave_store_write(&entry, error);
    world_free(world);
    return kept;
}

static bool write_to(const char *path, const World *world, Error *message) {
    *message = (Error){""};
    atomic_file_clear_leftovers(path_folder(path).text);
    return path_make_folders(path, message) && format_save(FORMAT_SAVE, world, path, message);
}

// A rewind only shows the past, until somebody plays on from there.
static bool write_world(const void *context, Error *message) {
    const RoomFile *file = context;
    if (!room_shows_the_past(file->room))
        return write_to(file->path.text, room_world(file->room), message);
    World *present = history_copy_present(room_history(file->room));
    const bool written =
        present ? write_to(file->path.text, present, message) : fail(message, "out of memory");
    world_free(present);
    return written;
}

static bool is_behind(const RoomFile *file) {
    return !file->written || file->edits != room_edits(file->room) ||
           (file->rewound && !room_shows_the_past(file->room));
}

double room_file_due(const RoomFile *file) {
    if (file->writers.count) return clock_now() + POLL_INTERVAL;
    return is_behind(file) ? file->written_at + INTERVAL : INFINITY;
}

bool room_file_watch(RoomFile *file, Error *error) {
    if (!background_write_collect(&file->writers, MAX_WRITERS, error)) return false;
    if (clock_now() < room_file_due(file)) return true;
    file->edits = room_edits(file->room);
    file->written = true;
    file->rewound = room_shows_the_past(file->room);
    file->written_at = clock_now();
    return background_write_start(&file->writers, write_world, file) || write_world(file, error);
}

bool room_file_finish(RoomFile *file, Error *error) {
    background_write_collect(&file->writers, 0, error);
    return write_world(file, error);
}
