#include "player/player.h"
#include "io/numbers.h"
#include "player/draft.h"
#include "player/guest.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { ERASER_PLACE = 5 }; // in the strip, after the materials that have keys

static void choose_favourites(Player *player) {
    const World *world = player_world(player);
    const Materials *materials = world_materials(world);
    int count = 0;
    for (int place = 1; place <= MAX_KINDS; place++) {
        for (int kind = 0; kind < materials->count && count < MAX_FAVOURITES; kind++) {
            if (kind ? materials->of[kind].favourite == place : place == ERASER_PLACE)
                snprintf(player->favourites[count++], NAME_SIZE, "%s",
                         material_label(world, (Kind)kind));
        }
    }
}

// A draft lies over one world. When that goes, the work is kept as a copy.
static void set_draft_aside(Player *player) {
    if (!player->draft) return;
    World *clip = draft_copy(player->draft, &(Point){0});
    room_free(player->draft);
    player->draft = NULL;
    if (!clip) return;
    player_set_clipboard(player, clip);
    player_notify(player, NOTICE_HINT, "The world has changed: P pastes the strokes that you held");
}

static void carry_draft(Player *player, int shift) {
    Room *next = player->draft ? draft_follow(player->draft, player->room, shift) : NULL;
    if (!next) set_draft_aside(player);
    if (next != player->draft) room_free(player->draft);
    player->draft = next;
}

static void follow_resize(Player *player, int shift) {
    carry_draft(player, shift);
    const Point anchor = {player->stroke.anchor.x + shift, player->stroke.anchor.y};
    player->stroke.anchor = point_within(player_world(player), anchor);
    player->cursor.cell.x += shift;
    player->camera.x += shift;
    player->steering.place.x += shift;
    player->selection = (Rect){0};
    player_settle(player);
}

// The brush is fine, as every cell counts. A small world is enlarged to fill the screen.
static void take_up_puzzle(Player *player) {
    const Attempt *attempt = room_attempt(player->room);
    if (!attempt->puzzle || attempt->number == player->puzzles.number) return;
    player->puzzles.number = attempt->number;
    const World *world = player_world(player);
    const Kind first = attempt->puzzle->allowances[0].kind;
    tool_set_material(&player->tool, world, first);
    player_choose_tool(player, TOOL_BRUSH);
    player->tool.size =
        first && world_materials(world)->of[first].phase == PHASE_SOLID ? 1 : tool_first_size(1);
    camera_zoom(&player->camera, world, 0, player->cursor.cell);
    player->camera.fits = true;
    const Rect zone = attempt->puzzle->zones[0];
    cursor_place(&player->cursor, &player->camera, world,
                 (Point){zone.x + zone.width / 2, zone.y + zone.height / 2});
    player_settle(player);
    player->notice = (Notice){0};
}

static void note_result(Player *player) {
    const Attempt *attempt = room_attempt(player->room);
    player->puzzles.changed |=
        puzzle_results_note(&player->puzzles.results, attempt->puzzle->id, attempt->budget.peak);
}

static void enter_world(Player *player, bool new) {
    const World *world = player_world(player);
    if (new) set_draft_aside(player);
    if (player->draft)
        carry_draft(player, (world_width(world) - world_width(room_world(player->draft))) / 2);
    tool_find_material(&player->tool, world);
    stroke_cancel(&player->stroke);
    player->selection = (Rect){0};
    player_settle(player);
    player_refit_camera(player);
    player_follow_hero(player);
    if (new && !camera_shows_all(&player->camera, world))
        cursor_go_home(&player->cursor, &player->camera, world);
    take_up_puzzle(player);
}

static void follow_room(void *context, const RoomEvent *event) {
    Player *player = context;
    switch (event->type) {
    case ROOM_RESIZED: follow_resize(player, event->shift); break;
    case ROOM_RESTORED:
    case ROOM_REPLACED: enter_world(player, event->type == ROOM_REPLACED); break;
    case ROOM_HEROES_TICKED: player_follow_hero(player); break;
    case ROOM_SOLVED: note_result(player); break;
    case ROOM_OVERFLOWED:
        player_notify(player, NOTICE_INFO, "Too much to move: that stays fixed, like stone");
        break;
    case ROOM_KICKED:
        if (event->player == player->number) player->kicked = player->quit = true;
        break;
    default: break;
    }
}

static Point usable_screen(int cols, int rows, bool restricted) {
    return (Point){clamp_int(cols, 1, restricted ? GUEST_MAX_COLS : SCREEN_MAX_COLS),
                   clamp_int(rows, 1, restricted ? GUEST_MAX_ROWS : SCREEN_MAX_ROWS)};
}

