// The inside of a Room, for src/room alone.
#pragma once

#include "room/clock.h"
#include "room/history.h"
#include "room/listener.h"
#include "room/stroke_log.h"

// What the room does for one player.
typedef struct {
    Point screen;   // in cells
    bool holding;   // a tool, which makes `held` before every tick
    bool no_effect; // holding it changes nothing, until the next action
    Edit held;
} Seat;

struct Room {
    World *world;
    const Materials *materials;
    int world_number, last_world_number;
    bool auto_resize;
    Clock clock;
    TickGuard *guard; // or NULL
    void *guard_context;
    History *history;
    uint64_t edits;
    bool out_of_memory;

    Members members;
    Seat seats[MAX_MEMBERS];
    bool shared, owned;
    StrokeLog *strokes; // NULL until there may be company
    int author;         // whose steps the history's undo holds
    RoomListener *listeners;
};

// The history keeps these two facts with each snapshot, so that undo brings them back.
static inline void room_write_tag(struct Room *room) {
    history_set_tag(room->history, (uint64_t)room->world_number << 1 | room->auto_resize);
}

static inline void room_read_tag(struct Room *room) {
    const uint64_t tag = history_tag(room->history);
    room->world_number = (int)(tag >> 1);
    room->auto_resize = tag & 1;
}
