// Stopping, hurrying and turning back the world.

#include "player/command.h"
#include "player/guest.h"
#include <math.h>

enum { SCRUB_TICKS = BEATS_PER_SECOND };

static void set_paused(Player *player, bool paused) {
    player_act(player, (Action){.type = ACTION_PAUSE, .on = paused});
}

static bool run_pause(Player *player, const char *argument, Error *error) {
    bool paused = player_clock(player)->paused;
    if (!argument_switch(argument, &paused, error)) return false;
    set_paused(player, paused);
    return true;
}

static bool run_step(Player *player, const char *argument, Error *error) {
    int ticks = 1;
    const int most = player->restricted ? GUEST_MAX_RATE : MAX_STEP_TICKS;
    if (*argument && !parse_int(argument, 1, most, &ticks, error)) return false;
    set_paused(player, true);
    player_act(player, (Action){.type = ACTION_STEP, .number = ticks});
    return true;
}

static bool may_run_at(const Player *player, int tick_rate, int speed, Error *error) {
    const Clock wanted = {.tick_rate = tick_rate, .speed = speed};
    return !player->restricted ||
           guest_check_rate(clock_top_rate(player_clock(player)), clock_top_rate(&wanted), error);
}

static const char *const speed_words[] = {"1/16", "1/8", "1/4", "1/2",    "1",      "2",
                                          "4",    "8",   "16",  "faster", "slower", NULL};

static bool run_speed(Player *player, const char *argument, Error *error) {
    int index;
    if (!argument_word(argument, speed_words, &index, error)) return false;
    int speed = SPEED_SLOWEST + index;
    if (speed > SPEED_FASTEST)
        speed = player_clock(player)->speed + (argument_is(argument, "faster") ? 1 : -1);
    speed = clamp_int(speed, SPEED_SLOWEST, SPEED_FASTEST);
    if (!may_run_at(player, player_clock(player)->tick_rate, speed, error)) return false;
    player_act(player, (Action){.type = ACTION_SPEED, .number = speed});
    return true;
}

static bool run_tick_rate(Player *player, const char *argument, Error *error) {
    int rate;
    if (!parse_int(argument, 1, MAX_TICK_RATE, &rate, error) ||
        !may_run_at(player, rate, player_clock(player)->speed, error))
        return false;
    player_act(player, (Action){.type = ACTION_TICK_RATE, .number = rate});
    return true;
}

static bool scrub(Player *player, const char *argument, int way, Error *error) {
    int ticks = SCRUB_TICKS;
    if (*argument) {
        double seconds;
        const char *end = parse_decimal(argument, &seconds);
        if (!end || (*end && !argument_is(end, "s")))
            return fail(error, "expected a number of seconds, not '%s'", argument);
        ticks = max_int((int)lround(fmin(seconds * BEATS_PER_SECOND, HISTORY_REWIND_TICKS)), 1);
    }
    if (player_act(player, (Action){.type = ACTION_SCRUB, .number = way * ticks}) != ACTION_DONE) {
        player_notify(player, NOTICE_INFO,
                      way < 0 ? "nothing earlier is kept" : "this is the present");
        return true;
    }
    if (!player_clock(player)->paused)
        player_notify(player, NOTICE_INFO, "< and > scrub; p plays on from here");
    set_paused(player, true);
    return true;
}

static bool run_rewind(Player *player, const char *argument, Error *error) {
    return scrub(player, argument, -1, error);
}

static bool run_forward(Player *player, const char *argument, Error *error) {
    return scrub(player, argument, 1, error);
}

static const Command commands[] = {
    {.name = "pause",
     .arguments = "[on|off]",
     .help = "pause, or play on",
     .keys = KEYS({'p', NULL}),
     .run = run_pause,
     .words = switch_words},
    {.name = "step",
     .arguments = "[N]",
     .help = "one tick",
     .keys = KEYS({'.', NULL}),
     .shares_line = true,
     .run = run_step},
    {.name = "speed",
     .arguments = "N|faster|slower",
     .help = "faster, slower",
     .keys = KEYS({'+', "faster"}, {'-', "slower"}, {'=', "faster"}),
     .run = run_speed,
     .words = speed_words},
    {.name = "tick-rate",
     .arguments = "N",
     .help = "ticks a second at normal speed",
     .run = run_tick_rate,
     .words = WORDS("15", "30", "60", "120", "240")},
    {.name = "rewind",
     .arguments = "[SECONDS]",
     .help = "rewind a second",
     .keys = KEYS({'<', NULL}),
     .run = run_rewind},
    {.name = "forward",
     .arguments = "[SECONDS]",
     .help = "forward",
     .keys = KEYS({'>', NULL}),
     .shares_line = true,
     .run = run_forward},
    {0},
};

const CommandTable time_commands = {"time", commands};
