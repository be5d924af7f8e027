#include "player/strip.h"

int strip_cells_left(const Player *player, Kind kind) {
    const Attempt *attempt = room_attempt(player->room);
    const int index = attempt->puzzle ? budget_find(attempt->puzzle, kind) : -1;
    return index < 0 ? -1 : attempt->puzzle->allowances[index].cells - attempt->budget.spent[index];
}

int strip_materials(const Player *player, Kind kinds[MAX_FAVOURITES]) {
    const Puzzle *puzzle = player_puzzle(player);
    int count = 0;
    if (!puzzle) {
        for (int i = 0; i < MAX_FAVOURITES; i++)
            count +=
                material_from_label(player_world(player), player->favourites[i], &kinds[count]);
        return count;
    }
    for (; count < puzzle->allowance_count; count++) kinds[count] = puzzle->allowances[count].kind;
    if (budget_find(puzzle, KIND_AIR) < 0) kinds[count++] = KIND_AIR;
    return count;
}
