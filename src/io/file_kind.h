// What an existing file holds, so that an output replaces only one of its own kind.
#pragma once

#include "io/error.h"

typedef enum {
    FILE_SAVE,
    FILE_PNG,
    FILE_GIF,
    FILE_MP4,
    FILE_WEBM,
    FILE_CAST,
    FILE_TILEMAP,
    FILE_STATS,
    FILE_TAPE,
    FILE_DRAWING,
    FILE_TEXT, // what is written as this is a screen, and replaces no other text
    FILE_KINDS,
} FileKind;

// Fails if there is a file of another kind at the path. An empty file, a pipe or a device is fine.
bool file_check_kind(const char *path, FileKind kind, Error *error);
// The same for the text of a screen that has so many rows.
bool file_check_screen(const char *path, int rows, Error *error);
