// The end of a tape, when the person who watched it takes over.
#pragma once

#include "script/game.h"

// `screen` is the resize that has waited for this, or all zeros. `settings` may be NULL.
bool hand_over(Game *game, Event screen, const Settings *settings, Error *error);
