// Being a hero.
#include "player/command.h"
#include "player/hero_control.h"

static bool run_control(Player *player, const char *argument, Error *error) {
    bool on = player_hero(player);
    if (!argument_switch(argument, &on, error)) return false;
    if (on) return player_hero(player) || hero_control_take(player, error);
    hero_control_leave(player);
    player_notify(player, NOTICE_INFO, "The arrows move the cursor again");
    return true;
}

static bool run_steer(Player *player, const char *argument, Error *error) {
    Point way;
    if (!argument_direction(argument, &way, error)) return false;
    if (!player_hero(player)) return fail(error, "you have no hero: take one with :control");
    hero_control_tap(player, way.x ? (way.x > 0 ? FACING_RIGHT : FACING_LEFT)
                                   : (way.y > 0 ? FACING_UP : FACING_DOWN));
    return true;
}

static const Command commands[] = {
    {.name = "control",
     .arguments = "[on|off]",
     .help = "be a hero, or stop",
     .keys = KEYS({'@', NULL}),
     .run = run_control,
     .words = switch_words},
    {.name = "steer",
     .arguments = "right|up|left|down",
     .help = "tap an arrow for your hero",
     .run = run_steer,
     .words = facing_names},
    {0},
};

const CommandTable hero_commands = {"hero", commands};
