// What is done to rooms from outside them.
#pragma once

#include "io/error.h"

#include <stdio.h>

// A line for each running room of this account: its name, and who is there.
void rooms_list(FILE *stream);
// Returns once its world is saved.
bool rooms_close(const char *name, Error *error);
// Says that a room is not running, and which are. False, as `fail` is.
bool rooms_fail_absent(const char *name, Error *error);