int player_density(const Player *player) {
    enum { MOST_DOTS = 1 << 21 };
    if (player->glyphs != GLYPHS_PIXELS) return glyphs_density(player->glyphs);
    const int most = player->restricted ? GUEST_MAX_CELLS : MOST_DOTS;
    const int characters = player->camera.cols * player->camera.rows;
    int density = player->mode.pixel_density;
    while (density > FINE_DENSITY && 2 * density * density > most / characters) density--;
    return density;
}

static Point capacity_at(const Player *player, int density) {
    Camera camera = player->camera;
    camera.density = density;
    const Point size = camera_capacity(&camera);
    return (Point){size.x, player->restricted ? min_int(size.y, GUEST_MAX_CELLS / size.x) : size.y};
}

Point player_capacity(const Player *player) {
    return capacity_at(player, min_int(player->world_density, player->camera.density));
}

Point player_new_world_size(const Player *player) {
    const World *world = player_world(player);
    if (room_auto_resizes(player->room) && player->world_density != player->camera.density)
        return capacity_at(player, player->camera.density);
    return (Point){world_width(world), world_height(world)};
}

// With its screen and its mode, but no room.
static Player blank_player(const PlayerSetup *setup) {
    const Point screen = usable_screen(setup->cols, setup->rows, setup->restricted);
    Player player = {
        .restricted = setup->restricted,
        .glyphs = setup->glyphs,
        .mode = {.wanted = setup->glyphs,
                 .pixel_density = setup->pixel_density ? setup->pixel_density : PIXELS_DENSITY},
        .view.minimap = true,
        .cursor.direction = {SPEED_MAX, 0}};
    camera_set_screen(&player.camera, screen.x, screen.y);
    player.world_density = player.camera.density = player_density(&player);
    player.tool.size = tool_first_size(player.camera.density);
    return player;
}

Point player_first_world_size(const PlayerSetup *setup) {
    const Player player = blank_player(setup);
    return player_capacity(&player);
}

Player *player_new(Room *room, const PlayerSetup *setup) {
    Player *player = malloc(sizeof *player);
    const int number =
        player ? room_join(room, setup->name, setup->role ? setup->role : ROLE_OWNER) : -1;
    if (number < 0) {
        free(player);
        return NULL;
    }
    *player = blank_player(setup);
    player->room = room;
    player->number = number;
    player->listener = (RoomListener){.notify = follow_room, .context = player};
    player_set_screen(player, setup->cols, setup->rows);
    room_add_listener(room, &player->listener);
    tool_find_material(&player->tool, player_world(player));
    choose_favourites(player);
    player_notify(player, NOTICE_HINT,
                  "Paint with the mouse, or the arrow keys and Space. ? for help");
    take_up_puzzle(player);
    return player;
}

void player_free(Player *player) {
    if (!player) return;
    room_remove_listener(player->room, &player->listener);
    player_act(player, (Action){.type = ACTION_LEAVE});
    room_free(player->draft);
    world_free(player->clipboard);
    preview_cache_clear(&player->gallery_preview);
    menu_close(&player->menu);
    prompt_free(&player->prompt);
    free(player->bindings.items);
    free(player->puzzles.results.items);
    free(player);
}

ActionResult player_act(Player *player, Action action) {
    if (player->kicked) return ACTION_REFUSED;
    action.player = player->number;
    action.beat = player_clock(player)->beat;
    const ActionResult result = player->draft && draft_takes(&action)
                                    ? draft_apply(player->draft, action)
                                    : room_apply(player->room, &action);
    if (result == ACTION_OUT_OF_MEMORY) player_notify(player, NOTICE_ERROR, "out of memory");
    const Refusal refusal = room_attempt(player->room)->refusal;
    if (action.type == ACTION_EDIT && refusal &&
        (result == ACTION_NO_EFFECT || refusal == REFUSAL_USED_UP))
        player_notify(player, NOTICE_INFO, "%s", refusal_text(refusal));
    if (result == ACTION_REFUSED) {
        player->refusal = room_refusal(player->room, player->number, action.type);
        player_notify(player, NOTICE_ERROR, "%s", player->refusal);
    }
    return result;
}

bool player_replace_world(Player *player, World *world, bool auto_resize) {
    player->notice = (Notice){0};
    return player_act(player, (Action){.type = ACTION_REPLACE, .replace = {world, auto_resize}}) ==
           ACTION_DONE;
}

