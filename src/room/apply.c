// What each Action does to a room.
#include "room/auto_resize.h"
#include "room/clip_materials.h"
#include "room/heroes.h"
#include "room/room.h"
#include "room/state.h"
#include "room/undo.h"

static void notify(const Room *room, RoomEventType type) {
    listeners_notify(room->listeners, (RoomEvent){.type = type});
}

// For a change that the history cannot replay.
static ActionResult changed_in_place(Room *room) {
    history_changed(room->history, room->world);
    room->edits++;
    return ACTION_DONE;
}

static ActionResult edit(Room *room, const Action *action) {
    if (action->new_step && !undo_begin_stroke(room, action->player)) return ACTION_OUT_OF_MEMORY;
    return undo_edit(room, action->player, &action->edit) ? ACTION_DONE : ACTION_NO_EFFECT;
}

static ActionResult turn(Room *room, const Action *action) {
    if (!undo_begin_stroke(room, action->player) || !undo_turn(room, action))
        return ACTION_OUT_OF_MEMORY;
    return changed_in_place(room);
}

static ActionResult set_edges(Room *room, int player, Edges edges) {
    if (edges == world_edges(room->world)) return ACTION_NO_EFFECT;
    if (!undo_begin_step(room, player)) return ACTION_OUT_OF_MEMORY;
    world_set_edges(room->world, edges);
    return changed_in_place(room);
}

static ActionResult set_collapse(Room *room, int player, bool on) {
    if (on == world_collapses(room->world)) return ACTION_NO_EFFECT;
    if (!undo_begin_step(room, player)) return ACTION_OUT_OF_MEMORY;
    world_set_collapse(room->world, on);
    return changed_in_place(room);
}

static ActionResult set_pressure(Room *room, int player, bool on) {
    if (on == world_has_pressure(room->world)) return ACTION_NO_EFFECT;
    if (!undo_begin_step(room, player)) return ACTION_OUT_OF_MEMORY;
    world_set_pressure(room->world, on);
    return changed_in_place(room);
}

static void forget_strokes(Room *room) {
    if (room->strokes) stroke_log_clear(room->strokes);
}

static bool set_size(Room *room, Point size, int shift) {
    if (!world_resize(room->world, size.x, size.y, shift)) return false;
    history_replaced(room->history, room->world);
    forget_strokes(room);
    room_check_heroes(room, false);
    for (Seat *seat = room->seats; seat < room->seats + room->members.end; seat++) {
        seat->held.x0 += shift;
        seat->held.x1 += shift;
    }
    listeners_notify(room->listeners, (RoomEvent){.type = ROOM_RESIZED, .shift = shift});
    return true;
}

static ActionResult fill_screens(Room *room, bool exactly) {
    if (!room_auto_resizes(room)) return ACTION_NO_EFFECT;
    Point screen = {0};
    for (const Seat *seat = room->seats; seat < room->seats + room->members.end; seat++)
        screen = (Point){max_int(screen.x, seat->screen.x), max_int(screen.y, seat->screen.y)};
    int shift = 0;
    const Point size = exactly ? screen : auto_resize_size(room->world, screen, &shift);
    if (size.x == world_width(room->world) && size.y == world_height(room->world))
        return ACTION_NO_EFFECT;
    return set_size(room, size, shift) ? ACTION_DONE : ACTION_OUT_OF_MEMORY;
}

static ActionResult set_auto_resize(Room *room, bool on) {
    room->auto_resize = on;
    room_write_tag(room);
    history_changed(room->history, room->world);
    return ACTION_DONE;
}

static ActionResult resize(Room *room, int player, Point size, bool auto_resize) {
    const int width = world_width(room->world);
    if (size.x < width || size.y < world_height(room->world)) notify(room, ROOM_WILL_CROP);
    if (!undo_begin_step(room, player) || !set_size(room, size, (size.x - width) / 2))
        return ACTION_OUT_OF_MEMORY;
    room->edits++;
    return set_auto_resize(room, auto_resize);
}

// A held edit names its material by number, which another world may use for something else.
static ActionResult enter_world(Room *room, RoomEventType event) {
    for (int player = 0; player < room->members.end; player++) room->seats[player].holding = false;
    room->edits++;
    room_check_heroes(room, event == ROOM_REPLACED);
    notify(room, event);
    return ACTION_DONE;
}

