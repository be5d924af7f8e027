// Serves a room to its players' processes, as a tmux server does. It does not run the world. A loop
// goes:
//
//     poll(fds, server_prepare_poll(server, fds, &until), ...);
//     if (the room has advanced) server_invalidate(server);
//     server_serve(server, fds);
//     server_draw(server, overlay);
#pragma once

#include "net/address.h"
#include "net/messages.h"
#include "player/player.h"
#include "script/overlay.h"

#include <poll.h>

// Some are not yet players, or are players no more.
enum { MAX_CONNECTIONS = MAX_MEMBERS + 16, SERVER_FDS = MAX_CONNECTIONS + 1 };

typedef struct Server Server;

// The room must be shared. NULL if memory ran out.
Server *server_new(Room *room, Listening *listening);
// Serves a socket that is connected already, of this account. Its Hello gives `player` a name and a
// role, and with NULL makes a new one. The server takes both. False if memory ran out.
bool server_adopt(Server *server, int socket, Player *player);

// Gives how many descriptors to poll, and brings `until`, a reading of clock_now, forward if it
// must.
int server_prepare_poll(Server *server, struct pollfd fds[SERVER_FDS], double *until);
// Takes in the players' events. True if one who has the clock has pressed Escape.
bool server_serve(Server *server, const struct pollfd *fds);
// Sends some of the frames that are due, with this over each.
void server_draw(Server *server, const Overlay *overlay);
// The picture may have changed.
void server_invalidate(Server *server);
// Shows an error to the owners, or to everyone if none is here.
void server_warn(Server *server, const char *text);

// The last player is leaving, or the room has been closed.
bool server_is_over(const Server *server);
// Call before the world is saved for the last time. Adds the strokes that anyone holds still.
void server_let_go(const Server *server);
// Call once the world is saved. Tells everyone why it has ended, or of `failure` if it is not NULL.
void server_free(Server *server, const Error *failure);
