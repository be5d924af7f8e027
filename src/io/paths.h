// Where files are: the user's folders, and where a name really leads.
#pragma once

#include "io/error.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} Path;

// Settings and materials; saves and stamps; kept worlds.
typedef enum { FOLDER_CONFIG, FOLDER_DATA, FOLDER_STATE } Folder;

// NULL if the user has none.
const char *path_home(void);
// TMPDIR, or else /tmp.
const char *path_temporary_folder(void);
// Goes to the root folder, so as to hold no disk busy. The two folders above stay where they are,
// even if they were given as relative paths.
void path_leave_current_folder(void);
// `name` within scree's XDG folder, which need not exist. False if the user has no home.
bool path_in_folder(Path *path, Folder folder, const char *name, Error *error);
// Makes the folders that lead to a file, for the user alone.
bool path_make_folders(const char *file, Error *error);
// The same for an output, with the usual permissions. With `below`, only below the current
// directory.
bool path_make_output_folders(const char *file, bool below, Error *error);
// Fails unless a write to `path` lands below the current directory, through any symbolic links.
bool path_check_below(const char *path, Error *error);

// These two set errno when they fail.
bool path_format(Path *path, const char *format, ...) PRINTF_LIKE(2);
// The absolute path, free of links, at which a write would land. The file need not exist.
bool path_resolve(Path *resolved, const char *path);

// What follows the last slash.
const char *path_name(const char *path);
// All up to it and the slash itself, or "./".
Path path_folder(const char *path);
// The name's ending from its last dot on, or "".
const char *path_ending(const char *path);
// Do both exist and lead to one file?
bool path_is_same_file(const char *one, const char *other);
