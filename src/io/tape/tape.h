// Tapes: scripts of keys, clicks and pauses, in the language of VHS plus the mouse.
#pragma once

#include "io/tape/commands.h"
#include "io/tape/set.h"
#include "io/tape/steps.h"

// Checks a whole document and adds its steps. With no loader, Source is refused.
bool tape_read(Tape *tape, const Document *document, TapeLoader *loader, Error *error);
void tape_free(Tape *tape);
// Puts a step's place before the cause that an error holds. False, as `fail` is.
bool tape_locate_error(const Step *step, Error *error);
