// Where rooms listen: a Unix socket each, in a folder of their account's under /tmp. That outlasts
// a logout, which XDG_RUNTIME_DIR does not, and another account can reach it, unlike a home folder.
#pragma once

#include "io/paths.h"

#include <sys/types.h>

enum { ROOM_NAME_SIZE = 33 };

typedef struct {
    uid_t account;
    char room[ROOM_NAME_SIZE]; // in lower case
} Address;

// "ROOM", or "USER/ROOM" if `any_account`.
bool address_parse(const char *text, bool any_account, Address *address, Error *error);
bool account_find(const char *user, uid_t *account, Error *error);
// The account at the other end of a socket, as the kernel tells it.
bool account_of_peer(int socket, uid_t *account);

// A socket that does not block, or -1. `absent` is set if the cause is that the room is not
// running.
int address_connect(const Address *address, bool *absent, Error *error);
// Calls `visit` with each room of this account that has a socket, in order of name.
void address_list(void (*visit)(void *context, const Address *address), void *context);

// The right to be a room: held from before its world is read until that is saved. A lock decides,
// so a stale socket does no harm, and of two who start a room at once one joins the other.
typedef struct {
    Address address;
    int lock, socket; // the socket listens, and does not block
    Path path;
} Listening;

// `taken` is set if the cause of a failure is that another process has the room.
bool listening_begin(Listening *listening, const Address *address, bool *taken, Error *error);
// Lets other accounts connect. The room still checks who they are.
void listening_open_to_others(const Listening *listening);
// Nobody can connect from now on, but the lock stays.
void listening_stop(Listening *listening);
// Closes this process's descriptors, and leaves the room to any forked copy.
void listening_close(Listening *listening);

// Sets a descriptor not to block, and to close when a program is run.
bool socket_prepare(int socket);
