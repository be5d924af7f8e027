// The player's terminal: its bytes become Events, and Frames become bytes at the pace of the link.
// It knows nothing of what the Frames show. A loop goes:
//
//     if (tui_wants_frame(tui)) tui_show(tui, frame drawn for tui_display and tui_size, ...);
//     poll(fds, TUI_FDS, clock_poll_timeout(tui_prepare_poll(tui, fds)));
//     tui_read(tui, fds);
//     while (tui_next_event(tui, &event)) ...;
//     if (tui_state(tui) == TUI_SUSPENDING) tui_suspend(tui);
#pragma once

#include "io/error.h"
#include "io/event.h"
#include "tui/term_caps.h"
#include "view/frame.h"

#include <poll.h>

typedef struct Tui Tui;

typedef struct {
    ColorChoice colors;
    int fps;                // most frames a second; 0 for the default
    long bandwidth;         // most bytes a second; 0 to go by the link's own pace
    int max_cols, max_rows; // of the screen that is used; 0 for no limit
} TuiOptions;

typedef enum {
    TUI_ACTIVE,
    TUI_SUSPENDING, // Ctrl-Z or SIGTSTP: put work in order, then call tui_suspend
    TUI_ENDED,      // Ctrl-C, a signal to end, or the terminal has gone
    TUI_FAILED,     // memory ran out
} TuiState;

enum { TUI_FDS = 3 };

// Finds the terminal and its size, and leaves it as it is. It uses /dev/tty if no standard
// stream is the terminal. NULL on failure.
Tui *tui_open(const TuiOptions *options, Error *error);
// Has what arrives on a pipe or file count as typed keys, beside the terminal's own.
void tui_add_keys(Tui *tui, int fd);
// Whether tui_next_event is to keep those keys back for now.
void tui_hold_added_keys(Tui *tui, bool held);
// Takes over the screen, the keyboard and signals. In the background it waits for `fg`.
void tui_start(Tui *tui);
// Starts too, and waits a moment for the terminal to say what it can show.
void tui_await_display(Tui *tui);
// Restores the terminal, stops the process as the shell expects, and takes over again after `fg`.
void tui_suspend(Tui *tui);
// Restores the terminal, so that messages can be printed.
void tui_stop(Tui *tui);
// Call it last, once work is saved: if a signal ended the play, the process now dies of it, as its
// parent expects. Takes NULL.
void tui_close(Tui *tui);

TuiState tui_state(const Tui *tui);
// As max_cols and max_rows.
void tui_limit_size(Tui *tui, int cols, int rows);
void tui_size(const Tui *tui, int *cols, int *rows);
Display tui_display(const Tui *tui);

// Fills in what to wait for. Returns when to stop waiting, by clock_now; INFINITY at rest.
double tui_prepare_poll(const Tui *tui, struct pollfd fds[TUI_FDS]);
// Deals with what poll found, and with whatever time has made due.
void tui_read(Tui *tui, const struct pollfd fds[TUI_FDS]);
// The same for the terminal alone, which has gone `unheard` for so many seconds. It neither waits
// nor acts on signals. Keys stay for tui_next_event.
void tui_read_replies(Tui *tui, double unheard);
// Takes the next event that was read. A change of size is one too.
bool tui_next_event(Tui *tui, Event *event);
// Has more than a move of the mouse come from the terminal, which no frame has answered yet?
bool tui_owes_answer(const Tui *tui);

// The picture has changed. There is no need to say so after an event.
void tui_invalidate(Tui *tui);
// The same, where the change is the outcome of a key.
void tui_hurry(Tui *tui);
// Is the screen out of date, and has the link room for a frame? Answer true with one tui_show, at
// once or later: until then it is false.
bool tui_wants_frame(Tui *tui);
// Sends as much of the frame as the link has room for, and will want another if that is not all.
// `at_rest`: the picture will not change by itself for now.
void tui_show(Tui *tui, const Frame *frame, bool at_rest);
// Shows a frame in place of one that is slow to come, and is still wanted. False if the link has no
// room for it yet.
bool tui_show_meanwhile(Tui *tui, const Frame *frame);
