// The values that go in messages. Neither side trusts the other: each reader checks every field,
// and is false if one is out of range.
#pragma once

#include "io/error.h"
#include "io/event.h"
#include "io/import.h"
#include "net/channel.h"
#include "player/display.h"
#include "player/files.h"
#include "room/members.h"
#include "view/display.h"

#include <sys/types.h>

enum { MAX_ALLOWED = 64 };

// The accounts that a room admits besides its own.
typedef struct {
    uid_t of[MAX_ALLOWED];
    int count;
} Accounts;

typedef enum {
    PURPOSE_WATCH,
    PURPOSE_JOIN,
    PURPOSE_HOST,  // as the owner, if it is the room's own account and not restricted
    PURPOSE_LIST,  // the Ending tells who is there
    PURPOSE_CLOSE, // it comes when the world has been saved
} Purpose;

typedef struct {
    char version[64];
    Purpose purpose;
    char name[MEMBER_NAME_SIZE];
    bool restricted;
    bool records; // send the room's play as a tape
    int cols, rows;
    Glyphs glyphs;
    Accounts allowed; // from an owner
} Hello;

typedef struct {
    Error message; // for the player; may be empty
    bool failed;
} Ending;

void hello_send(Channel *channel, const Hello *hello);
// Fills in the version even if it can read no further.
bool hello_read(Reader *reader, Hello *hello);
void ending_send(Channel *channel, const Ending *ending);
bool ending_read(Reader *reader, Ending *ending);
void event_send(Channel *channel, const Event *event);
bool event_read(Reader *reader, Event *event);
void display_send(Channel *channel, const Display *display);
bool display_read(Reader *reader, Display *display);

// A FileRequest, with what its player's process needs to know of them.
typedef struct {
    FileRequest request; // whose name is the one below
    char name[PROMPT_SIZE];
    bool clicking;
    bool same_world; // the room's is that of their last request, or the one that it opened
} RemoteRequest;

// `world` is what is to be written, or NULL. False if memory ran out.
bool request_send(Channel *channel, const RemoteRequest *request, const World *world);
// Leaves the reader at the world, if there is one.
bool request_read(Reader *reader, RemoteRequest *request);

// A world goes at the end of a message, as a save. False if memory ran out.
bool world_add(Channel *channel, const World *world);
// Refuses one of more than `most_cells` before it takes the memory.
World *world_read(const Reader *reader, const Materials *materials, int64_t most_cells,
                  Error *error);
