// :clip. A forked process makes the film, so play goes on and the room is not disturbed.
#pragma once

#include "io/formats.h"
#include "storage/autosave.h"

typedef struct {
    Path path;
    Format format;
    int ticks; // back from the present
    double tick_rate;
} ClipRequest;

// Lent by the layer that can draw. It may rewind the player's room.
typedef bool ClipWriter(void *context, Player *player, const ClipRequest *request, Error *error);

// Set the first two, and leave the rest zero.
typedef struct {
    ClipWriter *write;
    void *context;
    Writers writers;
    int last_number; // in a name that was chosen here: its file may not be there yet
} Clips;

// A tape is `confined` to the current directory.
bool clips_start(Clips *clips, Player *player, Autosave *autosave, const FileRequest *request,
                 bool confined, Error *error);
// Tells the player of each that has ended.
void clips_watch(Clips *clips, Player *player);
// Waits for them all.
bool clips_finish(Clips *clips, Error *error);
