// Who is in a room, and what has lately been said there.
#pragma once

#include "core/scree.h"

enum {
    MAX_MEMBERS = 65,
    MEMBER_NAME_SIZE = 33, // in bytes, with the NUL
    CHAT_SIZE = 201,
    CHAT_LINES = 5,
};

typedef enum {
    ROLE_NONE,   // the place is free
    ROLE_SYSTEM, // the room's own process, which goes on with a long step or rewind
    ROLE_WATCHER,
    ROLE_GUEST,
    ROLE_OWNER,
} Role;

typedef struct {
    Role role;
    char name[MEMBER_NAME_SIZE]; // safe to print; empty for one who plays alone
    bool pointing;               // they have a cursor, which is at `cursor`
    Point cursor;
    bool has_hero; // they control one, whose number is `hero`
    int hero;
} RoomMember;

typedef struct {
    int player;    // whom it is from or about
    uint64_t beat; // until which it is shown
    char text[MEMBER_NAME_SIZE + CHAT_SIZE + 8];
} ChatLine;

// All zeros is an empty room.
typedef struct {
    RoomMember of[MAX_MEMBERS];
    int end;                   // no place from here on is taken
    ChatLine chat[CHAT_LINES]; // the newest is last
} Members;

// The lowest number that no player has, or -1.
int members_free_number(const Members *members);
// In any letter case. -1 if nobody has that name.
int members_find(const Members *members, const char *name);
// A bit for each hero that someone controls.
uint64_t members_heroes(const Members *members);
// How many can act: all but watchers.
int members_playing(const Members *members);

// A name that is taken gets a number. One who has a name is announced, coming and going.
// One who is there already keeps their hero, unless it is to watch.
void members_add(Members *members, int player, const char *name, Role role, uint64_t beat);
void members_remove(Members *members, int player, const char *how, uint64_t beat);
void members_say(Members *members, int player, const char *words, uint64_t beat);
// Beats until a line of chat goes from the screen, or BEATS_FOREVER.
uint64_t members_idle_beats(const Members *members, uint64_t beat);
