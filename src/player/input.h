// Sends each of a player's events to the prompt, the open panel, a key's command or the mouse.
#pragma once

#include "player/player.h"

void input_handle(Player *player, const Event *event);
// For one that has already been through keymap_deliver.
void input_handle_mapped(Player *player, const Event *event);
// Runs a command line as if it had been typed: a failure becomes a notice.
void input_command(Player *player, const char *line);
// For one who is leaving: adds the strokes that they hold still to the present world.
void input_let_go(Player *player);
