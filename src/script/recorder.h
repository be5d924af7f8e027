// Writes play as a tape that gives the same world. The replay passes over commands that take a
// path, so it repeats no save and needs no file: what such a command brought in is in the tape.
#pragma once

#include "io/save.h"
#include "io/tape/tape.h"
#include "player/player.h"

typedef struct Recorder Recorder;

// What the game started from, beyond what the player and their room know.
typedef struct {
    const char *scene, *landscape;  // or NULL
    bool embedded;                  // the world must be written out
    char viewpoint[SAVE_NOTE_SIZE]; // of a world that was resumed, or ""
    Error passed_over;              // names a newer world that could not be resumed, or is empty
    LIST(char *) materials;         // the text of each file of them
} Origin;

// With `flushes`, a process that is killed leaves all that it has played. NULL on failure.
Recorder *recorder_open(const char *path, const Player *player, const Origin *origin, bool flushes,
                        Error *error);

// Keeps out what a tape could not say, so that any play can be recorded. It may adjust the event.
bool recorder_accepts(Event *event);

// The rest take a NULL recorder, and then record nothing.

// Gives the player an event, or a command line.
// The event must have been through keymap_deliver.
void recorder_handle(Recorder *recorder, Player *player, const Event *event);
bool recorder_command(Recorder *recorder, Player *player, const char *line, Error *error);
// Call from within those when a command takes a path.
void recorder_note_path(Recorder *recorder);
// The rest of the ticks under way, of one beat or one command, are about to be dropped.
void recorder_note_limit(Recorder *recorder, const Clock *clock);
void recorder_note_binding(Recorder *recorder, const Player *player, Key key, const char *line);
void recorder_note_action(Recorder *recorder, const Player *player, const char *text);
// A tape has put a world in the room (STEP_OPEN) or the clipboard (STEP_STAMP).
void recorder_note_world(Recorder *recorder, const Player *player, StepType where);
// Call after the room has advanced. False once a write has failed.
bool recorder_watch(Recorder *recorder, const Player *player, Error *error);
// Ends the tape with the world's hash.
bool recorder_finish(Recorder *recorder, const Player *player, Error *error);
void recorder_free(Recorder *recorder);
