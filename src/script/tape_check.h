// What can be known of a tape, given the players' commands, before it plays.
#pragma once

#include "io/tape/tape.h"

// Finds the commands that are sure to go wrong.
bool tape_check_commands(const Tape *tape, Error *error);
// Could the tape undo or rewind? If not, a run with nobody at the keys needs no history.
bool tape_needs_history(const Tape *tape, int rows);
