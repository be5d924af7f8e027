#include "player/stroke.h"

#include <stdlib.h>

enum { LARGEST_TIP = 4 * BRUSH_MAX_SIZE, WIND_REACH = 3, THROWN_AT_ONCE = 4 };

static Point tip_of(const Player *player) {
    return cursor_tip(&player->cursor, &player->camera);
}

// With the keys, a player who has a hero paints by its hand.
static bool is_thrown(const Player *player) {
    const ToolKind tool = player_active_tool(player);
    return player_hero(player) && player->stroke.source == STROKE_KEYS && !player->draft &&
           (tool == TOOL_BRUSH || tool == TOOL_SPRAY);
}

static Edit thrown_edit(const Player *player) {
    return (Edit){.effect = EFFECT_THROW,
                  .hero = (uint8_t)room_members(player->room)->of[player->number].hero,
                  .kind = player->tool.material,
                  .facing = player->tool.facing,
                  .size = THROWN_AT_ONCE,
                  .x0 = player_hero(player)->x,
                  .y0 = player_hero(player)->y,
                  .x1 = player->cursor.cell.x,
                  .y1 = player->cursor.cell.y};
}

Edit stroke_edit(const Player *player, Point from) {
    static const Edit of_tool[TOOL_COUNT] = {
        [TOOL_BOX] = {.shape = SHAPE_BOX},           [TOOL_ELLIPSE] = {.shape = SHAPE_ELLIPSE},
        [TOOL_FILL] = {.shape = SHAPE_FLOOD},        [TOOL_SPRAY] = {.effect = EFFECT_SPRAY},
        [TOOL_REPLACE] = {.effect = EFFECT_REPLACE}, [TOOL_WIND] = {.effect = EFFECT_BLOW},
        [TOOL_OPERATE] = {.effect = EFFECT_OPERATE},
    };
    if (is_thrown(player)) return thrown_edit(player);
    const ToolKind tool = player_active_tool(player);
    const Point to = tool == TOOL_FILL      ? player_target(player)
                     : tool == TOOL_OPERATE ? player_machine(player)
                                            : tip_of(player);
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
                  .tall = player->camera.density == 1 && camera_step(&player->camera).y > 1,
                  .target = player->stroke.source ? player->stroke.target
                                                  : player_target_material(player),
                  .facing = player->tool.facing,
                  .vx = (int8_t)player->cursor.direction.x,
                  .vy = (int8_t)player->cursor.direction.y};
}

Edit stroke_dab(const Player *player) {
    return stroke_edit(player, tip_of(player));
}

Rect stroke_area(const Player *player) {
    const Point anchor = player->stroke.anchor, size = player->stroke.anchor_size;
    const Rect first = {anchor.x - anchor.x % size.x, anchor.y - anchor.y % size.y, size.x, size.y};
    const Rect last = cursor_area(&player->cursor, &player->camera);
    const Point near = {min_int(first.x, last.x), min_int(first.y, last.y)};
    const Point far = {max_int(first.x + first.width, last.x + last.width) - 1,
                       max_int(first.y + first.height, last.y + last.height) - 1};
    return rect_between(near, point_within(player_world(player), far));
}

static void apply(Player *player, Edit edit) {
    Stroke *stroke = &player->stroke;
    const bool makes_hero =
        edit_paints(&edit) && world_materials(player_world(player))->of[edit.kind].hero;
    if (makes_hero && stroke->has_undo_step) return; // one for each stroke
    const Action action = {.type = ACTION_EDIT, .new_step = !stroke->has_undo_step, .edit = edit};
    const ActionResult result = player_act(player, action);
    stroke->has_undo_step = result != ACTION_OUT_OF_MEMORY;
    if (result == ACTION_REFUSED) stroke_cancel(stroke);
    if (makes_hero && result == ACTION_DONE && !player_hero(player))
        player_notify(player, NOTICE_HINT, "Press @ to be this hero");
}

static Edit pouring_edit(const Player *player) {
    Edit edit = stroke_dab(player);
    const bool makes_hero = world_materials(player_world(player))->of[edit.kind].hero;
    if (edit.effect == EFFECT_PAINT || (makes_hero && edit_paints(&edit)))
        edit.effect = EFFECT_POUR;
    if (edit.effect == EFFECT_THROW) edit.size = 1;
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

void stroke_move(Player *player, Point cell, bool exact) {
    const Point from = tip_of(player);
    if (exact)
        cursor_aim(&player->cursor, player_world(player), cell);
    else
        cursor_place(&player->cursor, &player->camera, player_world(player), cell);
    const int dx = tip_of(player).x - from.x, dy = tip_of(player).y - from.y;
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
    const Rect area = cursor_area(&player->cursor, &player->camera);
    player->stroke.anchor = tip_of(player);
    player->stroke.anchor_size = (Point){area.width, area.height};
    player->stroke.target = player_target_material(player);
    if (tool == TOOL_SELECT) player->selection = (Rect){0};
    if (tool_pours(tool) || tool == TOOL_OPERATE) apply(player, stroke_dab(player));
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
    const Point tip = tip_of(player);
    Cursor at_corner = player->cursor;
    at_corner.cell = (Point){tip.x - (width - 1) / 2, tip.y - (height - 2) / 2};
    // In whole characters, so that a copy looks as its original did.
    const Rect corner = cursor_area(&at_corner, &player->camera);
    return (Rect){corner.x, corner.y, width, height};
}

void clipboard_paste(Player *player) {
    if (!player->clipboard) return;
    const Rect place = clipboard_place(player);
    const Action paste = {
        .type = ACTION_PASTE, .new_step = true, .paste = {player->clipboard, {place.x, place.y}}};
    if (player_act(player, paste) != ACTION_NO_EFFECT) return;
    const char *refusal = room_refusal(player->room, player->number, ACTION_REPLACE);
    if (refusal)
        player_notify(player, NOTICE_ERROR, "not pasted, as it would add a material: %s", refusal);
    else
        player_notify(player, NOTICE_ERROR,
                      "not pasted: this world has no room for more kinds of material");
}
