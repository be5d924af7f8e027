#include "room/members.h"

#include "io/utf8.h"
#include "room/clock.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LEAST_BEATS = 6 * BEATS_PER_SECOND, BEATS_A_LETTER = 3, SUFFIX_ROOM = 4 };

int members_free_number(const Members *members) {
    for (int player = 0; player < MAX_MEMBERS; player++)
        if (!members->of[player].role) return player;
    return -1;
}

int members_find(const Members *members, const char *name) {
    for (int player = 0; player < members->end; player++)
        if (members->of[player].role && strcasecmp(members->of[player].name, name) == 0)
            return player;
    return -1;
}

int members_playing(const Members *members) {
    int count = 0;
    for (int player = 0; player < members->end; player++)
        count += members->of[player].role >= ROLE_GUEST;
    return count;
}

// Copies whole characters, as many as fit.
static void copy_text(char *to, size_t size, const char *text) {
    size_t length = strnlen(text, size);
    if (length == size) length = utf8_previous(text, size);
    memcpy(to, text, length);
    to[length] = '\0';
    utf8_sanitize(to);
}

static void add_line(Members *members, int player, const char *joint, const char *words,
                     uint64_t beat) {
    char said[CHAT_SIZE];
    copy_text(said, sizeof said, words);
    ChatLine line = {player, beat + LEAST_BEATS + BEATS_A_LETTER * strlen(said), ""};
    snprintf(line.text, sizeof line.text, "%s%s%s", members->of[player].name, joint, said);
    memmove(members->chat, members->chat + 1, (CHAT_LINES - 1) * sizeof line);
    members->chat[CHAT_LINES - 1] = line;
}

void members_add(Members *members, int player, const char *name, Role role, uint64_t beat) {
    const RoomMember *before = &members->of[player];
    RoomMember member = {
        .role = role, .has_hero = before->has_hero && role != ROLE_WATCHER, .hero = before->hero};
    char stem[MEMBER_NAME_SIZE - SUFFIX_ROOM];
    copy_text(member.name, sizeof member.name, name);
    copy_text(stem, sizeof stem, name);
    members->of[player].role = ROLE_NONE;
    for (int number = 2; *name && members_find(members, member.name) >= 0; number++)
        snprintf(member.name, sizeof member.name, "%s-%d", stem, number);
    members->of[player] = member;
    members->end = max_int(members->end, player + 1);
    if (*name)
        add_line(members, player, " ", role == ROLE_WATCHER ? "is watching" : "joined", beat);
}

void members_remove(Members *members, int player, const char *how, uint64_t beat) {
    if (*members->of[player].name) add_line(members, player, " ", how, beat);
    members->of[player] = (RoomMember){0};
}

void members_say(Members *members, int player, const char *words, uint64_t beat) {
    add_line(members, player, ": ", words, beat);
}

uint64_t members_idle_beats(const Members *members, uint64_t beat) {
    uint64_t soonest = BEATS_FOREVER;
    for (const ChatLine *line = members->chat; line < members->chat + CHAT_LINES; line++)
        if (line->beat > beat && line->beat - beat < soonest) soonest = line->beat - beat;
    return soonest;
}

uint64_t members_heroes(const Members *members) {
    uint64_t heroes = 0;
    for (const RoomMember *member = members->of; member < members->of + members->end; member++)
        if (member->role && member->has_hero) heroes |= 1ULL << member->hero;
    return heroes;
}
