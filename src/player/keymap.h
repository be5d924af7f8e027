// What a key that was pressed counts as. One that is bound is itself. Any other chord acts as its
// plain key, after an Escape if it has Alt, and a Cyrillic or Greek letter acts by its place.
#pragma once

#include "player/player.h"

typedef void EventHandler(void *context, const Event *event);

// Passes on the one or two events that it counts as.
void keymap_deliver(Player *player, Event event, EventHandler *handle, void *context);
// What a key counts as if nothing is bound, leaving out the Escape.
Key keymap_default(Key key);
