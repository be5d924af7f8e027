#include "storage/autosave.h"

#include "io/autosave_store.h"
#include "player/viewpoint.h"

enum { POLL_BEATS = BEATS_PER_SECOND / 4, QUIET_BEATS = 60 * BEATS_PER_SECOND };

typedef struct {
    const World *world;
    const char *path;
    char note[SAVE_NOTE_SIZE];
    struct timespec edited;
} AutosaveJob;

static uint64_t now(const Autosave *autosave) {
    return player_clock(autosave->player)->beat;
}

static bool is_touched(const Autosave *autosave) {
    return autosave->edited.tv_sec != 0;
}

static bool prepare(Autosave *autosave, AutosaveJob *job, Error *error) {
    const Room *room = autosave->player->room;
    Path *path = history_ticks_ahead(room_history(room)) ? &autosave->past_path : &autosave->path;
    if (path == &autosave->path && autosave->world_number != room_world_number(room)) {
        autosave->world_number = room_world_number(room);
        *path->text = '\0';
    }
    *job = (AutosaveJob){.world = room_world(room), .path = path->text, .edited = autosave->edited};
    viewpoint_describe(autosave->player, job->note);
    return *path->text || autosave_store_new_path(path, error);
}

static bool write_job(const void *context, Error *error) {
    const AutosaveJob *job = context;
    return autosave_store_write(job->path, job->world, job->note, job->edited, error);
}

static void report(Autosave *autosave, const Error *error) {
    if (now(autosave) < autosave->quiet_until) return;
    autosave->quiet_until = now(autosave) + QUIET_BEATS;
    player_notify(autosave->player, NOTICE_ERROR, "cannot keep this world: %s", error->text);
}

static void collect(Autosave *autosave, int most) {
    Error error;
    if (!background_write_collect(&autosave->writers, most, &error)) report(autosave, &error);
}

static void note_edits(Autosave *autosave) {
    if (!autosave->player || autosave->edits == room_edits(autosave->player->room)) return;
    autosave->edits = room_edits(autosave->player->room);
    clock_gettime(CLOCK_REALTIME, &autosave->edited);
    if (!autosave->due) autosave->due = now(autosave) + AUTOSAVE_DELAY;
}

// What has been kept stays as it is. What comes next is untouched, and will have a file of its own.
static void start_new_file(Autosave *autosave) {
    autosave->edits = room_edits(autosave->player->room);
    autosave->edited = (struct timespec){0};
    autosave->due = 0;
    *autosave->path.text = '\0';
}

static void follow_room(void *context, const RoomEvent *event) {
    if (event->type == ROOM_WILL_DISCARD || event->type == ROOM_WILL_CROP) autosave_flush(context);
    if (event->type == ROOM_REPLACED || event->type == ROOM_WILL_CROP) start_new_file(context);
}

void autosave_start(Autosave *autosave, Player *player) {
    if (autosave->player) return;
    *autosave = (Autosave){.player = player,
                           .listener = {.notify = follow_room, .context = autosave},
                           .edits = room_edits(player->room)};
    room_add_listener(player->room, &autosave->listener);
}

void autosave_watch(Autosave *autosave) {
    note_edits(autosave);
    collect(autosave, MAX_WRITERS);
    if (autosave->due && autosave->due <= now(autosave) && !autosave->writers.count)
        autosave_flush(autosave);
}

uint64_t autosave_idle_beats(const Autosave *autosave) {
    if (autosave->writers.count) return POLL_BEATS;
    if (!autosave->due) return BEATS_FOREVER;
    return autosave->due > now(autosave) ? autosave->due - now(autosave) : 0;
}

void autosave_flush(Autosave *autosave) {
    note_edits(autosave);
    if (!is_touched(autosave)) return;
    autosave->due = 0;
    collect(autosave, MAX_WRITERS - 1);
    AutosaveJob job;
    Error error;
    if (!prepare(autosave, &job, &error)) {
        report(autosave, &error);
    } else if (!background_write_start(&autosave->writers, write_job, &job)) {
        collect(autosave, 0); // or an older world could land on this one
        if (!write_job(&job, &error)) report(autosave, &error);
    }
}

bool autosave_finish(Autosave *autosave, Error *error) {
    if (!autosave->player) return true;
    note_edits(autosave);
    bool kept = background_write_collect(&autosave->writers, 0, error);
    AutosaveJob job;
    if (is_touched(autosave)) kept = prepare(autosave, &job, error) && write_job(&job, error);
    room_remove_listener(autosave->player->room, &autosave->listener);
    *autosave = (Autosave){0};
    return kept || fail(error, "cannot keep this world: %s", error->text);
}
