// A player's control of a hero.
#pragma once

#include "player/player.h"

// Takes the hero nearest the cursor that nobody else has.
bool hero_control_take(Player *player, Error *error);
bool hero_control_take_number(Player *player, int number, Error *error);
// As player_replace_world, for a world from a file: if it has a hero, the player takes that.
bool hero_control_open_world(Player *player, World *world);
void hero_control_leave(Player *player);
// As a tap of an arrow, where the terminal reports no releases.
void hero_control_tap(Player *player, Facing key);
// Has the hero flip a switch. False if it can reach none.
bool hero_control_use(Player *player);
// Takes an arrow, or the release of any key. False if the event is for something else.
bool hero_control_handle(Player *player, const Event *event);
// Call it when an event has been handled.
void hero_control_finish(Player *player);
