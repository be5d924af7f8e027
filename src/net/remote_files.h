// The room's side of a player's file commands. The room touches no path on a player's word: it
// sends the request to their own process, and shows them what came of it.
#pragma once

#include "net/channel.h"
#include "player/player.h"

typedef struct {
    Channel *channel;
    Player *player;
    bool waiting; // for FILE_DONE
    bool reading; // so a world may come first
    Library library;
    Error failure;    // to take what came
    int world_number; // of the room's world that their process last knew of; -1 for none
} RemoteFiles;

// Gives the player files. It must stay where it is for as long as they play.
void remote_files_attach(RemoteFiles *files, Channel *channel, Player *player);
// The longest message that may come next.
size_t remote_files_limit(const RemoteFiles *files);
// Takes one of the FILE_ messages. False if it is not sound, or was not asked for.
bool remote_files_take(RemoteFiles *files, Message *message);
