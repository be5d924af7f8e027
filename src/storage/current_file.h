// The file that a bare save writes, and whether it may be replaced without asking.
#pragma once

#include "io/paths.h"
#include "room/room.h"

#include <sys/stat.h>

// All zeros, there is none.
typedef struct {
    Path path;
    // That file when it was last read or written, and the world that it then held. Anything else
    // is replaced only after asking.
    struct stat known;
    int world_number;
    uint64_t saved_edits; // the room's, when its world was last saved whole
} CurrentFile;

// Which world a room had at some moment, and after how many edits.
typedef struct {
    int number;
    uint64_t edits;
} WorldVersion;

WorldVersion world_version_of(const Room *room);

// The room's world of that number has just been read from this file. Its first is number 0.
void current_file_opened(CurrentFile *current, int world_number, const char *path);
void current_file_saved(CurrentFile *current, WorldVersion version, const char *path);
bool current_file_may_replace(const CurrentFile *current, const Room *room, const char *path);
