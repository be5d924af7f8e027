// Every change that the player makes to the world passes through here, on its way to the history.
// When memory runs out these do nothing, and say so in a notice.
#pragma once

#include "app/game.h"

// Starts an undo step.
bool change_begin(Game *game);
// False if it changed nothing, as world_edit.
bool change_apply(Game *game, const Edit *edit);
// Call after changing the world in place by any other means.
void change_done(Game *game);
// Sets whether the world follows the screen. Undo takes that back with the rest of the step.
void change_automatic(Game *game, bool automatic);

// Moves the cells `shift` to the right in a world of a new size, which makes no undo step itself.
bool change_size(Game *game, int width, int height, int shift);

// Each is false if there is nowhere to go.
bool change_undo(Game *game);
bool change_redo(Game *game);
bool change_scrub(Game *game, int ticks);
