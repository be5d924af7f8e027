// Saving and opening worlds and stamps. src/storage does the work.
#include "player/command.h"
#include "player/input.h"

static bool perform(Player *player, FileRequest request, const char *name, Error *error) {
    if (!player->files.perform) return fail(error, "this game has no files");
    if (request.quit) input_let_go(player);
    request.name = name;
    return player->files.perform(player->files.context, &request, error);
}

static bool run_save(Player *player, const char *argument, Error *error) {
    return perform(player, (FileRequest){.writes = true}, argument, error);
}

static bool run_save_anyway(Player *player, const char *argument, Error *error) {
    return perform(player, (FileRequest){.writes = true, .replace = true}, argument, error);
}

static bool run_save_as(Player *player, const char *argument, Error *error) {
    return perform(player, (FileRequest){.writes = true, .rename = true}, argument, error);
}

static bool run_save_and_quit(Player *player, const char *argument, Error *error) {
    return perform(player, (FileRequest){.writes = true, .quit = true}, argument, error);
}

static bool run_save_anyway_and_quit(Player *player, const char *argument, Error *error) {
    const FileRequest request = {.writes = true, .replace = true, .quit = true};
    return perform(player, request, argument, error);
}

static bool run_open(Player *player, const char *argument, Error *error) {
    return perform(player, (FileRequest){.library = LIBRARY_SAVES}, argument, error);
}

static bool run_resume(Player *player, const char *argument, Error *error) {
    return perform(player, (FileRequest){.last = true}, argument, error);
}

static bool clip(Player *player, const char *argument, bool replace, Error *error) {
    enum { USUAL_SECONDS = 10 };
    char word[PROMPT_SIZE], name[PROMPT_SIZE];
    const char *after = argument_split(argument, word);
    FileRequest request = {.writes = true, .replace = replace};
    const char *unit = parse_decimal(word, &request.clip_seconds);
    const bool timed = unit && (!*unit || argument_is(unit, "s"));
    if (!timed) request.clip_seconds = USUAL_SECONDS;
    if (request.clip_seconds <= 0 || (*word == '-' && *after))
        return fail(error, "give the seconds to film, as in: clip 10 boom.gif");
    argument_copy(timed ? after : argument, name);
    return perform(player, request, name, error);
}

static bool run_clip(Player *player, const char *argument, Error *error) {
    return clip(player, argument, false, error);
}

static bool run_clip_anyway(Player *player, const char *argument, Error *error) {
    return clip(player, argument, true, error);
}

static bool run_save_stamp(Player *player, const char *argument, Error *error) {
    const FileRequest request = {.library = LIBRARY_STAMPS, .writes = true};
    return perform(player, request, argument, error);
}

static bool run_save_stamp_anyway(Player *player, const char *argument, Error *error) {
    const FileRequest request = {.library = LIBRARY_STAMPS, .writes = true, .replace = true};
    return perform(player, request, argument, error);
}

static bool run_stamp(Player *player, const char *argument, Error *error) {
    return perform(player, (FileRequest){.library = LIBRARY_STAMPS}, argument, error);
}

static void complete(const FileAccess *files, Library library, Completions *completions) {
    if (files->complete) files->complete(files->context, library, completions);
}

static void complete_world(const Player *player, Completions *completions) {
    complete(&player->files, LIBRARY_SAVES, completions);
}

static void complete_stamp(const Player *player, Completions *completions) {
    complete(&player->files, LIBRARY_STAMPS, completions);
}

static const Command commands[] = {
    {.name = "save",
     .alias = "w",
     .arguments = "[FILE]",
     .help = "save",
     .keys = KEYS({K_CTRL('s'), NULL}),
     .takes_path = true,
     .run = run_save,
     .complete = complete_world},
    {.name = "open",
     .alias = "e",
     .arguments = "[FILE]",
     .help = "open a world",
     .keys = KEYS({K_CTRL('o'), NULL}),
     .takes_path = true,
     .run = run_open,
     .complete = complete_world},
    {.name = "resume",
     .help = "your last one",
     .shares_line = true,
     .keys = KEYS({'W', NULL}),
     .takes_path = true,
     .run = run_resume},
    {.name = "save!",
     .alias = "w!",
     .arguments = "[FILE]",
     .help = "save, replacing a file without asking",
     .takes_path = true,
     .run = run_save_anyway,
     .complete = complete_world},
    {.name = "clip",
     .arguments = "[SECONDS] [FILE]",
     .help = "film the last ten seconds",
     .takes_path = true,
     .run = run_clip},
    {.name = "clip!",
     .arguments = "[SECONDS] [FILE]",
     .help = "film, replacing a file without asking",
     .takes_path = true,
     .run = run_clip_anyway},
    {.name = "save-as",
     .arguments = "[FILE]",
     .help = "save under a new name",
     .takes_path = true,
     .run = run_save_as,
     .complete = complete_world},
    {.name = "wq!",
     .arguments = "[FILE]",
     .help = "save without asking, then quit",
     .takes_path = true,
     .run = run_save_anyway_and_quit,
     .complete = complete_world},
    {.name = "wq",
     .arguments = "[FILE]",
     .help = "save, then quit",
     .takes_path = true,
     .run = run_save_and_quit,
     .complete = complete_world},
    {.name = "stamp",
     .arguments = "[NAME]",
     .help = "take a stamp, to paste it",
     .takes_path = true,
     .run = run_stamp,
     .complete = complete_stamp},
    {.name = "save-stamp",
     .arguments = "[NAME]",
     .help = "save the selection or the copy as a stamp",
     .takes_path = true,
     .run = run_save_stamp},
    {.name = "save-stamp!",
     .arguments = "NAME",
     .help = "save a stamp, replacing one without asking",
     .takes_path = true,
     .run = run_save_stamp_anyway,
     .complete = complete_stamp},
    {0},
};

const CommandTable file_commands = {"files", commands};
