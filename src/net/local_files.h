// A player's own side of their file commands in a shared room. Each request is run on a stand-in
// for them, with the same storage as in a game played alone, and the room is told what that did.
#pragma once

#include "net/channel.h"
#include "storage/storage.h"

typedef struct {
    const Materials *materials;
    Storage storage;
    bool refuses_all; // the player is restricted

    // Another account's room could ask for any file, so it gets only those that the player named.
    bool wary;
    char typed[PROMPT_SIZE]; // the end of what they have typed
    bool prompted;           // they have pressed a key or a button since the last request
} LocalFiles;

// Takes over the current file of a game that was played in this room.
void local_files_set_current(LocalFiles *files, const CurrentFile *current, const Room *room);
// Call it with each event that goes to the room.
void local_files_note_event(LocalFiles *files, const Event *event);
// Answers a FILE_REQUEST. False if it is not sound. `quit` is set by a save that also quits.
bool local_files_serve(LocalFiles *files, Reader *request, Channel *channel, Point screen,
                       bool *quit);
