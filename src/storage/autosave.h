// Keeps a room's world without being asked. A forked process writes it, so play does not wait.
#pragma once

#include "io/autosave_store.h"
#include "player/player.h"
#include "storage/background_write.h"

#include <time.h>

enum { AUTOSAVE_DELAY = 2 * BEATS_PER_SECOND }; // from an edit to the writing of it

enum { WRITER_POLL_BEATS = BEATS_PER_SECOND / 4 };

// All zeros, it keeps nothing.
typedef struct {
    Player *player; // whose camera and tool are kept with the world, and who is told of a failure
    RoomListener listener;
    uint64_t edits;         // the room's, when last seen
    struct timespec edited; // zero while nobody has touched this world
    uint64_t due;           // the beat at which to write; 0 if nothing is waiting
    double due_at;          // or the time, by clock_now: in a slow world beats fall behind it
    RunName run;
    LIST(int) slots;  // the file of each of the room's worlds, by its number; 0 until it is written
    int rewound_slot; // of the present from which the last rewind began
    int slots_used;
    Error news; // the last word of pruning or of a rescue, to be repeated at the end
    Writers writers;
    uint64_t quiet_until; // a failure that lasts is told once a minute, not after every stroke
} Autosave;

// From here on, the room's edits are kept. Does nothing if it has started.
void autosave_start(Autosave *autosave, Player *player);
// Call after each event and each advance. A failure to write becomes a notice.
void autosave_watch(Autosave *autosave);
// How many beats may pass before the next watch: BEATS_FOREVER once all is on disk.
uint64_t autosave_idle_beats(const Autosave *autosave);
// Starts writing now, if the world has been touched: the process is about to stop, say.
void autosave_flush(Autosave *autosave);
// Returns once all is on disk, and keeps no more. On success `message` is `news`, or empty.
bool autosave_finish(Autosave *autosave, Error *message);
