// The terminal as a device: its modes, and writes that never block.
#pragma once

#include "io/error.h"
#include "tui/buffer.h"
#include "tui/terminfo.h"

#include <termios.h>

// Modes that are on only while they are needed.
typedef struct {
    bool pixel_mouse;
    int keyboard_flags;  // of kitty's protocol
    bool other_keys;     // xterm's modifyOtherKeys
    bool quit_key_freed; // Ctrl-\ is a key, not a signal
} TerminalModes;

typedef struct {
    int cols, rows;
    int cell_width, cell_height; // in pixels; 0 if unknown
} TerminalSize;

typedef struct {
    int fd;
    Terminfo terminfo;
    bool taken;
    struct termios line; // as found
    int flags;           // of the descriptor, likewise
    TerminalModes modes;
    bool has_images; // of kitty's, which must be deleted
    double taken_at;
    bool replies;       // it has answered a query
    int identities_due; // replies to ASK_IDENTITY that have yet to come
    Buffer queue;       // bytes that the device has not yet accepted
} Terminal;

bool terminal_open(Terminal *terminal, Error *error);
void terminal_close(Terminal *terminal);
TerminalSize terminal_size(const Terminal *terminal);

// Turns on raw keys, the mouse, bracketed paste and the alternate screen. In the background it
// waits for `fg`. False if the terminal is gone, or a signal ended the wait.
bool terminal_setup(Terminal *terminal);
// Undoes all that, and reads any replies still on their way, so that the shell gets none. It takes
// a bounded time on a dead link, and is safe in a signal handler.
void terminal_restore(Terminal *terminal);

// Queues what changes the modes. The replies to its queries tell the decoder when they take effect.
void terminal_set_modes(Terminal *terminal, TerminalModes modes);
// Writes as much of the queue as the device will take at once. False if the terminal is gone.
bool terminal_flush(Terminal *terminal);
