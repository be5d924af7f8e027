// A game's dealings with the disk: its current file, its kept worlds and the picker's preview.
#pragma once

#include "app/files/keeper.h"
#include "app/files/picker.h"
#include "io/import.h"

#include <stdio.h>
#include <sys/stat.h>

typedef bool PictureWriter(const World *world, FILE *stream, Error *error);

// All zeros, it knows of no file and keeps nothing.
typedef struct Files {
    bool confined;                // a tape is playing, so writes stay below the current directory
    PictureWriter *write_picture; // lent by the view, for saving as PNG

    Path current; // what a bare save writes; empty if there is none
    // That file when it was last read or written, and the world that it then held. Anything else
    // is replaced only after asking.
    struct stat vouched;
    int vouched_world;
    uint64_t saved_edits; // the game's, when its world was last saved whole

    Keeper keeper;
    Preview preview;
} Files;

// Zeroes the files and gives them to the game, which they must outlive.
void files_attach(Files *files, Game *game);
// Keeps the world a last time, and releases everything. If that fails, the error says where else
// the world has been put.
bool files_detach(Game *game, Error *error);

// The game's world has just been read from this file.
void files_opened(Game *game, const char *path);
// The game's world has just been written to it.
void files_saved(Game *game, const char *path);
bool files_may_replace(const Game *game, const char *path);
// How a file is opened in this game.
ImportOptions files_import_options(const Game *game);

// From here on, the edits are a player's, and are kept.
void files_start_keeping(Game *game);
// Adds to the first hint, if there is a world to resume.
void files_mention_kept(Game *game);
// Call after each event and each advance, and when files_idle_beats have passed.
void files_watch(Game *game);
uint64_t files_idle_beats(const Game *game);

// These two do nothing in a game that has no files.
// Keeps the world now, without waiting for the disk: it is about to go, or the process to stop.
void files_flush(Game *game);
// What has been kept stays as it is, and the world counts as untouched.
void files_turn_page(Game *game);
