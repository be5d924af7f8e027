// Writing a world or a stamp for a player, in the format of the path's ending.
#pragma once

#include "player/player.h"
#include "storage/current_file.h"

#include <stdio.h>

typedef bool PictureWriter(const World *world, FILE *stream, Error *error);

typedef struct {
    bool confined;                // a tape is playing, so writes stay below the current directory
    PictureWriter *write_picture; // lent by the view, for saving as PNG; or NULL
} SaveOptions;

// Each may only open the prompt for a name, or ask whether to replace a file.
bool saving_world(Player *player, CurrentFile *current, SaveOptions options,
                  const FileRequest *request, Error *error);
bool saving_stamp(Player *player, SaveOptions options, const FileRequest *request, Error *error);
