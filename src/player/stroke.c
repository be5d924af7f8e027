#include "player/stroke.h"

#include <stdlib.h>

enum { LARGEST_TIP = 4 * BRUSH_MAX_SIZE, WIND_REACH = 3 };

Edit stroke_edit(const Player *player, Point from) {
    static const Edit of_tool[TOOL_COUNT] = {
        [TOOL_BOX] = {.shape = SHAPE_BOX},           [TOOL_ELLIPSE] = {.shape = SHAPE_ELLIPSE},
        [TOOL_FILL] = {.shape = SHAPE_FLOOD},        [TOOL_SPRAY] = {.effect = EFFECT_SPRAY},
        [TOOL_REPLACE] = {.effect = EFFECT_REPLACE}, [TOOL_WIND] = {.effect = EFFECT_BLOW},
        [TOOL_OPERATE] = {.effect = EFFECT_OPERATE},
    };
    const ToolKind tool = player_active_tool(player);
    const Point to =
        tool == TOOL_FILL || tool == TOOL_OPERATE ? player_target(player) : player->cursor.cell;
    // Zoomed out, the tip keeps its size on the screen.
    const int span = camera_span(&player->camera);
    const int size = player->tool.size + (tool == TOOL_SPRAY || tool == TOOL_WIND ? WIND_REACH : 0);
    return (Edit){.kind = player->stroke.erasing ? KIND_AIR : player->tool.material,
                  .x0 = from.x,
                  .y0 = from.y,
                  .x1 = to.x,
                  .y1 = to.y,
                  .size = min_int((size - 1) * span + span / 2 + 1, LARGEST_TIP),
                  .shape = of_tool[tool].shape,
                  .effect = of_tool[tool].effect,
                  .square = player->tool.square,
                  .tall = player->camera.zoom <= 0,
                  .target = player->stroke.source ? player->stroke.target
                                                  : player_target_material(player),
                  .facing = player->tool.facing,
                  .vx = (int8_t)player->cursor.direction.x,
                  .vy = (int8_t)player->cursor.direction.y};
}

Rect stroke_area(const Player *player) {
    const Rect ends = rect_between(player->stroke.anchor, player->cursor.cell);
    const Rect low = camera_character(&player->camera, (Point){ends.x, ends.y});
    const Rect high = camera_character(&player->camera,
                                       (Point){ends.x + ends.width - 1, ends.y + ends.height - 1});
    const Point far = {high.x + high.width - 1, high.y + high.height - 1};
    return rect_between((Point){low.x, low.y}, point_within(player_world(player), far));
}

static void apply(Player *player, Edit edit) {
    Stroke *stroke = &player->stroke;
    const Action action = {.type = ACTION_EDIT, .new_step = !stroke->has_undo_step, .edit = edit};
    stroke->has_undo_step = player_act(player, action) != ACTION_OUT_OF_MEMORY;
}

static Edit pouring_edit(const Player *player) {
    Edit edit = stroke_edit(player, player->cursor.cell);
    if (edit.effect == EFFECT_PAINT) edit.effect = EFFECT_POUR;
    return edit;
}

void stroke_pour(Player *player) {
    if (stroke_is_pouring(&player->stroke)) apply(player, pouring_edit(player));
}

void stroke_hold(Player *player) {
    if (stroke_is_pouring(&player->stroke))
        player_act(player, (Action){.type = ACTION_HOLD, .edit = pouring_edit(player)});
    else
        player_act(player, (Action){.type = ACTION_RELEASE});
}

void stroke_move(Player *player, Point cell) {
    const Point from = player->cursor.cell;
    cursor_place(&player->cursor, &player->camera, player_world(player), cell);
    const int dx = player->cursor.cell.x - from.x, dy = player->cursor.cell.y - from.y;
    const int distance = max_int(abs(dx), abs(dy));
    if (!distance) return;
    if (player->stroke.source || !player->cursor.by_mouse)
        player->cursor.direction = (Point){dx * SPEED_MAX / distance, dy * SPEED_MAX / distance};
    if (stroke_is_pouring(&player->stroke)) apply(player, stroke_edit(player, from));
}

void stroke_press(Player *player, StrokeSource source, ToolKind tool, bool erasing) {
    stroke_cancel(&player->stroke);
    player->stroke.source = source;
    player->stroke.tool = tool;
    player->stroke.erasing = erasing;
    player->stroke.anchor = player->cursor.cell;
    player->stroke.target = player_target_material(player);
    if (tool == TOOL_SELECT) player->selection = (Rect){0};
    if (tool_pours(tool) || tool == TOOL_OPERATE)
        apply(player, stroke_edit(player, player->cursor.cell));
    if (tool == TOOL_PICK) player_choose_material(player, player->stroke.target);
}

void stroke_release(Player *player) {
    if (!player->stroke.source) return;
    if (player->stroke.tool == TOOL_SELECT) {
        player->selection = stroke_area(player);
        player_notify(player, NOTICE_INFO, "%dx%d selected: c copies, X cuts, F flips, R rotates",
                      player->selection.width, player->selection.height);
    } else if (player->stroke.tool == TOOL_PASTE) {
        clipboard_paste(player);
    } else if (player->stroke.tool == TOOL_FILL || tool_stretches(player->stroke.tool)) {
        apply(player, stroke_edit(player, player->stroke.anchor));
    }
    stroke_cancel(&player->stroke);
}

Rect clipboard_place(const Player *player) {
    const int width = world_width(player->clipboard), height = world_height(player->clipboard);
    const Point cursor = player->cursor.cell;
    // In whole characters, so that a copy looks as its original did.
    const Rect corner = camera_character(
        &player->camera, (Point){cursor.x - (width - 1) / 2, cursor.y - (height - 2) / 2});
    return (Rect){corner.x, corner.y, width, height};
}

void clipboard_paste(Player *player) {
    if (!player->clipboard) return;
    const Rect place = clipboard_place(player);
    player_act(player, (Action){.type = ACTION_PASTE,
                                .new_step = true,
                                .paste = {player->clipboard, {place.x, place.y}}});
}
