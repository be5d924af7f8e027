#include "net/local_files.h"

#include "io/keys.h"
#include "net/messages.h"
#include "player/solo.h"

#include <string.h>

void local_files_note_event(LocalFiles *files, const Event *event) {
    char *typed = files->typed;
    const size_t length = strlen(typed);
    files->prompted |= event->type == EVENT_KEY || event->type == EVENT_PRESS;
    if (event->type != EVENT_KEY && event->type != EVENT_PASTE) return;
    if (event->key == K_BACKSPACE) typed[utf8_previous(typed, length)] = '\0';
    if (!key_is_text(event->key) && event->key != K_ENTER) return;
    const Utf8Char added = utf8_encode(event->key);
    const size_t dropped = length + sizeof added > sizeof files->typed ? length / 2 : 0;
    memmove(typed, typed + dropped, length - dropped);
    memcpy(typed + length - dropped, added.text, strlen(added.text) + 1);
}

// As the end of a line: after a space or at the prompt's own, and maybe in quotes.
static bool was_typed(const LocalFiles *files, const char *name) {
    for (const char *at = files->typed; (at = strstr(at, name)); at++) {
        const char *after = at + strlen(name);
        if (at > files->typed && strchr(" \"'\r", at[-1]) && after[strspn(after, " \"'")] == '\r')
            return true;
    }
    return false;
}

static bool may_serve(const LocalFiles *files, const FileRequest *request, Error *error) {
    if (files->refuses_all) return fail(error, "files are off in a restricted game");
    const bool named =
        *request->name ? was_typed(files, request->name) : request->writes && files->prompted;
    if (!files->wary || (named && !request->last)) return true;
    return fail(error, "in another account's room, type the file's whole name after the command");
}

static Player *make_stand_in(const LocalFiles *files, const RemoteRequest *remote,
                             const Reader *body, Point screen, Error *error) {
    const bool stamp = remote->request.library == LIBRARY_STAMPS;
    const bool carries = remote->request.writes && (body->left || !stamp);
    World *sent = carries ? world_read(body, files->materials, WORLD_MAX_CELLS, error) : NULL;
    if (carries && !sent) return NULL;
    const RoomSetup room = {.world = sent && !stamp ? sent : world_new(files->materials, 1, 1, 1),
                            .materials = files->materials};
    Player *player = solo_new(&room, &(PlayerSetup){.cols = screen.x, .rows = screen.y});
    if (!player) return world_free(stamp ? sent : NULL), fail(error, "out of memory"), NULL;
    if (stamp) player_set_clipboard(player, sent);
    player->clicking = remote->clicking;
    player->notice = (Notice){0};
    return player;
}

static void send_menu(Channel *channel, const Menu *menu) {
    channel_begin(channel, MESSAGE_FILE_MENU);
    channel_add_text(channel, menu->title);
    channel_add_number(channel, menu->kind == MENU_QUESTION);
    channel_end(channel);
    for (const MenuItem *item = menu->items; item && item < menu->items + menu->count; item++) {
        if (item->line && strlen(item->line) >= PROMPT_SIZE) continue;
        channel_begin(channel, MESSAGE_FILE_MENU_ITEM);
        channel_add_text(channel, item->label);
        channel_add_text(channel, item->group);
        channel_add_text(channel, item->about);
        channel_add_text(channel, item->line ? item->line : "");
        channel_end(channel);
    }
}

static bool send_outcome(Channel *channel, const FileRequest *request, const Player *player,
                         Error *error) {
    if (player->menu.kind) send_menu(channel, &player->menu);
    if (player->prompt.open) {
        channel_begin(channel, MESSAGE_FILE_PROMPT);
        channel_add_text(channel, player->prompt.text);
        channel_end(channel);
    }
    const World *read = room_edits(player->room) ? player_world(player) : player->clipboard;
    if (request->writes || !read) return true;
    channel_begin(channel, MESSAGE_FILE_WORLD);
    const bool whole = world_add(channel, read);
    channel_end(channel);
    return whole || fail(error, "out of memory");
}

// A stand-in's first world has the number 0, whichever of the room's it stands for.
void local_files_set_current(LocalFiles *files, const CurrentFile *current, const Room *room) {
    const bool holds_it = current->world_number == room_world_number(room);
    files->storage.saving.current = *current;
    files->storage.saving.current.world_number = holds_it ? 0 : -1;
}

static bool perform(LocalFiles *files, const RemoteRequest *remote, Player *player, Error *error) {
    files->storage.player = player;
    const bool done = storage_perform(&files->storage, &remote->request, error);
    files->storage.player = NULL;
    local_files_set_current(files, &files->storage.saving.current, player->room);
    return done;
}

bool local_files_serve(LocalFiles *files, Reader *body, Channel *channel, Point screen,
                       bool *quit) {
    RemoteRequest remote;
    Error error;
    if (!request_read(body, &remote)) return false;
    if (!remote.same_world) files->storage.saving.current.world_number = -1;
    Player *player = may_serve(files, &remote.request, &error)
                         ? make_stand_in(files, &remote, body, screen, &error)
                         : NULL;
    const bool done = player && perform(files, &remote, player, &error) &&
                      send_outcome(channel, &remote.request, player, &error);
    files->prompted = false;
    *quit = done && player->quit;
    channel_begin(channel, MESSAGE_FILE_DONE);
    channel_add_number(channel, done ? player->notice.kind : NOTICE_ERROR);
    channel_add_text(channel, done ? player->notice.text : error.text);
    channel_end(channel);
    solo_free(player);
    return true;
}
