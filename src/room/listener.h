// How a room tells its players and its autosave of what concerns them all, whoever caused it.
#pragma once

#include "room/action.h"

typedef enum {
    ROOM_WILL_DISCARD,  // the world is about to be replaced
    ROOM_WILL_REWIND,   // it is about to leave the present, to which it may never return
    ROOM_WILL_CROP,     // it is about to be made smaller
    ROOM_RESIZED,       // its cells have moved `shift` to the right
    ROOM_RESTORED,      // undo, redo or rewind may have brought another size, and other materials
    ROOM_REPLACED,      // so may a new world
    ROOM_SOLVED,        // its puzzle
    ROOM_OVERFLOWED,    // a structure was left fixed, as it is past the limits of bodies
    ROOM_HEROES_TICKED, // a tick has passed in which heroes that players control may have moved
    ROOM_KICKED,        // `player` must leave
    ROOM_APPLIED,       // `action` has had its effect
} RoomEventType;

typedef struct {
    RoomEventType type;
    int shift, player;
    const Action *action;
} RoomEvent;

// `notify` may read the room, but applies no action to it.
typedef struct RoomListener {
    void (*notify)(void *context, const RoomEvent *event);
    void *context;
    struct RoomListener *next;
} RoomListener;

// Listeners hear an event in the order in which they were added.
void listeners_add(RoomListener **list, RoomListener *listener);
void listeners_remove(RoomListener **list, const RoomListener *listener);
void listeners_notify(const RoomListener *list, RoomEvent event);
