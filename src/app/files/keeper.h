// Keeps the player's work without asking. A forked process writes it, so play does not wait.
#pragma once

#include "app/files/errands.h"
#include "app/game.h"
#include "io/paths.h"

#include <time.h>

enum { KEEPER_DELAY = 2 * BEATS_PER_SECOND }; // from an edit to the writing of it

// All zeros, it keeps nothing.
typedef struct {
    bool started;
    uint64_t edits;         // the game's, when last seen
    struct timespec edited; // zero while the player has not touched this world
    uint64_t due;           // the beat at which to write; 0 if nothing is waiting
    Path path;              // empty until the world is first written
    int world_number;       // of the world that it holds
    Path past_path;         // of what a rewind shows, which must not take the present's place
    Errands writers;
    uint64_t quiet_until; // a failure that lasts is told once a minute, not after every stroke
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
void keeper_turn_page(Keeper *keeper, const Game *game);
// Returns once all is on disk, and keeps no more.
bool keeper_finish(Keeper *keeper, const Game *game, Error *error);
