// Keeps the player's work without asking. A forked process writes it, so play does not wait.
#pragma once

#include "app/game.h"
#include "io/paths.h"

#include <sys/types.h>
#include <time.h>

enum { KEEPER_DELAY = 2 * BEATS_PER_SECOND }; // from an edit to the writing of it

// All zeros, it keeps nothing.
typedef struct {
    bool started;
    uint64_t edits;         // the game's, when last seen
    Path path;              // of this world; empty until it is first written
    struct timespec edited; // zero while the player has not touched this world
    uint64_t due;           // the beat at which to write; 0 if nothing is waiting
    pid_t writer;           // 0 if none is at work
    Error *verdict;         // shared with the writer, which empties it on success
} Keeper;

// From here on, the game's edits are the player's.
void keeper_start(Keeper *keeper, const Game *game);
// Call after each event and each advance. A failure to write becomes a notice.
void keeper_watch(Keeper *keeper, Game *game);
// How many beats may pass before the next watch: BEATS_FOREVER once all is on disk.
uint64_t keeper_idle_beats(const Keeper *keeper, const Game *game);
// Starts writing now, if the world has been touched.
void keeper_flush(Keeper *keeper, Game *game);
// What comes next is untouched, and will have a file of its own.
void keeper_turn_page(Keeper *keeper);
// The game counts a reset or an open as an edit, but it is no work to keep.
void keeper_overlook_edit(Keeper *keeper);
// Returns once all is on disk, and keeps no more.
bool keeper_finish(Keeper *keeper, Game *game, Error *error);
