// A tape's Wait: for the world to be still, or for a pattern on the screen.
#pragma once

#include "io/tape/pattern.h"
#include "io/tape/tape.h"
#include "script/screen_hooks.h"

typedef struct {
    const Step *step;   // NULL if nothing is being waited for
    int64_t beats_left; // before it gives up
    Pattern *pattern;
} Wait;

bool wait_begin(Wait *wait, const Step *step, Error *error);
// Ends the wait if it is over, or else sets the beats to `pause` before it may be. False if it
// timed out.
bool wait_check(Wait *wait, const Player *player, const ScreenHooks *screen, int64_t *pause,
                Error *error);
void wait_end(Wait *wait);
