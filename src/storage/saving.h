// Writing a world or a stamp for a player, in the format of the path's ending.
#pragma once

#include "player/player.h"
#include "storage/background_write.h"
#include "storage/current_file.h"

#include <stdio.h>

typedef bool PictureWriter(const World *world, FILE *stream, Error *error);

typedef struct {
    bool confined;                // a tape is playing, so writes stay below the current directory
    PictureWriter *write_picture; // lent by the view, for saving as PNG; or NULL
} SaveOptions;

// All zeros is ready for use.
typedef struct {
    CurrentFile current;
    bool in_background; // a large world is written by another process, while play goes on
    Writers writer;     // at most one
    Path path;          // that it writes, if that is of the room's world; else empty
    WorldVersion version;
} Saving;

// Each may only open the prompt for a name, or ask whether to replace a file. Call saving_finish
// first.
bool saving_world(Saving *saving, Player *player, SaveOptions options, const FileRequest *request,
                  Error *error);
bool saving_stamp(Saving *saving, Player *player, SaveOptions options, const FileRequest *request,
                  Error *error);
// Tells the player if the file that was being written is done.
void saving_watch(Saving *saving, Player *player);
// Waits for that file. False if it could not be written.
bool saving_finish(Saving *saving, Player *player, Error *error);
