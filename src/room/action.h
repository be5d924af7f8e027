// What a player asks of a room, as a plain value: who, when and what. Nothing else changes a room,
// so the same list of actions always gives the same world.
#pragma once

#include "io/puzzle.h"
#include "room/members.h"

typedef enum {
    // Painting.
    ACTION_EDIT,    // `edit`, once
    ACTION_HOLD,    // `edit`, before every tick, in place of whatever this player held
    ACTION_RELEASE, // ends that
    ACTION_PASTE,   // `paste`; has no effect if the world cannot take the clip's materials
    ACTION_TURN,    // `turn`, as clip_turn; an undo step

    // A hero.
    ACTION_CONTROL, // takes the one of that `number`, unless another player has it; -1 leaves it
    ACTION_STEER,   // gives it `controls`

    // The world as a whole. The first five are an undo step each.
    ACTION_REPLACE,     // with `replace`
    ACTION_PUZZLE,      // starts `puzzle`; with NULL, the present one again
    ACTION_RESIZE,      // to `resize`, about the middle of the floor
    ACTION_EDGES,       // `edges`
    ACTION_COLLAPSE,    // `on`: whether solids fall when they are cut off
    ACTION_PRESSURE,    // `on`: whether trapped gas has pressure
    ACTION_AUTO_RESIZE, // `on`: whether the world grows to fill the players' screens
    ACTION_SCREEN,      // `screen`: how many cells this player's screen can show
    ACTION_FIT_SCREEN,  // the same, and a world that follows it shrinks to fit: for a blank one

    // History.
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_SCRUB, // by `number` ticks: back if it is negative

    // The clock.
    ACTION_PAUSE,      // `on`
    ACTION_STEP,       // `number` ticks at once, even while paused
    ACTION_SPEED,      // `number`, as Clock has it
    ACTION_TICK_RATE,  // `number`
    ACTION_TICK_LIMIT, // `limit`: the room runs no more ticks than this in all

    // Company.
    ACTION_JOIN, // as `join`: under a free number, or to take a new name and role
    ACTION_LEAVE,
    ACTION_POINT, // at `cell`, for the others to see
    ACTION_SAY,   // `words`
    ACTION_KICK,  // the player of that `number`
    ACTION_SHARE, // others may come from now on; `on`: the room has an owner
} ActionType;

typedef struct {
    int player;    // their number in the room
    uint64_t beat; // if this is still to come, the room advances to it first
    ActionType type;
    bool new_step; // an edit or a paste starts an undo step; otherwise it adds to the last
    union {
        Edit edit;
        struct {
            const World *clip; // is only read
            Point corner;      // its bottom left
        } paste;
        struct {
            Rect area;
            Point corner; // the bottom left of the result; all of that must be in the world
            Turn how;
        } turn;
        struct {
            World *world; // the room takes it, whatever the result
            bool auto_resize;
        } replace;
        struct {
            Point size;
            bool auto_resize;
        } resize;
        HeroControls controls;
        Edges edges;
        Puzzle *puzzle; // the room takes it, whatever the result
        struct {
            const char *name; // may be NULL
            Role role;
        } join;
        const char *words;
        Point screen, cell;
        bool on;
        int number;
        uint64_t limit;
    };
} Action;

typedef enum {
    ACTION_DONE,
    ACTION_NO_EFFECT,
    ACTION_TOO_LATE, // an undo found none of the stroke as it had been left
    ACTION_REFUSED,  // room_refusal says why
    ACTION_OUT_OF_MEMORY,
} ActionResult;
