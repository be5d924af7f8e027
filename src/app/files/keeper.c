#include "app/files/keeper.h"

#include "app/files/viewpoint.h"
#include "app/history.h"
#include "io/autosave_store.h"

enum { LOOK_IN_BEATS = BEATS_PER_SECOND / 4, QUIET_BEATS = 60 * BEATS_PER_SECOND };

typedef struct {
    const World *world;
    const char *path;
    char note[SAVE_NOTE_SIZE];
    struct timespec edited;
} Keeping;

void keeper_start(Keeper *keeper, const Game *game) {
    *keeper = (Keeper){.started = true, .edits = game->edits};
}

static bool is_touched(const Keeper *keeper) {
    return keeper->edited.tv_sec != 0;
}

static bool prepare(Keeper *keeper, const Game *game, Keeping *keeping, Error *error) {
    Path *path = history_ticks_ahead(game->history) ? &keeper->past_path : &keeper->path;
    if (path == &keeper->path && keeper->world_number != game->world_number) {
        keeper->world_number = game->world_number;
        *path->text = '\0';
    }
    *keeping = (Keeping){.world = game->world, .path = path->text, .edited = keeper->edited};
    viewpoint_describe(game, keeping->note);
    return *path->text || autosave_store_new_path(path, error);
}

static bool keep(const void *context, Error *error) {
    const Keeping *keeping = context;
    return autosave_store_write(keeping->path, keeping->world, keeping->note, keeping->edited,
                                error);
}

static void report(Keeper *keeper, Game *game, const Error *error) {
    if (game->beat < keeper->quiet_until) return;
    keeper->quiet_until = game->beat + QUIET_BEATS;
    game_notify(game, NOTICE_ERROR, "cannot keep this world: %s", error->text);
}

static void collect(Keeper *keeper, Game *game, int most) {
    Error error;
    if (!errands_collect(&keeper->writers, most, &error)) report(keeper, game, &error);
}

static void note_edits(Keeper *keeper, const Game *game) {
    if (!keeper->started || keeper->edits == game->edits) return;
    keeper->edits = game->edits;
    clock_gettime(CLOCK_REALTIME, &keeper->edited);
    if (!keeper->due) keeper->due = game->beat + KEEPER_DELAY;
}

void keeper_watch(Keeper *keeper, Game *game) {
    note_edits(keeper, game);
    collect(keeper, game, MAX_ERRANDS);
    if (keeper->due && keeper->due <= game->beat && !keeper->writers.count)
        keeper_flush(keeper, game);
}

uint64_t keeper_idle_beats(const Keeper *keeper, const Game *game) {
    if (keeper->writers.count) return LOOK_IN_BEATS;
    if (!keeper->due) return BEATS_FOREVER;
    return keeper->due > game->beat ? keeper->due - game->beat : 0;
}

void keeper_flush(Keeper *keeper, Game *game) {
    note_edits(keeper, game);
    if (!is_touched(keeper)) return;
    keeper->due = 0;
    collect(keeper, game, MAX_ERRANDS - 1);
    Keeping keeping;
    Error error;
    if (!prepare(keeper, game, &keeping, &error)) {
        report(keeper, game, &error);
    } else if (!errands_send(&keeper->writers, keep, &keeping)) {
        collect(keeper, game, 0); // or an older world could land on this one
        if (!keep(&keeping, &error)) report(keeper, game, &error);
    }
}

void keeper_turn_page(Keeper *keeper, const Game *game) {
    keeper->edits = game->edits;
    keeper->edited = (struct timespec){0};
    keeper->due = 0;
    *keeper->path.text = '\0';
}

bool keeper_finish(Keeper *keeper, const Game *game, Error *error) {
    note_edits(keeper, game);
    bool kept = errands_collect(&keeper->writers, 0, error);
    Keeping keeping;
    if (is_touched(keeper)) kept = prepare(keeper, game, &keeping, error) && keep(&keeping, error);
    *keeper = (Keeper){0};
    return kept || fail(error, "cannot keep this world: %s", error->text);
}
