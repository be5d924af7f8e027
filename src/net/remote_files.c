#include "net/remote_files.h"

#include "net/messages.h"
#include "player/hero_control.h"
#include "player/input.h"
#include "room/clip.h"

enum { MAX_MENU_ITEMS = 300 };

static bool perform(void *context, const FileRequest *request, Error *error) {
    RemoteFiles *files = context;
    const Player *player = files->player;
    const bool stamp = request->library == LIBRARY_STAMPS;
    if (request->clip_seconds > 0)
        return fail(error, "a shared room is filmed with -o or --record, as you join it");
    const char *refusal = request->writes ? NULL
                                          : room_refusal(player->room, player->number,
                                                         stamp ? ACTION_PASTE : ACTION_REPLACE);
    if (refusal) return fail(error, "%s", refusal);
    const bool cuts = request->writes && stamp && player->selection.width;
    World *clip = cuts ? clip_copy(player_world(player), player->selection, TURN_NONE) : NULL;
    const World *written = !stamp ? player_world(player) : cuts ? clip : player->clipboard;
    const int number = room_world_number(player->room);
    const RemoteRequest remote = {.request = *request,
                                  .clicking = player->clicking,
                                  .same_world = number == files->world_number};
    const bool sent = request_send(files->channel, &remote, request->writes ? written : NULL);
    world_free(clip);
    *files = (RemoteFiles){files->channel,   files->player, true,  !request->writes,
                           request->library, {""},          number};
    return sent || fail(error, "out of memory");
}

void remote_files_attach(RemoteFiles *files, Channel *channel, Player *player) {
    *files = (RemoteFiles){
        .channel = channel, .player = player, .world_number = room_world_number(player->room)};
    player->files = (FileAccess){.context = files, .perform = perform};
}

static bool is_owner(const Player *player) {
    return room_members(player->room)->of[player->number].role == ROLE_OWNER;
}

size_t remote_files_limit(const RemoteFiles *files) {
    if (!files->reading) return MESSAGE_MAX_SIZE;
    return is_owner(files->player) ? MESSAGE_MAX_LARGE : MESSAGE_MAX_STAMP;
}

// Only the owner can make the room take more memory than its world does.
static void take_world(RemoteFiles *files, const Reader *body) {
    Player *player = files->player;
    const World *present = player_world(player);
    const int64_t most =
        is_owner(player) ? WORLD_MAX_CELLS : (int64_t)world_width(present) * world_height(present);
    World *world = world_read(body, room_materials(player->room), most, &files->failure);
    files->reading = false;
    if (files->library != LIBRARY_STAMPS) files->world_number = -1;
    if (!world) return;
    if (files->library == LIBRARY_STAMPS) {
        player_set_clipboard(player, world);
        input_command(player, "tool paste");
    } else if (hero_control_open_world(player, world)) {
        files->world_number = room_world_number(player->room);
    } else {
        fail(&files->failure, "%s", player->notice.text);
    }
}

static void take_menu_item(Menu *menu, Reader *body) {
    MenuItem item = {0};
    char line[PROMPT_SIZE];
    read_text(body, item.label, sizeof item.label);
    read_text(body, item.group, sizeof item.group);
    read_text(body, item.about, sizeof item.about);
    read_text(body, line, sizeof line);
    utf8_sanitize(item.group);
    if (menu->kind && menu->count < MAX_MENU_ITEMS) menu_add(menu, &item, *line ? line : NULL);
}

static void finish(RemoteFiles *files, Reader *body) {
    Player *player = files->player;
    char text[sizeof player->notice.text];
    const NoticeKind kind = (NoticeKind)read_number(body, NOTICE_NONE, NOTICE_ERROR);
    read_text(body, text, sizeof text);
    if (*files->failure.text)
        player_notify(player, NOTICE_ERROR, "%s", files->failure.text);
    else if (kind)
        player_notify(player, kind, "%s", text);
    files->waiting = files->reading = false;
    // Lays out any panel, and ends a stroke that it would cut short.
    if (player->menu.kind || player->prompt.open) stroke_cancel(&player->stroke);
    input_command(player, "");
}

bool remote_files_take(RemoteFiles *files, Message *message) {
    Player *player = files->player;
    Reader *body = &message->body;
    char text[PROMPT_SIZE];
    if (!files->waiting) return false;
    switch (message->type) {
    case MESSAGE_FILE_WORLD:
        if (!files->reading) return false;
        take_world(files, body);
        break;
    case MESSAGE_FILE_PROMPT:
        read_text(body, text, sizeof text);
        prompt_open(&player->prompt, text);
        break;
    case MESSAGE_FILE_MENU:
        read_text(body, text, sizeof text);
        player_open_menu(player, read_number(body, 0, 1) ? MENU_QUESTION : MENU_LIST, text);
        // A frame may be drawn before its items have come.
        menu_lay_out(&player->menu, player->camera.cols, player->camera.rows);
        break;
    case MESSAGE_FILE_MENU_ITEM: take_menu_item(&player->menu, body); break;
    case MESSAGE_FILE_DONE: finish(files, body); break;
    default: return false;
    }
    return !body->failed;
}
