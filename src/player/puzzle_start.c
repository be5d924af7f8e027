#include "player/puzzle_start.h"

#include "player/hero_control.h"

void puzzle_start(Player *player, Puzzle *puzzle) {
    player->notice = (Notice){0};
    if (player_act(player, (Action){.type = ACTION_PUZZLE, .puzzle = puzzle}) == ACTION_DONE)
        puzzle_start_hero(player);
}

void puzzle_start_hero(Player *player) {
    if (player_puzzle(player) && world_has_heroes(player_world(player)))
        hero_control_take(player, &(Error){0});
}
