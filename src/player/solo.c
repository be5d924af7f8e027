#include "player/solo.h"

Player *solo_new(const RoomSetup *room_setup, const PlayerSetup *player_setup) {
    Room *room = room_new(room_setup);
    Player *player = room ? player_new(room, player_setup) : NULL;
    if (!player) room_free(room);
    return player;
}

void solo_free(Player *player) {
    if (!player) return;
    Room *room = player->room;
    player_free(player);
    room_free(room);
}
