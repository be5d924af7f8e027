// Choosing a puzzle, and asking for its hint.
#include "io/puzzle/builtin.h"
#include "player/command.h"
#include "player/gallery.h"
#include "player/puzzle_start.h"

// The one after the present puzzle, or else the first.
static const char *next_puzzle(const Player *player, CatalogueEntry *entry) {
    const Puzzle *puzzle = player_puzzle(player);
    int index = 0;
    for (int i = 0; puzzle && catalogue_get(CATALOGUE_PUZZLES, i, entry); i++)
        if (strcmp(entry->name, puzzle->id) == 0) index = i + 1;
    // The last is made from the seed, so it follows itself.
    if (!catalogue_get(CATALOGUE_PUZZLES, index, entry))
        catalogue_get(CATALOGUE_PUZZLES, index - 1, entry);
    return entry->name;
}

static bool leave_puzzle(Player *player, Error *error) {
    if (!player_puzzle(player)) return true;
    const Point size = player_capacity(player);
    World *world =
        world_new(room_materials(player->room), size.x, size.y, world_seed(player_world(player)));
    if (!world) return fail(error, "out of memory");
    if (player_replace_world(player, world, true)) {
        player_act(player, (Action){.type = ACTION_PAUSE, .on = false});
        command_enter(player, "zoom 1");
    }
    return true;
}

static bool run_puzzle(Player *player, const char *argument, Error *error) {
    if (room_is_shared(player->room)) return fail(error, "a shared room cannot play a puzzle");
    if (!*argument) return gallery_open_puzzles(player, error);
    if (argument_is(argument, "none")) return leave_puzzle(player, error);
    char name[PROMPT_SIZE];
    const char *rest = argument_split(argument, name);
    CatalogueEntry next;
    // The time is as good as chance to a player, and the same in a replay.
    uint64_t seed = world_seed(player_world(player)) + player_clock(player)->beat;
    if (*rest && !parse_whole(rest, 0, UINT64_MAX, &seed, error)) return false;
    Puzzle *puzzle =
        puzzle_builtin(argument_is(name, "next") ? next_puzzle(player, &next) : name, seed, error);
    if (puzzle) puzzle_start(player, puzzle);
    return puzzle;
}

static void complete_puzzle(const Player *player, Completions *completions) {
    (void)player;
    gallery_complete(CATALOGUE_PUZZLES, completions);
}

static bool run_hint(Player *player, const char *argument, Error *error) {
    (void)argument;
    const Puzzle *puzzle = player_puzzle(player);
    if (!puzzle) return fail(error, "hints are for puzzles: N lists them");
    player_notify(player, NOTICE_HINT, "%s", *puzzle->hint ? puzzle->hint : "This one has no hint");
    return true;
}

static const Command commands[] = {
    {.name = "puzzle",
     .arguments = "[next|none|NAME [SEED]]",
     .help = "puzzles; the next",
     .keys = KEYS({'N', NULL}, {'n', "next"}),
     .run = run_puzzle,
     .complete = complete_puzzle},
    {.name = "hint",
     .help = "a hint",
     .keys = KEYS({'I', NULL}),
     .shares_line = true,
     .run = run_hint},
    {0},
};

const CommandTable puzzle_commands = {"puzzles", commands};
