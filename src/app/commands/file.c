// Saving and opening worlds and stamps.
#include "app/clipboard.h"
#include "app/files.h"
#include "app/files/names.h"
#include "app/files/writing.h"
#include "io/formats.h"

#include <unistd.h>

static bool have_files(const Game *game, Error *error) {
    return game->files || fail(error, "this game has no files");
}

// One who clicks is given a name. One who types is asked for it, and then this gives NULL.
static const char *ask_for_name(Game *game, const char *command, Drawer drawer, Path *name) {
    if (game->clicking) {
        *name = name_unused(game, drawer);
        return name->text;
    }
    path_format(name, "%s ", command);
    prompt_open(&game->prompt, name->text);
    return NULL;
}

enum { SAVE_ASKING = 1, SAVE_QUITTING = 2, SAVE_RENAMING = 4 };

static bool save(Game *game, const char *name, unsigned manner, Error *error) {
    if (!have_files(game, error)) return false;
    const Files *files = game->files;
    const char *command = manner & SAVE_QUITTING ? "wq" : "save";
    Path path = files->current, given;
    if (!*name && (!*path.text || manner & SAVE_RENAMING))
        name = ask_for_name(game, command, DRAWER_SAVES, &given);
    if (!name) return true;
    if (*name ? !name_to_write(game, DRAWER_SAVES, name, &path, error)
              : files->confined && !path_check_below(path.text, error))
        return false;
    if (manner & SAVE_ASKING && !files_may_replace(game, path.text) &&
        !writing_is_repeat(game, game->world, path.text))
        return writing_ask(game, command, name, path.text, error);
    if (!writing_do(game, game->world, path.text, error)) return false;
    files_saved(game, path.text);
    game->quit = manner & SAVE_QUITTING;
    return true;
}

static bool run_save(Game *game, const char *argument, Error *error) {
    return save(game, argument, SAVE_ASKING, error);
}

static bool run_save_anyway(Game *game, const char *argument, Error *error) {
    return save(game, argument, 0, error);
}

static bool run_save_as(Game *game, const char *argument, Error *error) {
    return save(game, argument, SAVE_ASKING | SAVE_RENAMING, error);
}

static bool run_save_and_quit(Game *game, const char *argument, Error *error) {
    return save(game, argument, SAVE_ASKING | SAVE_QUITTING, error);
}

static bool run_save_anyway_and_quit(Game *game, const char *argument, Error *error) {
    return save(game, argument, SAVE_QUITTING, error);
}

static World *read_world(const Game *game, Drawer drawer, const char *name, Path *path,
                         Error *error) {
    const ImportOptions import_options = files_import_options(game);
    return name_to_read(game, drawer, name, path, error)
               ? format_open(path->text, &import_options, error)
               : NULL;
}

static bool run_open(Game *game, const char *argument, Error *error) {
    if (!have_files(game, error)) return false;
    if (!*argument) return picker_open_worlds(game, error);
    Path path;
    World *world = read_world(game, DRAWER_SAVES, argument, &path, error);
    if (!world) return false;
    if (!game_replace_world(game, world)) return true;
    files_opened(game, path.text);
    if (!game->notice.kind)
        game_notify(game, NOTICE_INFO, "opened %s; u goes back", path_name(path.text));
    return true;
}

static bool save_stamp(Game *game, const char *name, bool asking, Error *error) {
    if (!have_files(game, error)) return false;
    if (!game->selection.width && !game->clipboard)
        return fail(error, "nothing to make a stamp of: select something with x");
    Path path, given;
    if (!*name) name = ask_for_name(game, "save-stamp", DRAWER_STAMPS, &given);
    if (!name) return true;
    if (!name_to_write(game, DRAWER_STAMPS, name, &path, error)) return false;
    World *clip = game->selection.width ? clip_copy(game->world, game->selection, TURN_NONE) : NULL;
    if (game->selection.width && !clip) return fail(error, "out of memory");
    const World *stamp = clip ? clip : game->clipboard;
    const bool done =
        asking && access(path.text, F_OK) == 0 && !writing_is_repeat(game, stamp, path.text)
            ? writing_ask(game, "save-stamp", name, path.text, error)
            : writing_do(game, stamp, path.text, error);
    world_free(clip);
    return done;
}

static bool run_save_stamp(Game *game, const char *argument, Error *error) {
    return save_stamp(game, argument, true, error);
}

static bool run_save_stamp_anyway(Game *game, const char *argument, Error *error) {
    return save_stamp(game, argument, false, error);
}

static void warn_of_missing(Game *game, const World *stamp) {
    Census census;
    Kind kinds[MAX_KINDS + 1];
    world_census(stamp, &census);
    clip_kinds(stamp, game->world, kinds);
    for (int kind = KIND_AIR + 1; kind < world_materials(stamp)->count; kind++)
        if (census.cells[kind] && kinds[kind] == KIND_AIR)
            game_notify(game, NOTICE_ERROR, "this world has no %s, so that part will be left out",
                        world_materials(stamp)->of[kind].name);
}

static bool run_stamp(Game *game, const char *argument, Error *error) {
    if (!have_files(game, error)) return false;
    if (!*argument) return picker_open_stamps(game, error);
    Path path;
    World *stamp = read_world(game, DRAWER_STAMPS, argument, &path, error);
    if (!stamp) return false;
    world_free(game->clipboard);
    game->clipboard = stamp;
    if (!command_run(game, "tool paste", error)) return false;
    warn_of_missing(game, stamp);
    return true;
}

static void complete_world(const Game *game, Completions *completions) {
    (void)game;
    names_complete(DRAWER_SAVES, completions);
}

static void complete_stamp(const Game *game, Completions *completions) {
    (void)game;
    names_complete(DRAWER_STAMPS, completions);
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
    {.name = "save!",
     .alias = "w!",
     .arguments = "[FILE]",
     .help = "save, replacing a file without asking",
     .takes_path = true,
     .run = run_save_anyway,
     .complete = complete_world},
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
