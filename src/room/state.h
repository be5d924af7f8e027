// The inside of a Room, for src/room alone.
#pragma once

#include "room/attempt.h"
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
    Attempt attempt;
    PuzzleStore puzzles;

    Members members;
    Seat seats[MAX_MEMBERS];
    bool shared, owned;
    StrokeLog *strokes; // NULL until there may be company
    int author;         // whose steps the history's undo holds
    RoomListener *listeners;
};

// The history keeps these facts with each snapshot, so that undo and rewind bring them back.
typedef struct {
    int world_number, puzzle_number;
    Budget budget;
    bool auto_resize;
} RoomTag;

_Static_assert(sizeof(RoomTag) <= sizeof(HistoryTag), "the history has room for it");

static inline void room_write_tag(struct Room *room) {
    const RoomTag facts = {room->world_number, room->attempt.number, room->attempt.budget,
                           room->auto_resize};
    HistoryTag tag = {0};
    memcpy(&tag, &facts, sizeof facts);
    history_set_tag(room->history, tag);
}

static inline void room_read_tag(struct Room *room) {
    const HistoryTag tag = history_tag(room->history);
    RoomTag facts;
    memcpy(&facts, &tag, sizeof facts);
    room->world_number = facts.world_number;
    room->attempt = attempt_at(&room->puzzles, facts.puzzle_number, facts.budget);
    room->auto_resize = facts.auto_resize;
}