static void put_world(Room *room, World *world) {
    forget_strokes(room);
    world_use_kernel(world, world_kernel(room->world));
    world_set_threads(world, world_threads(room->world));
    world_free(room->world);
    room->world = world;
}

static ActionResult paste(Room *room, const Action *action) {
    Error error;
    World *wider = clip_add_materials(action->paste.clip, room->world, &error);
    if (!wider && *error.text) return ACTION_NO_EFFECT;
    // New materials are for everyone.
    if (wider && room_refusal(room, action->player, ACTION_REPLACE))
        return world_free(wider), ACTION_NO_EFFECT;
    if (action->new_step && !undo_begin_stroke(room, action->player))
        return world_free(wider), ACTION_OUT_OF_MEMORY;
    if (wider) put_world(room, wider);
    undo_paste(room, action->player, action->paste.clip, action->paste.corner);
    if (!wider) return changed_in_place(room);
    history_replaced(room->history, room->world);
    return enter_world(room, ROOM_RESTORED);
}

// `puzzle` is the number of the one that the world is of, or 0.
static void begin_world(Room *room, World *world, bool auto_resize, int puzzle) {
    put_world(room, world);
    world_find_heroes(world);
    room->world_number = ++room->last_world_number;
    room->auto_resize = auto_resize;
    room->attempt = attempt_at(&room->puzzles, puzzle, (Budget){0});
    room_write_tag(room);
    history_replaced(room->history, world);
}

static ActionResult replace(Room *room, int player, World *world, bool auto_resize) {
    notify(room, ROOM_WILL_DISCARD);
    if (!undo_begin_step(room, player)) return world_free(world), ACTION_OUT_OF_MEMORY;
    begin_world(room, world, auto_resize, 0);
    return enter_world(room, ROOM_REPLACED);
}

static ActionResult start_puzzle(Room *room, int player, Puzzle *new) {
    const Puzzle *puzzle = new ? new : room->attempt.puzzle;
    if (!puzzle) return ACTION_NO_EFFECT;
    notify(room, ROOM_WILL_DISCARD);
    World *world = puzzle_new_world(puzzle);
    if (!world || !undo_begin_step(room, player))
        return world_free(world), puzzle_free(new), ACTION_OUT_OF_MEMORY;
    begin_world(room, world, false,
                new ? puzzle_store_add(&room->puzzles, new) : room->attempt.number);
    room->clock.paused = puzzle->paused;
    return enter_world(room, ROOM_REPLACED);
}

static ActionResult restored(Room *room) {
    room_read_tag(room);

    if (room->strokes) stroke_log_follow(room->strokes, room->world);
    // An undo step may be older than the screen's size.
    if (!room_shows_the_past(room)) fill_screens(room, false);
    return enter_world(room, ROOM_RESTORED);
}

static ActionResult undone(Room *room, UndoResult result) {
    switch (result) {
    case UNDO_NOTHING: return ACTION_NO_EFFECT;
    case UNDO_STROKE: return changed_in_place(room);
    case UNDO_MOVED_ON: return ACTION_TOO_LATE;
    case UNDO_SNAPSHOT: return restored(room);
    default: return ACTION_OUT_OF_MEMORY;
    }
}

static ActionResult scrub(Room *room, int player, int ticks) {
    if (room->members.of[player].role != ROLE_SYSTEM) undo_set_author(room, player);
    if (ticks < 0 && !room_shows_the_past(room) && history_ticks_behind(room->history))
        notify(room, ROOM_WILL_REWIND);
    int left;
    if (!history_scrub_near(room->history, &room->world, ticks, &left)) return ACTION_NO_EFFECT;
    restored(room);
    room->clock.work = (TickWork){.kind = WORK_REWIND, .left = (uint64_t)left};
    return room_resume(room) ? ACTION_DONE : ACTION_OUT_OF_MEMORY;
}

static bool log_strokes(Room *room) {
    if (!room->strokes) room->strokes = calloc(1, sizeof *room->strokes);
    return room->strokes;
}

static ActionResult join(Room *room, const Action *action) {

    if (members_playing(&room->members) && !log_strokes(room)) return ACTION_OUT_OF_MEMORY;
    members_add(&room->members, action->player, action->join.name ? action->join.name : "",
                action->join.role, room->clock.beat);
    return ACTION_DONE;
}

