// A game's dealings with the disk: its current file, its kept worlds and the picker's preview.
#pragma once

#include "app/files/keeper.h"
#include "app/files/picker.h"
#include "io/opening.h"

#include <stdio.h>
#include <sys/stat.h>

typedef bool PictureWriter(const World *world, FILE *stream, Error *error);

// All zeros, it knows of no file and keeps nothing.
typedef struct Files {
    bool confined;                // a tape is playing, so writes stay below the current directory
    PictureWriter *write_picture; // lent by the view, for saving as PNG

    Path current; // what a bare save writes; empty if there is none
    // That file, when it last held this world. Anything else is replaced only after asking.
    struct stat vouched;
    int first_undo;        // how many undo steps there were when this world came
    bool undone;           // undo has gone back to the world before it
    const World *outgoing; // only to be compared: it may have been freed

    Keeper keeper;
    Preview preview;
} Files;

// Zeroes the files and gives them to the game, which they must outlive.
void files_attach(Files *files, Game *game);
// Keeps the world a last time, and releases everything.
bool files_detach(Game *game, Error *error);

// The game's world has just been read from this file.
void files_opened(Game *game, const char *path);
// The game's world has just been written to it.
void files_saved(Game *game, const char *path);
bool files_may_replace(const Game *game, const char *path);
// How a file is opened in this game.
Opening files_opening(const Game *game);

// From here on, the edits are a player's, and are kept.
void files_start_keeping(Game *game);
// Adds to the first hint, if there is a world to resume.
void files_mention_kept(Game *game);
// Call after each event and each advance, and when files_idle_beats have passed.
void files_watch(Game *game);
uint64_t files_idle_beats(const Game *game);
// Keeps the world now, without waiting for the disk: the process is about to be stopped.
void files_flush(Game *game);
