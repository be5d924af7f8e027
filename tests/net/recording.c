// The tape of a shared room gives the same world.
#include "script/room_recorder.h"
#include "support/documents.h"
#include "support/player.h"
#include "support/program.h"

#include <inttypes.h>

enum { PLAYERS = 3, TURNS = 250, RECORDED_FROM = 40 };

static const char *const plays[] = {
    "s\r",
    "w\r",
    "\r",
    "t ",
    "e ",
    "L",
    "H",
    "J",
    "K",
    "h",
    "u",
    "U",
    "]",
    "[",
    "a",
    ":material block\r ",
    ":material fire\r ",
    ":tool wind\r\rL",
    ":tool fill\r \033",
    "xLKc \033",
    "xLKR\033",
    "p",
    "p",
    "+",
    "-",
    "...",
    ":step 20\r",
    ":tick-rate 45\r",
    "<",
    ":edges\r",
    ":resize 70x40\r",
    "r",
    ":say \"it's\" `all` three\r",
    ":kick cy\r",
    ":material hero\r :control\r",
    "@",
    "l",
    "k",
    "hs ",
    ":scene dam\r",
};

TEST_EACH(whatever_anyone_does_from_whatever_moment_replays, 8) {
    static const char *const names[PLAYERS] = {"ann", "bob", "cy"};
    Room *room = room_new(&(RoomSetup){.world = empty_world(60, 38, 7),
                                       .materials = builtin_materials(),
                                       .history_budget = HISTORY_BUDGET});
    Player *players[PLAYERS] = {0};
    FILE *tape = fopen("room.tape", "w");
    RoomRecorder *recorder = NULL;
    uint64_t state = _i + 1;
    for (int turn = 0; turn < TURNS; turn++) {
        const int who = turn ? random_below(&state, PLAYERS) : 0;
        if (players[who] && (players[who]->quit || (who && !random_below(&state, 30))))
            player_free(players[who]), players[who] = NULL;
        const PlayerSetup setup = {.cols = 40 + 20 * who,
                                   .rows = 20,
                                   .name = names[who],
                                   .role = who ? ROLE_GUEST : ROLE_OWNER};
        if (!players[who]) players[who] = player_new(room, &setup);
        if (!turn) player_act(players[0], (Action){.type = ACTION_SHARE, .on = true});
        if (turn == RECORDED_FROM) recorder = room_recorder_open(room, tape, 80, 24);
        type(players[who], plays[random_below(&state, COUNT_OF(plays))]);
        if (random_below(&state, 2)) continue;
        if (recorder) ck_assert(room_recorder_watch(recorder));
        room_advance(room, random_below(&state, 9));
    }
    room_recorder_close(recorder);
    fclose(tape);
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, world_hash(room_world(room)));
    ck_assert_str_eq(stats_hash(HEADLESS("--script", "room.tape", "--stats", "-")), hash);
    for (int who = 0; who < PLAYERS; who++) player_free(players[who]);
    room_free(room);
}

static const char *const bad_actions[][2] = {
    {"1 dance", "unknown action 'dance'"},
    {"1 pause 1", "player 0 sets the clock"},
    {"0 speed 9", "9"},
    {"1 edit sand air size=9999", "9999"},
    {"1 edit sand air colour=1", "no part of an edit"},
    {"1 edit cheese air", "no material 'cheese'"},
    {"2 say hello", "player 2 has not joined"},
};

TEST_EACH(a_bad_action_is_told_with_its_line, COUNT_OF(bad_actions)) {
    char text[200];
    snprintf(text, sizeof text, "Action \"1 join player ann\"\nAction \"%s\"\n",
             bad_actions[_i][0]);
    put_file("bad.tape", text);
    const Outcome outcome = SCREE("--headless", "--script", "bad.tape");
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, "bad.tape:2: ");
    assert_contains(outcome.err, bad_actions[_i][1]);
}