// Whoever comes next under the same number must not be able to undo this player's work.
static void leave(Room *room, int player, const char *how) {
    room_control_hero(room, player, -1);
    members_remove(&room->members, player, how, room->clock.beat);
    room->seats[player] = (Seat){0};
    if (room->strokes) stroke_log_forget(room->strokes, player);
    if (room->author == player) undo_set_author(room, -1);
}

static void kick(Room *room, int player) {
    leave(room, player, "was kicked out");
    listeners_notify(room->listeners, (RoomEvent){.type = ROOM_KICKED, .player = player});
}

static ActionResult share(Room *room, bool owned) {
    room->shared = true;
    room->owned = owned;
    return log_strokes(room) ? ACTION_DONE : ACTION_OUT_OF_MEMORY;
}

static ActionResult perform(Room *room, const Action *action) {
    const int player = action->player;
    Seat *seat = &room->seats[player];
    RoomMember *member = &room->members.of[player];
    switch (action->type) {
    case ACTION_EDIT: return edit(room, action);
    case ACTION_HOLD: seat->holding = true, seat->held = action->edit; break;
    case ACTION_RELEASE: seat->holding = false; break;
    case ACTION_CONTROL: return room_control_hero(room, player, action->number);
    case ACTION_STEER: return room_steer_hero(room, player, action->controls);
    case ACTION_PASTE: return paste(room, action);
    case ACTION_TURN: return turn(room, action);
    case ACTION_REPLACE:
        return replace(room, player, action->replace.world, action->replace.auto_resize);
    case ACTION_PUZZLE: return start_puzzle(room, player, action->puzzle);
    case ACTION_RESIZE:
        return resize(room, player, action->resize.size, action->resize.auto_resize);
    case ACTION_EDGES: return set_edges(room, player, action->edges);
    case ACTION_COLLAPSE: return set_collapse(room, player, action->on);
    case ACTION_PRESSURE: return set_pressure(room, player, action->on);
    case ACTION_AUTO_RESIZE: return set_auto_resize(room, action->on);
    case ACTION_SCREEN:
    case ACTION_FIT_SCREEN:
        seat->screen = action->screen;
        // The past must keep its size, or the present would be given up.
        return room_shows_the_past(room) ? ACTION_NO_EFFECT
                                         : fill_screens(room, action->type == ACTION_FIT_SCREEN);
    case ACTION_UNDO: return undone(room, undo_back(room, player));
    case ACTION_REDO: return undone(room, undo_forward(room, player));
    case ACTION_SCRUB: return scrub(room, player, action->number);
    case ACTION_PAUSE: room->clock.paused = action->on; break;
    case ACTION_STEP: return room_step(room, action->number) ? ACTION_DONE : ACTION_OUT_OF_MEMORY;
    case ACTION_SPEED: room->clock.speed = action->number; break;
    case ACTION_TICK_RATE: room->clock.tick_rate = action->number; break;
    case ACTION_TICK_LIMIT: room->clock.tick_limit = action->limit; break;
    case ACTION_JOIN: return join(room, action);
    case ACTION_LEAVE: leave(room, player, "left"); break;
    case ACTION_POINT: member->pointing = true, member->cursor = action->cell; break;
    case ACTION_SAY: members_say(&room->members, player, action->words, room->clock.beat); break;
    case ACTION_KICK: kick(room, action->number); break;
    case ACTION_SHARE: return share(room, action->on);
    }
    return ACTION_DONE;
}

ActionResult room_apply(Room *room, const Action *action) {
    if (action->beat > room->clock.beat) room_advance(room, action->beat - room->clock.beat);
    if (room_refusal(room, action->player, action->type)) {
        if (action->type == ACTION_REPLACE) world_free(action->replace.world);
        if (action->type == ACTION_PUZZLE) puzzle_free(action->puzzle);
        return ACTION_REFUSED;
    }
    for (int player = 0; player < room->members.end; player++)
        room->seats[player].no_effect = false;
    const bool showed_the_past = room_shows_the_past(room);
    const ActionResult result = perform(room, action);
    if (result == ACTION_DONE)
        listeners_notify(room->listeners, (RoomEvent){.type = ROOM_APPLIED, .action = action});
    const bool plays_on =
        !room_shows_the_past(room) || (action->type == ACTION_PAUSE && !action->on);
    if (showed_the_past && plays_on) fill_screens(room, false);
    return result;
}
