// A player with their files and their recording. Events and commands pass through here, so that
// the recorder and the autosave see each one.
#pragma once

#include "io/settings.h"
#include "player/glyph_support.h"
#include "script/slicer.h"
#include "storage/storage.h"

typedef struct {
    Player *player;
    Storage storage;
    Recorder *recorder; // or NULL
    Slicer slicer;
    bool attended;     // a person is there to be told of a fault
    bool skip_files;   // commands that take a path do nothing, as in a replay
    bool took_path;    // such a command has run since this was last cleared
    bool has_terminal; // a person has the keys, at a terminal with this support
    GlyphSupport support;
    // Each is empty, or the first trouble of its kind that did not stop play. A fault fails the
    // run.
    Error warning, fault;
} Game;

#define ESCAPE_EVENT ((Event){.type = EVENT_KEY, .key = K_ESCAPE})

// Gives the player files. The game must stay where it is until it is detached.
void game_attach(Game *game, Player *player);
// As storage_close. A second call does nothing.
bool game_detach(Game *game, Error *error);

// Keeps the player in a mode that their terminal can show, from now on. Not while a tape plays.
void game_follow_terminal(Game *game, GlyphSupport support);
void game_handle(Game *game, Event event);
bool game_command(Game *game, const char *line, Error *error);
// Goes on with the step or the rewind that the slicer cut short.
void game_resume_work(Game *game);
bool game_bind(Game *game, Key key, const char *line, Error *error);
// `settings` may be NULL. With `keep_tool`, those for the material, brush and tool are left out.
bool game_apply_settings(Game *game, const Settings *settings, bool keep_tool, Error *error);

// Lets the notice, the autosave and the recorder catch up with the room.
void game_watch(Game *game);
void game_note_fault(Game *game, const Error *fault);
