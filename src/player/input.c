#include "player/input.h"

#include "player/command.h"
#include "player/gallery.h"
#include "player/hero_control.h"
#include "player/keymap.h"
#include "player/mouse.h"
#include "player/stroke.h"

#include <stdlib.h>

static void complete(const void *context, const char *name, Completions *completions) {
    const Command *named = name ? command_find(name) : NULL;
    if (named) command_complete(context, named, completions);
    if (name) return;
    EACH_COMMAND (table, command) completions_add(completions, command->name);
}

static bool takes_argument(const char *name) {
    const Command *command = command_find(name);
    return command && command->arguments;
}

static void handle_in_prompt(Player *player, const Event *event) {
    char line[PROMPT_SIZE];
    const Completer completer = {player, complete, takes_argument};
    if (prompt_handle(&player->prompt, event, &completer, line)) command_enter(player, line);
}

// False if the panel leaves the event to its usual use.
static bool handle_in_menu(Player *player, const Event *event) {
    char *line = NULL;
    const bool taken = menu_handle(&player->menu, event, &line);
    if (line) command_enter(player, line);
    free(line);
    // A click outside a panel only closes it, but the status line works at once.
    return taken || (event->type == EVENT_PRESS && event->row != player->rows - 1);
}

// Whatever the player has done, the panel must fit and the room must know what is held,
// and where.
static void finish(Player *player) {
    menu_lay_out(&player->menu, player->camera.cols, player->camera.rows);
    gallery_update_preview(player);
    hero_control_finish(player);
    stroke_hold(player);
    const RoomMember *member = &room_members(player->room)->of[player->number];
    const Point cell = player->cursor.cell;
    const bool moved =
        !member->pointing || member->cursor.x != cell.x || member->cursor.y != cell.y;
    if (moved && *member->name && member->role != ROLE_WATCHER)
        player_act(player, (Action){.type = ACTION_POINT, .cell = cell});
}

static void dispatch(Player *player, const Event *event) {
    Error error;
    if (event->type == EVENT_RESIZE) {
        player_set_screen(player, event->col, event->row);
        return;
    }
    if (hero_control_handle(player, event)) return;
    if (player->prompt.open) {
        handle_in_prompt(player, event);
        return;
    }
    if (player->menu.kind && handle_in_menu(player, event)) return;
    if (event->type != EVENT_KEY)
        mouse_handle(player, event);
    else if (!command_run_key(player, event->key, &error))
        player_notify(player, NOTICE_ERROR, "%s", error.text);
}

void input_handle_mapped(Player *player, const Event *event) {
    const bool deliberate = event->type == EVENT_KEY || event->type == EVENT_PRESS;
    if (deliberate) player->clicking = event->type == EVENT_PRESS;
    if (deliberate && player->notice.until == BEATS_FOREVER) player->notice = (Notice){0};
    dispatch(player, event);
    // An open panel would take the button's release, and the stroke would pour for ever.
    if (player->stroke.source != STROKE_KEYS && (player->prompt.open || player->menu.kind))
        stroke_cancel(&player->stroke);
    finish(player);
}

static void handle_mapped(void *player, const Event *event) {
    input_handle_mapped(player, event);
}

void input_handle(Player *player, const Event *event) {
    keymap_deliver(player, *event, handle_mapped, player);
}

void input_command(Player *player, const char *line) {
    command_enter(player, line);
    finish(player);
}

// To paint in the past would give up the present.
void input_let_go(Player *player) {
    if (!player->draft) return;
    const int ahead = history_ticks_ahead(room_history(player->room));
    if (ahead) player_act(player, (Action){.type = ACTION_SCRUB, .number = ahead});
    if (player->draft) input_command(player, "hold off");
}
