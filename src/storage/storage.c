#include "storage/storage.h"

#include "io/autosave_store.h"
#include "storage/loading.h"
#include "storage/rescue.h"

bool storage_perform(Storage *storage, const FileRequest *request, Error *error) {
    Player *player = storage->player;
    const bool stamp = request->library == LIBRARY_STAMPS, confined = storage->options.confined;
    if (request->clip_seconds > 0)
        return clips_start(&storage->clips, player, &storage->autosave, request, confined, error);
    // This request may be about the very file that is being written.
    if (!saving_finish(&storage->saving, player, error)) return false;
    if (request->writes)
        return (stamp ? saving_stamp : saving_world)(&storage->saving, player, storage->options,
                                                     request, error);
    if (request->last) return loading_last_world(player, error);
    if (!*request->name)
        return stamp ? picker_open_stamps(player, error) : picker_open_worlds(player, error);
    return stamp ? loading_stamp(player, confined, request->name, error)
                 : loading_world(player, &storage->saving.current, confined, request->name, error);
}

const PickerPreview *storage_preview(Storage *storage, const char *line) {
    const ImportOptions options = loading_options(storage->player);
    return picker_preview(&storage->previews, line, &options);
}

static bool finish_clips(Storage *storage, Error *message) {
    Error last;
    const bool made = clips_finish(&storage->clips, &last);
    if (*last.text && !(made && storage->options.confined)) *message = last;
    return made;
}

static bool finish_keeping(Storage *storage, const Player *player, Error *message) {
    if (autosave_finish(&storage->autosave, message)) return finish_clips(storage, message);
    clips_finish(&storage->clips, &(Error){0});
    if (storage->saving.current.saved_edits == room_edits(player->room)) {
        *message->text = '\0';
        return true;
    }
    if (!player->restricted) rescue_world(player_world(player), message);
    return false;
}

bool storage_close(Storage *storage, Error *message) {
    Player *player = storage->player;
    *message->text = '\0';
    if (!player) return true;
    storage->player = NULL;
    preview_cache_clear(&storage->previews);
    Error unsaved;
    const bool saved = saving_finish(&storage->saving, player, &unsaved);
    if (!finish_keeping(storage, player, message)) return false;
    if (!saved) *message = unsaved;
    return saved;
}

void storage_mention_kept(const Storage *storage) {
    Player *player = storage->player;
    Listing kept = autosave_store_list(POOL_OWN);
    player->has_last_world = kept.count && !player->restricted;
    if (player->has_last_world && player->notice.kind == NOTICE_HINT)
        player_notify(player, NOTICE_HINT, "%s. Your last world is kept: :open, or scree --resume",
                      player->notice.text);
    listing_free(&kept);
}

// What a tape has solved does not count. Guests share an account, so theirs last only for the run.
void storage_start_keeping(Storage *storage) {
    Player *player = storage->player;
    autosave_start(&storage->autosave, player);
    storage->saving.in_background = true;
    player->puzzles.results.count = 0;
    player->puzzles.changed = false;
    storage->keeps_results = !player->restricted;
    if (storage->keeps_results) puzzle_results_load(&player->puzzles.results);
}

static void keep_results(Player *player) {
    Error error;
    if (!puzzle_results_save(&player->puzzles.results, &error))
        player_notify(player, NOTICE_ERROR, "cannot keep this result: %s", error.text);
    player->puzzles.changed = false;
}

void storage_watch(Storage *storage) {
    autosave_watch(&storage->autosave);
    // When a film is done depends on the machine, so a tape, which may be filmed itself, is not
    // told.
    if (!storage->options.confined) clips_watch(&storage->clips, storage->player);
    saving_watch(&storage->saving, storage->player);
    if (storage->keeps_results && storage->player->puzzles.changed) keep_results(storage->player);
    if (storage->player->menu.kind != MENU_PICKER) preview_cache_clear(&storage->previews);
}

uint64_t storage_idle_beats(const Storage *storage) {
    const uint64_t beats = autosave_idle_beats(&storage->autosave);
    const bool awaits = storage->saving.writer.count ||
                        (storage->clips.writers.count && !storage->options.confined);
    return awaits && beats > WRITER_POLL_BEATS ? WRITER_POLL_BEATS : beats;
}