void player_set_screen(Player *player, int cols, int rows) {
    const bool at_home =
        !player->cols || (!room_edits(player->room) && !player->stroke.source &&
                          cursor_is_home(&player->cursor, &player->camera, player_world(player)));
    const Point screen = usable_screen(cols, rows, player->restricted);
    player->cols = screen.x;
    player->rows = screen.y;
    camera_set_screen(&player->camera, player->cols, player->rows);
    player->camera.density = player_density(player);
    player_fill_screen(player);
    if (at_home)
        cursor_go_home(&player->cursor, &player->camera, player_world(player));
    else
        player_settle(player);
    player_show_hero(player);
}

void player_refit_camera(Player *player) {
    Camera *camera = &player->camera;
    const bool fits = camera->fits;
    camera_zoom(camera, player_world(player), camera->zoom, player->cursor.cell);
    camera->fits = fits;
    camera_settle(camera, player_world(player));
}

void player_fill_screen(Player *player) {
    player_act(player, (Action){.type = ACTION_SCREEN, .screen = player_capacity(player)});
}

void player_notify(Player *player, NoticeKind kind, const char *format, ...) {
    char text[sizeof player->notice.text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    player->notice = notice_make(kind, text, player_clock(player)->beat);
}

void player_expire_notice(Player *player) {
    if (player->notice.kind && player->notice.until <= player_clock(player)->beat)
        player->notice = (Notice){0};
}

uint64_t player_idle_beats(const Player *player) {
    const Notice *notice = &player->notice;
    if (!room_is_idle(player->room)) return 0;
    const uint64_t beat = player_clock(player)->beat;
    const uint64_t chat = members_idle_beats(room_members(player->room), beat);
    if (!notice->kind || notice->until == BEATS_FOREVER) return chat;
    return notice->until - beat < chat ? notice->until - beat : chat;
}

void player_open_menu(Player *player, MenuKind kind, const char *title) {
    menu_open(&player->menu, kind, title);
    player->notice = (Notice){0};
}

const PickerPreview *player_picker_preview(const Player *player) {
    const Menu *menu = &player->menu;
    if (menu->kind != MENU_PICKER || menu->selected < 0) return NULL;
    if (*player->gallery_preview.line) return &player->gallery_preview.preview;
    if (!player->files.preview) return NULL;
    return player->files.preview(player->files.context, menu->items[menu->selected].line);
}

ToolKind player_active_tool(const Player *player) {
    return player->stroke.source ? player->stroke.tool : player->tool.kind;
}

void player_choose_tool(Player *player, ToolKind tool) {
    if (tool == player->tool.kind) return;
    stroke_cancel(&player->stroke);
    player->tool.kind = tool;
    player->selection = (Rect){0};
}

void player_choose_material(Player *player, Kind material) {
    tool_set_material(&player->tool, player_world(player), material);
    if (!tool_paints(player->tool.kind)) player_choose_tool(player, TOOL_BRUSH);
}

void player_set_clipboard(Player *player, World *clip) {
    world_free(player->clipboard);
    player->clipboard = clip;
}

void player_show_hero(Player *player) {
    const Hero *hero = player_hero(player);
    if (!hero) return;
    const World *world = player_world(player);
    const Point moved = {hero->x - player->steering.place.x, hero->y - player->steering.place.y};
    player->steering.place = (Point){hero->x, hero->y};
    camera_track(&player->camera, world, (Point){hero->x, hero->y + HERO_HEIGHT / 2});
    cursor_carry(&player->cursor, &player->camera, world, moved);
}

void player_follow_hero(Player *player) {
    const Hero *hero = player_hero(player);
    if (hero && (hero->x != player->steering.place.x || hero->y != player->steering.place.y))
        player_show_hero(player);
}

Point player_target(const Player *player) {
    return cursor_target(&player->cursor, &player->camera, player_world(player));
}

Point player_machine(const Player *player) {
    return cursor_machine(&player->cursor, &player->camera, player_world(player));
}

const Material *player_machine_material(const Player *player) {
    const World *world = player_world(player);
    const Point at = player_machine(player);
    return &world_materials(world)->of[world_get(world, at.x, at.y).kind];
}

Kind player_target_material(const Player *player) {
    const Point target = player_target(player);
    return world_get(player_world(player), target.x, target.y).kind;
}

void player_settle(Player *player) {
    cursor_settle(&player->cursor, &player->camera, player_world(player),
                  player->stroke.source == STROKE_MOUSE);
}
