// What each Action does to a room.
#include "room/auto_resize.h"
#include "room/clip.h"
#include "room/clip_materials.h"
#include "room/room.h"
#include "room/state.h"

static void notify(const Room *room, RoomEventType type) {
    listeners_notify(room->listeners, (RoomEvent){.type = type});
}

static bool begin_step(Room *room) {
    return history_checkpoint(room->history, room->world);
}

// For a change that the history cannot replay.
static ActionResult changed_in_place(Room *room) {
    history_changed(room->history, room->world);
    room->edits++;
    return ACTION_DONE;
}

static ActionResult edit(Room *room, const Action *action) {
    if (action->new_step && !begin_step(room)) return ACTION_OUT_OF_MEMORY;
    if (!history_edit(room->history, room->world, &action->edit)) return ACTION_NO_EFFECT;
    room->edits++;
    return ACTION_DONE;
}

static ActionResult turn(Room *room, Rect area, Point corner, Turn how) {
    if (!begin_step(room) || !clip_turn(room->world, area, corner, how))
        return ACTION_OUT_OF_MEMORY;
    return changed_in_place(room);
}

static ActionResult set_edges(Room *room, Edges edges) {
    if (edges == world_edges(room->world)) return ACTION_NO_EFFECT;
    if (!begin_step(room)) return ACTION_OUT_OF_MEMORY;
    world_set_edges(room->world, edges);
    return changed_in_place(room);
}

static bool set_size(Room *room, Point size, int shift) {
    if (!world_resize(room->world, size.x, size.y, shift)) return false;
    history_replaced(room->history, room->world);
    for (Seat *seat = room->seats; seat < room->seats + room->seats_used; seat++) {
        seat->held.x0 += shift;
        seat->held.x1 += shift;
    }
    listeners_notify(room->listeners, (RoomEvent){ROOM_RESIZED, shift});
    return true;
}

static ActionResult fill_screens(Room *room) {
    if (!room->auto_resize) return ACTION_NO_EFFECT;
    Point screen = {0};
    for (const Seat *seat = room->seats; seat < room->seats + room->seats_used; seat++)
        screen = (Point){max_int(screen.x, seat->screen.x), max_int(screen.y, seat->screen.y)};
    int shift;
    const Point size = auto_resize_size(room->world, screen, &shift);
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

static ActionResult resize(Room *room, Point size, bool auto_resize) {
    const int width = world_width(room->world);
    if (size.x < width || size.y < world_height(room->world)) notify(room, ROOM_WILL_CROP);
    if (!begin_step(room) || !set_size(room, size, (size.x - width) / 2))
        return ACTION_OUT_OF_MEMORY;
    room->edits++;
    return set_auto_resize(room, auto_resize);
}

// A held edit names its material by number, which another world may use for something else.
static ActionResult enter_world(Room *room, RoomEventType event) {
    for (int player = 0; player < room->seats_used; player++) room->seats[player].holding = false;
    room->edits++;
    notify(room, event);
    return ACTION_DONE;
}

static void put_world(Room *room, World *world) {
    world_use_kernel(world, world_kernel(room->world));
    world_free(room->world);
    room->world = world;
}

static ActionResult paste(Room *room, const Action *action) {
    Error error;
    World *wider = clip_add_materials(action->paste.clip, room->world, &error);
    if (!wider && *error.text) return ACTION_NO_EFFECT;
    if (action->new_step && !begin_step(room)) return world_free(wider), ACTION_OUT_OF_MEMORY;
    if (wider) put_world(room, wider);
    clip_paste(action->paste.clip, room->world, action->paste.corner);
    if (!wider) return changed_in_place(room);
    history_replaced(room->history, room->world);
    return enter_world(room, ROOM_RESTORED);
}

static ActionResult replace(Room *room, World *world, bool auto_resize) {
    notify(room, ROOM_WILL_DISCARD);
    if (!begin_step(room)) {
        world_free(world);
        return ACTION_OUT_OF_MEMORY;
    }
    put_world(room, world);
    room->world_number = ++room->last_world_number;
    room->auto_resize = auto_resize;
    room_write_tag(room);
    history_replaced(room->history, world);
    return enter_world(room, ROOM_REPLACED);
}

static ActionResult restored(Room *room) {
    room_read_tag(room);
    // An undo step may be older than the screen's size. The past that a rewind shows must stay.
    if (!history_ticks_ahead(room->history)) fill_screens(room);
    return enter_world(room, ROOM_RESTORED);
}

static ActionResult undo(Room *room) {
    if (!history_undos(room->history)) return ACTION_NO_EFFECT;
    return history_undo(room->history, &room->world) ? restored(room) : ACTION_OUT_OF_MEMORY;
}

static ActionResult redo(Room *room) {
    if (!history_redos(room->history)) return ACTION_NO_EFFECT;
    return history_redo(room->history, &room->world) ? restored(room) : ACTION_OUT_OF_MEMORY;
}

static ActionResult scrub(Room *room, int ticks) {
    if (ticks < 0 && !history_ticks_ahead(room->history)) notify(room, ROOM_WILL_DISCARD);
    return history_scrub(room->history, &room->world, ticks) ? restored(room) : ACTION_NO_EFFECT;
}

ActionResult room_apply(Room *room, const Action *action) {
    if (action->beat > room->clock.beat) room_advance(room, action->beat - room->clock.beat);
    for (int player = 0; player < room->seats_used; player++) room->seats[player].no_effect = false;
    Seat *seat = &room->seats[action->player];
    switch (action->type) {
    case ACTION_EDIT: return edit(room, action);
    case ACTION_HOLD: seat->holding = true, seat->held = action->edit; break;
    case ACTION_RELEASE: seat->holding = false; break;
    case ACTION_PASTE: return paste(room, action);
    case ACTION_TURN: return turn(room, action->turn.area, action->turn.corner, action->turn.how);
    case ACTION_REPLACE: return replace(room, action->replace.world, action->replace.auto_resize);
    case ACTION_RESIZE: return resize(room, action->resize.size, action->resize.auto_resize);
    case ACTION_EDGES: return set_edges(room, action->edges);
    case ACTION_AUTO_RESIZE: return set_auto_resize(room, action->on);
    case ACTION_SCREEN: seat->screen = action->screen; return fill_screens(room);
    case ACTION_UNDO: return undo(room);
    case ACTION_REDO: return redo(room);
    case ACTION_SCRUB: return scrub(room, action->number);
    case ACTION_PAUSE: room->clock.paused = action->on; break;
    case ACTION_STEP: return room_step(room, action->number) ? ACTION_DONE : ACTION_OUT_OF_MEMORY;
    case ACTION_SPEED: room->clock.speed = action->number; break;
    case ACTION_TICK_RATE: room->clock.tick_rate = action->number; break;
    case ACTION_TICK_LIMIT: room->clock.tick_limit = action->limit; break;
    }
    return ACTION_DONE;
}
