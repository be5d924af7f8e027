// Signals, as flags for the live loop. Only a crash is dealt with in its handler.
#pragma once

#include "tui/terminal.h"

typedef enum { SIGNAL_RESIZE, SIGNAL_SUSPEND, SIGNAL_CONTINUE, SIGNAL_KINDS } SignalKind;

// Until signals_release, a crash restores the terminal, and any other signal only sets a flag.
bool signals_catch(Terminal *terminal);
void signals_release(void);

// Whether it has come since the last call.
bool signals_take(SignalKind kind);
// The number of the signal that asked the process to end, or 0.
int signals_ending(void);
// Readable from a signal until signals_drain, so that poll misses none.
int signals_fd(void);
void signals_drain(void);

// Lets a signal have its usual effect. One from a key goes to the whole job, as the terminal would
// have sent it.
void signals_raise(int number, const Terminal *typed_on);
