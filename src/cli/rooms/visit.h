// Playing in a shared room: finding or starting it, and what is recorded of it.
#pragma once

#include "cli/recording.h"
#include "cli/start.h"
#include "net/address.h"
#include "script/game.h"
#include "tui/busy_sign.h"

typedef struct {
    Start *start; // with the options, and the materials
    const Settings *settings;
    Tui *tui;
    BusySign *sign;
    RoomRecording *recording; // is begun once the player is in
} RoomVisit;

// For --host and --join. Each has printed any failure.
bool visit_room(const RoomVisit *visit);
// For the `host` command: the room starts as a copy of this player's, whose screen may still be up.
bool visit_own_game(const RoomVisit *visit, const Game *game, Listening *listening);
// What that command does first, while a failure can still leave the game as it is.
bool visit_reserve(const char *name, const Materials *materials, Listening *listening,
                   Error *error);
