// The Actions of a shared room as lines of its tape: a player's number, a verb, and the rest.
// scree-formats(5) has the verbs.
#pragma once

#include "io/error.h"
#include "room/action.h"

#include <stdio.h>

enum { ACTION_TEXT_SIZE = 1024 };

// Whoever watches the tape is player 0, and sets its clock. The tape's players come after.
// False if it has no text: then only the world that it leaves can be recorded.
bool action_to_text(const Action *action, const World *world, char text[ACTION_TEXT_SIZE]);
// The action may point into `copy`. With no world, materials go unchecked.
bool action_from_text(const char *given, char copy[ACTION_TEXT_SIZE], const World *world,
                      Action *action, Error *error);
