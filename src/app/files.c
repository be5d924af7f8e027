#include "app/files.h"

#include "io/autosave_store.h"
#include "io/formats.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void files_attach(Files *files, Game *game) {
    *files = (Files){0};
    game->files = files;
}

// The home folder is full or read-only, and the player is leaving: the last place left to try.
static void rescue(const World *world, Error *error) {
    const char *folder = getenv("TMPDIR");
    Path path;
    if (!path_format(&path, "%s/scree-XXXXXX" SAVE_ENDING, folder && *folder ? folder : P_tmpdir))
        return;
    const int descriptor = mkstemps(path.text, sizeof SAVE_ENDING - 1);
    if (descriptor < 0) return;
    close(descriptor);
    Error ignored;
    if (format_save(FORMAT_SAVE, world, path.text, &ignored))
        fail(error, "%s; it is in %s", error->text, path.text);
    else
        unlink(path.text);
}

bool files_detach(Game *game, Error *error) {
    Files *files = game->files;
    game->files = NULL;
    picker_forget(&files->preview);
    if (keeper_finish(&files->keeper, game, error) || files->saved_edits == game->edits)
        return true;
    if (!game->restricted) rescue(game->world, error);
    return false;
}

static bool is_save(const char *path) {
    return strcasecmp(path_ending(path), SAVE_ENDING) == 0;
}

static bool can_be_current(const char *path) {
    Format format;
    Error ignored;
    return strcmp(path, "-") != 0 && format_of_path(path, &format, &ignored) &&
           format_is_plain(format) && !autosave_store_owns(path);
}

static void make_current(Game *game, const char *path, bool vouch) {
    Files *files = game->files;
    path_format(&files->current, "%s", path);
    files->vouched_world = game->world_number;
    if (!vouch || stat(path, &files->vouched) != 0) files->vouched = (struct stat){0};
}

// Saving over a drawing or a tile map drops something, so the first time is asked about.
void files_opened(Game *game, const char *path) {
    make_current(game, can_be_current(path) ? path : "", is_save(path));
}

// A copy in a lossy format does not take the place of a save.
void files_saved(Game *game, const char *path) {
    Files *files = game->files;
    if (is_save(path)) files->saved_edits = game->edits;
    if (can_be_current(path) && (is_save(path) || !is_save(files->current.text)))
        make_current(game, path, true);
}

bool files_may_replace(const Game *game, const char *path) {
    const struct stat *vouched = &game->files->vouched;
    struct stat now;
    return stat(path, &now) != 0 ||
           (game->world_number == game->files->vouched_world && now.st_dev == vouched->st_dev &&
            now.st_ino == vouched->st_ino && now.st_mtim.tv_sec == vouched->st_mtim.tv_sec &&
            now.st_mtim.tv_nsec == vouched->st_mtim.tv_nsec);
}

ImportOptions files_import_options(const Game *game) {
    return (ImportOptions){.materials = game->materials,
                           .seed = world_seed(game->world),
                           .fit_width = game->camera.cols,
                           .fit_height = 2 * game->camera.rows};
}

void files_start_keeping(Game *game) {
    if (!game->files->keeper.started) keeper_start(&game->files->keeper, game);
}

void files_mention_kept(Game *game) {
    Listing kept = autosave_store_list();
    if (kept.count && !game->restricted && game->notice.kind == NOTICE_HINT)
        game_notify(game, NOTICE_HINT, "%s. Your last world is kept: :open, or scree --resume",
                    game->notice.text);
    listing_free(&kept);
}

void files_watch(Game *game) {
    keeper_watch(&game->files->keeper, game);
    if (game->menu.kind != MENU_PICKER) picker_forget(&game->files->preview);
}

uint64_t files_idle_beats(const Game *game) {
    return keeper_idle_beats(&game->files->keeper, game);
}

void files_flush(Game *game) {
    if (game->files) keeper_flush(&game->files->keeper, game);
}

void files_turn_page(Game *game) {
    if (game->files) keeper_turn_page(&game->files->keeper, game);
}
