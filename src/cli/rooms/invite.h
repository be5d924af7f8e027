// Lines for authorized_keys that give a key one room, as a guest, and nothing else.
#pragma once

#include "cli/options.h"

// Prints one for each key in the file of --invite.
bool invite_print(const Options *options, Error *error);
