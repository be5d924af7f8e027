// Writes play as a tape that gives the same world. The replay passes over commands that take a
// path, so it repeats no save and needs no file: what such a command brought in is in the tape.
#pragma once

#include "io/save.h"
#include "io/tape/tape.h"

typedef struct Game Game;
typedef struct Recorder Recorder;

// What the game started from, beyond what the game itself knows.
typedef struct {
    const char *scene, *landscape;  // or NULL
    bool inlaid;                    // the world must be written out
    char viewpoint[SAVE_NOTE_SIZE]; // of a world that was resumed, or ""
    LIST(char *) materials;         // the text of each file of them
} Origin;

// With `flushes`, a process that is killed leaves all that it has played. NULL on failure.
Recorder *recorder_open(const char *path, const Game *game, const Origin *origin, bool flushes,
                        Error *error);

// The rest take a NULL recorder, and then record nothing.

// Gives the game an event, or a command line.
void recorder_handle(Recorder *recorder, Game *game, const Event *event);
bool recorder_command(Recorder *recorder, Game *game, const char *line, Error *error);
// Call from within those when a command takes a path.
void recorder_note_path(Recorder *recorder);
void recorder_note_binding(Recorder *recorder, const Game *game, Key key, const char *line);
// A tape has put a world in the game (STEP_OPEN) or its clipboard (STEP_STAMP).
void recorder_note_world(Recorder *recorder, const Game *game, StepType where);
// Call after the game has advanced. False once a write has failed.
bool recorder_watch(Recorder *recorder, const Game *game, Error *error);
// Ends the tape with the world's hash.
bool recorder_finish(Recorder *recorder, const Game *game, Error *error);
void recorder_free(Recorder *recorder);
