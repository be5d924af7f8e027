#include "room/rights.h"

typedef enum { SCOPE_SELF, SCOPE_CELLS, SCOPE_CLOCK, SCOPE_WORLD } ActionScope;

// An action that is not named here belongs to the owner.
static ActionScope scope_of(ActionType type) {
    switch (type) {
    case ACTION_JOIN:
    case ACTION_LEAVE:
    case ACTION_POINT:
    case ACTION_SAY:
    case ACTION_SCREEN:
    case ACTION_FIT_SCREEN:
    case ACTION_RELEASE: return SCOPE_SELF;
    case ACTION_EDIT:
    case ACTION_HOLD:
    case ACTION_CONTROL:
    case ACTION_STEER:
    case ACTION_PASTE:
    case ACTION_TURN:
    case ACTION_UNDO:
    case ACTION_REDO: return SCOPE_CELLS;
    case ACTION_PAUSE:
    case ACTION_STEP:
    case ACTION_SPEED:
    case ACTION_TICK_RATE: return SCOPE_CLOCK;
    default: return SCOPE_WORLD;
    }
}

// One may leave a puzzle, but change its world only by painting.
static bool would_cheat(ActionType type) {
    switch (type) {
    case ACTION_PASTE:
    case ACTION_TURN: return true;
    case ACTION_REPLACE:
    case ACTION_PUZZLE:
    case ACTION_SCRUB:
    case ACTION_TICK_LIMIT:
    case ACTION_KICK: return false;
    default: return scope_of(type) == SCOPE_WORLD;
    }
}

const char *rights_refusal(RoomStanding room, int player, ActionType type) {
    const Role role = room.members->of[player].role;
    const ActionScope scope = scope_of(type);
    if (room.in_a_puzzle && would_cheat(type)) return "a puzzle does not allow that";
    if (scope == SCOPE_SELF || role == ROLE_OWNER || role == ROLE_SYSTEM) return NULL;
    if (role != ROLE_GUEST) return "you are only watching";
    if (type == ACTION_KICK) return "only the room's owner can do that";
    // While the owner is away, a guest who is alone has the clock, which can lose nothing.
    if (members_playing(room.members) == 1 && (!room.owned || scope != SCOPE_WORLD)) return NULL;
    if (scope == SCOPE_CELLS) return room.in_the_past ? "wait: the world is being rewound" : NULL;
    if (type == ACTION_PAUSE)
        return room.owned ? "only the room's owner can pause; a holds your own strokes still"
                          : "you can pause only when you are alone; a holds your own strokes still";
    return room.owned ? "only the room's owner can do that"
                      : "that changes everyone's world, so you can do it only when you are alone";
}
