// Work that forked processes do, one after another, while the game plays on. Each sees memory as
// it was when it was sent, so none needs a copy of the world.
#pragma once

#include "io/error.h"

#include <sys/types.h>

enum { MAX_ERRANDS = 4 };

typedef struct {
    pid_t process;
    int verdict; // a pipe that brings an Error, empty on success, and closes when the work ends
} Errand;

// Oldest first. All zeros, there are none.
typedef struct {
    Errand items[MAX_ERRANDS];
    int count;
} Errands;

typedef bool Chore(const void *context, Error *error);

// False if there is no room or no process to be had.
bool errands_send(Errands *errands, Chore *chore, const void *context);
// Takes in those that have ended, and waits until no more than `most` are left. False if one
// failed.
bool errands_collect(Errands *errands, int most, Error *error);
