// Who may do what in a room.
#pragma once

#include "room/action.h"

typedef struct {
    const Members *members;
    bool owned;       // somebody owns the room, though they may be away
    bool in_the_past; // a rewind is showing
    bool in_a_puzzle;
} RoomStanding;

// Why the room would refuse this player such an action, in words for them; or NULL.
const char *rights_refusal(RoomStanding room, int player, ActionType type);
