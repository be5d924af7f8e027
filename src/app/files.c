#include "app/files.h"

#include "app/history.h"
#include "io/formats.h"
#include "io/kept.h"

#include <string.h>

// After a reset or an open, or an undo of one, the current file is no longer this world's.
static void notice_replacement(Game *game) {
    Files *files = game->files;
    const int undos = history_undos(game->history);
    const bool replaced = files->outgoing && files->outgoing != game->world;
    files->outgoing = NULL;
    if (replaced) {
        keeper_overlook_edit(&files->keeper);
        files->first_undo = undos;
    }
    const bool undone = undos < files->first_undo;
    if (replaced || undone != files->undone) files->vouched = (struct stat){0};
    files->undone = undone;
}

static void before_replace(Game *game) {
    Files *files = game->files;
    files_flush(game);
    keeper_turn_page(&files->keeper);
    files->outgoing = game->world;
}

void files_attach(Files *files, Game *game) {
    *files = (Files){0};
    game->files = files;
    game->before_replace = before_replace;
}

bool files_detach(Game *game, Error *error) {
    Files *files = game->files;
    picker_forget(&files->preview);
    notice_replacement(game);
    const bool kept = keeper_finish(&files->keeper, game, error);
    game->files = NULL;
    game->before_replace = NULL;
    return kept;
}

static bool is_save(const char *path) {
    Format format;
    Error ignored;
    return format_of_path(path, &format, &ignored) && format == FORMAT_SAVE;
}

static bool can_be_current(const char *path) {
    Format format;
    Error ignored;
    return strcmp(path, "-") != 0 && format_of_path(path, &format, &ignored) &&
           format_is_plain(format) && !kept_owns(path);
}

static void make_current(Files *files, const char *path, bool vouch) {
    path_format(&files->current, "%s", path);
    if (!vouch || stat(path, &files->vouched) != 0) files->vouched = (struct stat){0};
}

// Saving over a drawing or a tile map drops something, so the first time is asked about.
void files_opened(Game *game, const char *path) {
    files_watch(game);
    make_current(game->files, can_be_current(path) ? path : "", is_save(path));
}

// A copy in a lossy format does not take the place of a save.
void files_saved(Game *game, const char *path) {
    Files *files = game->files;
    files_watch(game);
    if (can_be_current(path) && (is_save(path) || !is_save(files->current.text)))
        make_current(files, path, true);
}

bool files_may_replace(const Game *game, const char *path) {
    const struct stat *vouched = &game->files->vouched;
    struct stat now;
    return stat(path, &now) != 0 ||
           (now.st_dev == vouched->st_dev && now.st_ino == vouched->st_ino &&
            now.st_mtim.tv_sec == vouched->st_mtim.tv_sec &&
            now.st_mtim.tv_nsec == vouched->st_mtim.tv_nsec);
}

Opening files_opening(const Game *game) {
    return (Opening){.materials = game->materials,
                     .seed = world_seed(game->world),
                     .fit_width = game->camera.cols,
                     .fit_height = 2 * game->camera.rows};
}

void files_start_keeping(Game *game) {
    notice_replacement(game);
    if (!game->files->keeper.started) keeper_start(&game->files->keeper, game);
}

void files_mention_kept(Game *game) {
    Listing kept = kept_list();
    if (kept.count && !game->restricted && game->notice.kind == NOTICE_HINT)
        game_notify(game, NOTICE_HINT, "%s. Your last world is kept: :open, or scree --resume",
                    game->notice.text);
    listing_free(&kept);
}

void files_watch(Game *game) {
    notice_replacement(game);
    keeper_watch(&game->files->keeper, game);
    if (game->menu.kind != MENU_PICKER) picker_forget(&game->files->preview);
}

uint64_t files_idle_beats(const Game *game) {
    return keeper_idle_beats(&game->files->keeper, game);
}

void files_flush(Game *game) {
    notice_replacement(game);
    keeper_flush(&game->files->keeper, game);
}
