// The room's side of one player's process: their events in, and their frames out. Each has a share
// of the room's time, and buffers that do not grow, so none can hold up the others.
#pragma once

#include "net/messages.h"
#include "net/remote_files.h"
#include "script/room_recorder.h"
#include "view/view.h"

enum { MAX_HELD_EVENTS = 256 };

// Start from `{.channel.fd = fd, .account = ..., .since = now}`, and do not move it.
typedef struct {
    Channel channel;
    uid_t account;
    double since;   // when it connected, or was told to go
    Player *player; // NULL until they have joined, and again once they have left
    bool greeted;   // their Hello has been taken
    bool escaped;   // they have pressed Escape, and have the right to stop a long step
    bool leaving;   // they have asked to
    bool dismissed; // they have had their Ending

    double busy_until; // their share of time is spent until then

    View *view;
    Frame known; // to their process
    Display display;
    bool has_display;
    bool wants_frame;
    bool urgent;  // the frame will answer a key
    bool at_rest; // the last frame said so, and they have not been told otherwise
    double frame_due;

    RemoteFiles files;
    Event held[MAX_HELD_EVENTS]; // while a file request is out, since its outcome may take them
    int held_count;

    RoomRecorder *recorder; // or NULL
    FILE *tape;
    char *tape_bytes;
    size_t tape_size;
} Connection;

// Makes the connection this player's, whom it will free. False if memory ran out.
bool connection_seat(Connection *connection, Player *player);
bool connection_record(Connection *connection);
// Adds any strokes that the player holds still, which leaving must not cost them.
void connection_let_go(const Connection *connection);
// Takes the player out of the room.
void connection_leave(Connection *connection);
// Sends the Ending, which is the last message.
void connection_dismiss(Connection *connection, bool failed, const char *format, ...)
    PRINTF_LIKE(3);
void connection_close(Connection *connection);

// When it may next be read, by clock_now.
double connection_read_due(const Connection *connection);
bool connection_has_work(const Connection *connection);
// Handles a short turn's worth of messages. True if that may have changed what anyone sees.
bool connection_serve(Connection *connection);

// The picture may have changed.
void connection_invalidate(Connection *connection);
// When a frame should be drawn for it: INFINITY if none is wanted.
double connection_frame_due(const Connection *connection);
// `sharers`: how many share the time for drawing.
void connection_draw(Connection *connection, const Overlay *overlay, int sharers);
// Sends what has been recorded. Call before the room advances.
void connection_send_tape(Connection *connection);
