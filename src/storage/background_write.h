// Writing that forked processes do, one after another, while play goes on. Each sees memory as it
// was when it started, so none needs a copy of the world.
#pragma once

#include "io/error.h"

#include <sys/types.h>

enum { MAX_WRITERS = 4 };

typedef struct {
    pid_t process;
    int result; // a pipe that brings the outcome, and closes when the work ends
} WriterProcess;

// Oldest first. All zeros, there are none.
typedef struct {
    WriterProcess items[MAX_WRITERS];
    int count;
} Writers;

// On success too it sets `message`, to "" if there is nothing to say.
typedef bool WriteJob(const void *context, Error *message);

// False if there is no room or no process to be had.
bool background_write_start(Writers *writers, WriteJob *job, const void *context);
// Takes in those that have ended, and waits until no more than `most` are left. False if one
// failed. `message` is that failure's, or else the last that any had.
bool background_write_collect(Writers *writers, int most, Error *message);
