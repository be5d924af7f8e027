// Playing with others.
#include "player/command.h"
#include "player/draft.h"

#include <stdio.h>
#include <string.h>

enum { CHAT_BURST = 10 }; // lines at once; then one a second

static bool have_company(const Player *player, Error *error) {
    return room_is_shared(player->room) ||
           fail(error, "you are playing alone; :host NAME shares the game");
}

static bool run_host(Player *player, const char *argument, Error *error) {
    if (room_is_shared(player->room)) return fail(error, "this game is shared already");
    if (player_puzzle(player))
        return fail(error, "a puzzle cannot be shared; :puzzle none leaves it");
    if (!player->host.open)
        return fail(error, "only a game that you are playing live can be shared");
    player->quit = player->host.open(player->host.context, argument, error);
    return player->quit;
}

static bool run_say(Player *player, const char *argument, Error *error) {
    if (!have_company(player, error)) return false;
    if (strlen(argument) >= CHAT_SIZE)
        return fail(error, "not said: a line is at most %d bytes long", CHAT_SIZE - 1);
    const uint64_t now = player_clock(player)->beat;
    if (player->chat_debt > now + CHAT_BURST * BEATS_PER_SECOND)
        return fail(error, "not said: give the others time to read");
    player->chat_debt = (player->chat_debt > now ? player->chat_debt : now) + BEATS_PER_SECOND;
    player_act(player, (Action){.type = ACTION_SAY, .words = argument});
    return true;
}

static bool run_who(Player *player, const char *argument, Error *error) {
    (void)argument;
    static const char *const roles[] = {
        [ROLE_WATCHER] = "watching", [ROLE_GUEST] = "", [ROLE_OWNER] = "owner"};
    if (!have_company(player, error)) return false;
    const Members *members = room_members(player->room);
    char list[sizeof player->notice.text] = "";
    int count = 0;
    for (int number = 0; number < members->end; number++) {
        const RoomMember *member = &members->of[number];
        if (!*member->name) continue;
        const char *you = number == player->number ? "you" : "", *role = roles[member->role];
        const size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, *you || *role ? "%s%s (%s%s%s)" : "%s%s%s%s%s",
                 count++ ? ", " : "", member->name, you, *you && *role ? ", " : "", role);
    }
    player_notify(player, NOTICE_HINT, "%d here: %s", count, list);
    return true;
}

static void complete_name(const Player *player, Completions *completions) {
    const Members *members = room_members(player->room);
    for (int number = 0; number < members->end; number++)
        if (*members->of[number].name && number != player->number)
            completions_add(completions, members->of[number].name);
}

static bool run_kick(Player *player, const char *argument, Error *error) {
    if (!have_company(player, error)) return false;
    const int number = members_find(room_members(player->room), argument);
    if (number < 0)
        return fail(error, "nobody here is called '%.40s'; :who lists the names", argument);
    if (number == player->number) return fail(error, "that is you; q leaves");
    player_act(player, (Action){.type = ACTION_KICK, .number = number});
    return true;
}

static bool begin_holding(Player *player, Error *error) {
    const char *refusal = room_refusal(player->room, player->number, ACTION_PASTE);
    if (refusal) return fail(error, "%s", refusal);
    player->draft = draft_new(player->room);
    if (!player->draft) return fail(error, "out of memory");
    player_notify(player, NOTICE_INFO, "your strokes now hang still; a lets them all go at once");
    return true;
}

static void let_go(Player *player) {
    Room *draft = player->draft;
    Point corner;
    World *clip = draft_copy(draft, &corner);
    player->draft = NULL;
    const Action paste = {.type = ACTION_PASTE, .new_step = true, .paste = {clip, corner}};
    if (!clip || player_act(player, paste) == ACTION_DONE)
        room_free(draft);
    else
        player->draft = draft;
    world_free(clip);
}

static bool run_hold(Player *player, const char *argument, Error *error) {
    bool holding = player->draft;
    if (!argument_switch(argument, &holding, error)) return false;
    if (holding == (player->draft != NULL)) return true;
    stroke_cancel(&player->stroke);
    if (holding) return begin_holding(player, error);
    let_go(player);
    return true;
}

static const Command commands[] = {
    {.name = "hold",
     .arguments = "[on|off]",
     .help = "hold strokes still, let go",
     .keys = KEYS({'a', NULL}),
     .run = run_hold,
     .words = switch_words},
    {.name = "host",
     .arguments = "ROOM",
     .help = "share this game, for friends to join",
     .takes_path = true,
     .run = run_host},
    {.name = "say", .arguments = "WORDS", .help = "say something to the others", .run = run_say},
    {.name = "who", .help = "who is here", .run = run_who},
    {.name = "kick",
     .arguments = "NAME",
     .help = "send a player out of your room",
     .run = run_kick,
     .complete = complete_name},
    {0},
};

const CommandTable company_commands = {"friends", commands};
