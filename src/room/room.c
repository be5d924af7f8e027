#include "room/room.h"

#include "room/rights.h"
#include "room/state.h"
#include "room/undo.h"

#include <stdlib.h>

Room *room_new(const RoomSetup *setup) {
    if (setup->world) world_find_heroes(setup->world);
    Room *room = setup->world ? malloc(sizeof *room) : NULL;
    History *history = room ? history_new(setup->world, setup->history_budget) : NULL;
    if (!history) {
        world_free(setup->world);
        puzzle_free(setup->puzzle);
        free(room);
        return NULL;
    }
    *room = (Room){.world = setup->world,
                   .materials = setup->materials,
                   .auto_resize = setup->auto_resize,
                   .history = history,
                   .clock = {.paused = setup->paused,
                             .tick_rate = setup->tick_rate ? setup->tick_rate : BEATS_PER_SECOND,
                             .tick_limit = UINT64_MAX}};
    if (setup->puzzle)
        room->attempt = attempt_at(&room->puzzles, puzzle_store_add(&room->puzzles, setup->puzzle),
                                   (Budget){0});
    room_write_tag(room);
    history_changed(history, room->world);
    return room;
}

void room_free(Room *room) {
    if (!room) return;
    if (room->strokes) stroke_log_clear(room->strokes);
    free(room->strokes);
    puzzle_store_free(&room->puzzles);
    history_free(room->history);
    world_free(room->world);
    free(room);
}

int room_join(Room *room, const char *name, Role role) {
    const Action join = {
        .player = members_free_number(&room->members), .type = ACTION_JOIN, .join = {name, role}};
    return join.player >= 0 && room_apply(room, &join) == ACTION_DONE ? join.player : -1;
}

const char *room_refusal(const Room *room, int player, ActionType type) {
    const RoomStanding standing = {&room->members, room->owned, room_shows_the_past(room),
                                   room->attempt.puzzle};
    return rights_refusal(standing, player, type);
}

void room_add_listener(Room *room, RoomListener *listener) {
    listeners_add(&room->listeners, listener);
}

void room_remove_listener(Room *room, const RoomListener *listener) {
    listeners_remove(&room->listeners, listener);
}

static bool is_pouring(const Seat *seat) {
    return seat->holding && !seat->no_effect;
}

static bool anyone_pours(const Room *room) {
    for (int player = 0; player < room->members.end; player++)
        if (is_pouring(&room->seats[player])) return true;
    return false;
}

// In the order of the players.
static void pour(Room *room) {
    const uint64_t edits = room->edits;
    for (int player = 0; player < room->members.end; player++)
        if (is_pouring(&room->seats[player])) undo_edit(room, player, &room->seats[player].held);
    if (room->edits != edits || !world_is_still(room->world)) return;
    for (int player = 0; player < room->members.end; player++) room->seats[player].no_effect = true;
}

// Runs one tick, or all of them if they take no work. Returns how many.
static uint64_t run_ticks(Room *room, uint64_t most) {
    if (anyone_pours(room)) pour(room);
    const bool moving = !world_is_still(room->world);
    const bool judged = attempt_needs_tick(&room->attempt, room->world);
    const uint64_t ticks = moving || judged || anyone_pours(room) ? 1 : most;
    room->out_of_memory = !history_step(room->history, room->world, ticks);
    if (room->strokes && moving) claims_update(&room->strokes->claims, room->world);
    room->clock.ticks += ticks;
    if (moving && members_heroes(&room->members))
        listeners_notify(room->listeners, (RoomEvent){.type = ROOM_HEROES_TICKED});
    if (judged && attempt_judge(&room->attempt, room->world))
        listeners_notify(room->listeners, (RoomEvent){.type = ROOM_SOLVED});
    return ticks;
}

static uint64_t replay_tick(Room *room) {
    room->out_of_memory = !history_scrub(room->history, &room->world, 1);
    return 1;
}

bool room_resume(Room *room) {
    TickWork *work = &room->clock.work;
    TickVerdict verdict = TICKS_GO_ON;
    while (work->left && verdict == TICKS_GO_ON) {
        const uint64_t ticks =
            work->kind == WORK_REWIND ? replay_tick(room) : run_ticks(room, work->left);
        work->done += ticks;
        work->left = room->out_of_memory ? 0 : work->left - ticks;
        if (room->guard) verdict = room->guard(room->guard_context, &room->clock);
    }
    if (verdict == TICKS_DROP) work->left = 0;
    if (work->left) return true;
    // The action that follows a command would do this, but may have come while its ticks waited.
    for (int player = 0; work->kind != WORK_BEATS && player < room->members.end; player++)
        room->seats[player].no_effect = false;
    if (work->kind == WORK_REWIND)
        listeners_notify(room->listeners, (RoomEvent){.type = ROOM_HEROES_TICKED});
    if (work->kind == WORK_REWIND && room->strokes) stroke_log_follow(room->strokes, room->world);
    if (work->kind != WORK_REWIND && world_take_overflow(room->world))
        listeners_notify(room->listeners, (RoomEvent){.type = ROOM_OVERFLOWED});
    return !room->out_of_memory;
}

static bool start_work(Room *room, TickWork work) {
    if (work.left > clock_ticks_left(&room->clock)) work.left = clock_ticks_left(&room->clock);
    room->clock.work = work;
    return room_resume(room);
}

bool room_step(Room *room, uint64_t ticks) {
    return start_work(room, (TickWork){.kind = WORK_STEP, .left = ticks});
}

bool room_advance(Room *room, uint64_t beats) {
    const uint64_t ticks = clock_pass(&room->clock, beats);
    return room->clock.paused ? !room->out_of_memory
                              : start_work(room, (TickWork){.kind = WORK_BEATS, .left = ticks});
}

void room_set_guard(Room *room, TickGuard *guard, void *context) {
    room->guard = guard;
    room->guard_context = context;
}

bool room_is_idle(const Room *room) {
    if (room->clock.work.left) return false;
    return !clock_is_running(&room->clock) || (!anyone_pours(room) && world_is_still(room->world) &&
                                               !attempt_needs_tick(&room->attempt, room->world));
}

const World *room_world(const Room *room) {
    return room->world;
}

const Materials *room_materials(const Room *room) {
    return room->materials;
}

const Members *room_members(const Room *room) {
    return &room->members;
}

const Edit *room_held(const Room *room, int player) {
    return room->seats[player].holding ? &room->seats[player].held : NULL;
}

bool room_is_shared(const Room *room) {
    return room->shared;
}

const Attempt *room_attempt(const Room *room) {
    return &room->attempt;
}

const Clock *room_clock(const Room *room) {
    return &room->clock;
}

const History *room_history(const Room *room) {
    return room->history;
}

bool room_shows_the_past(const Room *room) {
    return history_ticks_ahead(room->history) > 0;
}

uint64_t room_edits(const Room *room) {
    return room->edits;
}

int room_world_number(const Room *room) {
    return room->world_number;
}

bool room_auto_resizes(const Room *room) {
    // A shared room's size belongs to its owner, and follows nobody's screen.
    return room->auto_resize && !room->shared;
}
