// The terminal as a device: its modes, and writes that never block.
#pragma once

#include "io/error.h"
#include "tui/canvas.h"

#include <termios.h>

typedef struct {
    int fd;
    Terminfo terminfo;
    bool taken;
    struct termios modes; // as found
    int flags;            // of the descriptor, likewise
    double taken_at;
    bool replies;       // it has answered a query
    int identities_due; // replies to ASK_IDENTITY that have yet to come
    char *queue;        // bytes that the device has not yet accepted
    size_t queued;
} Terminal;

bool terminal_open(Terminal *terminal, Error *error);
void terminal_close(Terminal *terminal);
void terminal_size(const Terminal *terminal, int *cols, int *rows);

// Turns on raw keys, the mouse, bracketed paste and the alternate screen. In the background it
// waits for `fg`. False if the terminal is gone, or a signal ended the wait.
bool terminal_setup(Terminal *terminal);
// Undoes all that, and reads any replies still on their way, so that the shell gets none. It takes
// a bounded time on a dead link, and is safe in a signal handler.
void terminal_restore(Terminal *terminal);

// Adds to the queue. False if memory ran out.
bool terminal_queue(Terminal *terminal, const char *bytes, size_t size);
// Writes as much of the queue as the device will take at once. False if the terminal is gone.
bool terminal_flush(Terminal *terminal);
