// A shared room's own save, from which it comes back under its name.
#pragma once

#include "io/paths.h"
#include "room/room.h"
#include "storage/background_write.h"

// Whether or not it exists.
bool room_file_path(const char *name, Path *path, Error *error);
// A room has an owner from the time that its account first hosts it unrestricted, or invites to it.
bool room_file_set_owned(const char *name, Error *error);
bool room_file_is_owned(const char *name);
// Before a room starts from another world, puts the one that it had among the kept worlds.
bool room_file_set_aside(const char *name, const Materials *materials, Error *error);

// Start from `{.room = room, .path = ...}`.
typedef struct {
    const Room *room;
    Path path;
    uint64_t edits; // the room's, when it was last written
    bool written;
    bool rewound;      // then; to play on from there is no edit, but changes the present
    double written_at; // by clock_now
    Writers writers;
} RoomFile;

// Writes it in the background, within two seconds of an edit. False if a write has failed.
bool room_file_watch(RoomFile *file, Error *error);
// When to call that next, by clock_now: INFINITY once all is on disk.
double room_file_due(const RoomFile *file);
// Returns once the present world is on disk.
bool room_file_finish(RoomFile *file, Error *error);
