// The file of --record.
#pragma once

#include "cli/options.h"
#include "io/paths.h"

// Renames an earlier recording of that name, and says so.
bool recording_make_way(const char *path, Error *error);

// A shared room sends its play as a tape, and the player's own process writes it. Films and other
// outputs are made when they have left, by playing that tape. All zeros, nothing is recorded.
typedef struct {
    FILE *stream;
    Path path;
    bool temporary; // it is only for the outputs
} RoomRecording;

bool room_recording_is_wanted(const Options *options);
bool room_recording_begin(RoomRecording *recording, const Options *options, Error *error);
bool room_recording_close(RoomRecording *recording, Error *error);
// The options that write the outputs from the tape. False if there are none to write.
bool room_recording_replay(const RoomRecording *recording, const Options *options, Options *replay);
void room_recording_free(RoomRecording *recording);
