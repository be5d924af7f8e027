// Writes all that happens in a shared room, from any moment on, as a tape that gives the same
// world. It records the players' Actions, not their keys, so it needs nothing of what they had in
// hand.
#pragma once

#include "room/room.h"

#include <stdio.h>

typedef struct RoomRecorder RoomRecorder;

// The tape will show a screen of that size. NULL if memory ran out.
RoomRecorder *room_recorder_open(Room *room, FILE *stream, int cols, int rows);
// Call before the room advances. False once memory has run out.
bool room_recorder_watch(RoomRecorder *recorder);
// Ends the tape with the world's hash, and frees the recorder. The stream stays open.
void room_recorder_close(RoomRecorder *recorder);
