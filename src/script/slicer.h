// Cuts long runs of ticks into slices of real time, so that keys and signals are served between.
//
// A tape must give the same world however it is cut, so its ticks wait for the next slice. But a
// person's next key must act at once, so their ticks are dropped, and the recording says how many
// ran. What a step or a rewind had left is then asked for again, by a command of its own.
#pragma once

#include "script/recorder.h"

// With only a room, it cuts nothing.
typedef struct {
    const Room *room;
    Recorder *recorder; // or NULL
    double deadline;    // of this slice, by clock_now; 0 for none
    bool drops;         // a person has the keys
    uint64_t limit;     // from a tape's Limit: where the next run of ticks stops; 0 for none

    TickWork unfinished; // a step or a rewind whose ticks were dropped
    bool resuming;       // the command that is running goes on with that
    uint64_t ticks;      // the room's, and its ticks ahead, when that was cut
    int ahead;
} Slicer;

// A room's guard, whose context is a Slicer.
TickVerdict slicer_judge(void *context, const Clock *clock);
// Gives up the unfinished work if a player has since unpaused or moved in time. Call it after
// any events, and after each command from slicer_next_command.
void slicer_watch(Slicer *slicer);
// The command that goes on with the unfinished work.
void slicer_next_command(Slicer *slicer, char line[PROMPT_SIZE]);
