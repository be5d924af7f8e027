// Signals, as flags for the live loop. Only a crash is dealt with in its handler.
#pragma once

#include "tui/terminal.h"

#include <poll.h>

typedef enum { SIGNAL_RESIZE, SIGNAL_SUSPEND, SIGNAL_CONTINUE, SIGNAL_KINDS } Signal;

// Until signals_release, a crash gives the terminal back, and a signal to end only asks.
void signals_catch(Terminal *terminal);
void signals_release(void);

// Whether it has come since the last call.
bool signals_take(Signal kind);
// The number of the signal that asked the process to end, or 0.
int signals_ending(void);
// Like poll, but it returns at once if a flag is up. `seconds` may be INFINITY.
void signals_poll(struct pollfd *fds, int count, double seconds);

// Lets a signal have its usual effect. One from a key goes to the whole job, as the terminal would
// have sent it.
void signals_suffer(int number, const Terminal *typed_on);
