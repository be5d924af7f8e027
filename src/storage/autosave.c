#include "storage/autosave.h"

#include "io/clock.h"
#include "player/viewpoint.h"
#include "storage/rescue.h"

#include <stdlib.h>

enum { QUIET_BEATS = 60 * BEATS_PER_SECOND };

static uint64_t now(const Autosave *autosave) {
    return player_clock(autosave->player)->beat;
}

static bool is_touched(const Autosave *autosave) {
    return autosave->edited.tv_sec != 0 && !player_puzzle(autosave->player);
}

// Undo may lead back to any world, which then has its own file again. NULL if memory ran out.
static int *slot_of_world(Autosave *autosave) {
    const int number = room_world_number(autosave->player->room);
    while (autosave->slots.count <= number)
        if (!LIST_ADD(autosave->slots, 0)) return NULL;
    return &autosave->slots.items[number];
}

static bool is_empty(const World *world) {
    return !world_has_heroes(world) && world_is_all_air(world);
}

static bool prepare(Autosave *autosave, AutosaveEntry *entry, Error *error) {
    const Room *room = autosave->player->room;
    int *slot = slot_of_world(autosave);
    if (!slot) return fail(error, "out of memory");
    if (!*slot) *slot = ++autosave->slots_used;
    *entry = (AutosaveEntry){.pool = autosave->player->restricted ? POOL_GUESTS : POOL_OWN,
                             .run = autosave->run,
                             .slot = *slot,
                             .present = room_shows_the_past(room) ? autosave->rewound_slot : *slot,
                             .world = room_world(room),
                             .edited = autosave->edited};
    viewpoint_describe(autosave->player, entry->note);
    return true;
}

// An empty world would only take the place of the last one that had something in it.
static bool write_job(const void *context, Error *message) {
    const AutosaveEntry *entry = context;
    *message->text = '\0';
    return is_empty(entry->world) || autosave_store_write(entry, message);
}

// For a world that is about to go, and may have no later try.
static bool write_or_rescue_job(const void *context, Error *message) {
    const AutosaveEntry *entry = context;
    if (write_job(entry, message)) return true;
    if (entry->pool != POOL_OWN || !rescue_world(entry->world, message)) return false;
    fail(message, "cannot keep the world as it was: %s", message->text);
    return true;
}

static void report(Autosave *autosave, bool kept, const Error *message) {
    if (kept && *message->text) {
        autosave->news = *message;
        player_notify(autosave->player, NOTICE_WARNING, "%s", message->text);
    } else if (!kept && now(autosave) >= autosave->quiet_until) {
        autosave->quiet_until = now(autosave) + QUIET_BEATS;
        player_notify(autosave->player, NOTICE_ERROR, "cannot keep this world: %s", message->text);
    }
}

static void collect(Autosave *autosave, int most) {
    Error message;
    report(autosave, background_write_collect(&autosave->writers, most, &message), &message);
}

static void note_edits(Autosave *autosave) {
    if (!autosave->player || autosave->edits == room_edits(autosave->player->room)) return;
    autosave->edits = room_edits(autosave->player->room);
    if (player_puzzle(autosave->player)) return; // without its rules, its world is nobody's work
    clock_gettime(CLOCK_REALTIME, &autosave->edited);
    if (autosave->due) return;
    autosave->due = now(autosave) + AUTOSAVE_DELAY;
    autosave->due_at = clock_now() + (double)AUTOSAVE_DELAY / BEATS_PER_SECOND;
}

// What has been kept stays as it is. What comes next is untouched, and will have a file of its own.
static void start_new_file(Autosave *autosave) {
    autosave->edits = room_edits(autosave->player->room);
    autosave->edited = (struct timespec){0};
    autosave->due = 0;
    int *slot = slot_of_world(autosave);
    if (slot) *slot = 0;
}

static void flush(Autosave *autosave, WriteJob *job) {
    note_edits(autosave);
    autosave->due = 0;
    if (!is_touched(autosave)) return;
    collect(autosave, MAX_WRITERS - 1);
    AutosaveEntry entry = {0};
    Error message;
    if (!prepare(autosave, &entry, &message)) {
        report(autosave, false, &message);
    } else if (!background_write_start(&autosave->writers, job, &entry)) {
        collect(autosave, 0); // or an older world could land on this one
        report(autosave, job(&entry, &message), &message);
    }
}

// Play may go on from the past of any of the worlds, and must not write over what that became.
static void give_up_slots(Autosave *autosave) {
    const int *present = slot_of_world(autosave);
    autosave->rewound_slot = present ? *present : 0;
    autosave->slots.count = 0;
}

static void follow_room(void *context, const RoomEvent *event) {
    const RoomEventType type = event->type;
    if (type == ROOM_WILL_DISCARD || type == ROOM_WILL_REWIND || type == ROOM_WILL_CROP)
        flush(context, write_or_rescue_job);
    if (type == ROOM_WILL_REWIND) give_up_slots(context);
    if (type == ROOM_REPLACED || type == ROOM_WILL_CROP) start_new_file(context);
}

void autosave_start(Autosave *autosave, Player *player) {
    if (autosave->player) return;
    *autosave = (Autosave){.player = player,
                           .listener = {.notify = follow_room, .context = autosave},
                           .edits = room_edits(player->room),
                           .run = autosave_store_name_run()};
    room_add_listener(player->room, &autosave->listener);
}

void autosave_watch(Autosave *autosave) {
    note_edits(autosave);
    collect(autosave, MAX_WRITERS);
    if (autosave->due && (autosave->due <= now(autosave) || autosave->due_at <= clock_now()) &&
        !autosave->writers.count)
        autosave_flush(autosave);
}

uint64_t autosave_idle_beats(const Autosave *autosave) {
    if (autosave->writers.count) return WRITER_POLL_BEATS;
    if (!autosave->due) return BEATS_FOREVER;
    return autosave->due > now(autosave) ? autosave->due - now(autosave) : 0;
}

void autosave_flush(Autosave *autosave) {
    flush(autosave, write_job);
}

bool autosave_finish(Autosave *autosave, Error *message) {
    *message->text = '\0';
    if (!autosave->player) return true;
    note_edits(autosave);
    bool kept = background_write_collect(&autosave->writers, 0, message);
    if (kept && *message->text) autosave->news = *message;
    AutosaveEntry entry = {0};
    if (is_touched(autosave))
        kept = prepare(autosave, &entry, message) && write_job(&entry, message);
    if (kept && !*message->text) *message = autosave->news;
    room_remove_listener(autosave->player->room, &autosave->listener);
    free(autosave->slots.items);
    *autosave = (Autosave){0};
    return kept || fail(message, "cannot keep this world: %s", message->text);
}
