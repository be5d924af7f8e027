// One world with its clock and history, for any number of players. It has no screen and no files,
// and reads no real time: the same actions at the same beats give the same world.
#pragma once

#include "room/action.h"
#include "room/attempt.h"
#include "room/clock.h"
#include "room/history.h"
#include "room/listener.h"

typedef struct Room Room;

typedef struct {
    World *world;               // the room takes it
    Puzzle *puzzle;             // likewise, if the world is that of a puzzle
    const Materials *materials; // of new worlds; must outlive the room
    bool auto_resize;           // the world grows to fill the players' screens
    int tick_rate;              // ticks a second; 0 for 60
    bool paused;
    size_t history_budget; // bytes for undo and rewind; with 0 there is neither
} RoomSetup;

// NULL if memory ran out, or the world is NULL.
Room *room_new(const RoomSetup *setup);
// Its players must have left.
void room_free(Room *room);

// By ACTION_JOIN. Gives the player's number, or -1 if the room is full.
int room_join(Room *room, const char *name, Role role);
// The listener must stay where it is until it is removed.
void room_add_listener(Room *room, RoomListener *listener);
void room_remove_listener(Room *room, const RoomListener *listener);

ActionResult room_apply(Room *room, const Action *action);
// Why it would refuse this player such an action, in words for them; or NULL.
const char *room_refusal(const Room *room, int player, ActionType type);

// Passes beats: at no cost, however many, while the room is idle. False if memory ran out.
bool room_advance(Room *room, uint64_t beats);
// Runs ticks with no beats passing, even while paused. False if memory ran out.
bool room_step(Room *room, uint64_t ticks);
// Lets a guard break off any long run of ticks: of beats, a step or a rewind. NULL for none.
void room_set_guard(Room *room, TickGuard *guard, void *context);
// Goes on with the ticks that it made wait, as must be done before the room's time or world is
// touched in any other way. False if memory ran out.
bool room_resume(Room *room);
// Nothing will change until the next action.
bool room_is_idle(const Room *room);

// An action may put another world in its place.
const World *room_world(const Room *room);
const Materials *room_materials(const Room *room);
const Members *room_members(const Room *room);
// What a player holds down, or NULL.
const Edit *room_held(const Room *room, int player);
bool room_is_shared(const Room *room);
const Attempt *room_attempt(const Room *room);
const Clock *room_clock(const Room *room);
const History *room_history(const Room *room);
// During a rewind, until somebody plays on from there or returns to the present.
bool room_shows_the_past(const Room *room);
// Counts the players' changes to the world, undo and reset among them.
uint64_t room_edits(const Room *room);
// Which of the room's worlds this is: a reset or an open brings the next, and undo the one before.
int room_world_number(const Room *room);
bool room_auto_resizes(const Room *room);
