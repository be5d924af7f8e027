// Which player controls which hero.
#pragma once

#include "room/action.h"
#include "room/state.h"

// ACTION_CONTROL. A hero that is left stops.
ActionResult room_control_hero(struct Room *room, int player, int number);
// ACTION_STEER. It is no undo step, but the history replays it.
ActionResult room_steer_hero(struct Room *room, int player, HeroControls controls);
// Call when the world may be another. Control ends for all if it is `new`, and else for any hero
// that has gone.
void room_check_heroes(struct Room *room, bool new);
