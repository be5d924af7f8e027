#include "app/hand.h"

#include "app/change.h"
#include "app/clipboard.h"

#include <stdlib.h>

enum { LARGEST_TIP = 4 * BRUSH_MAX_SIZE, WIND_REACH = 3 };

const char *const tool_names[] = {"brush",   "line",    "box",   "ellipse", "fill",
                                  "spray",   "replace", "wind",  "pick",    "inspect",
                                  "operate", "select",  "paste", "pan",     NULL};
const char *const facing_names[] = {"right", "up", "left", "down", NULL};

bool tool_paints(Tool tool) {
    return tool <= TOOL_REPLACE;
}

bool tool_pours(Tool tool) {
    return tool == TOOL_BRUSH || tool == TOOL_SPRAY || tool == TOOL_REPLACE || tool == TOOL_WIND;
}

bool tool_stretches(Tool tool) {
    return tool == TOOL_LINE || tool == TOOL_BOX || tool == TOOL_ELLIPSE || tool == TOOL_SELECT;
}

Tool hand_tool(const Hand *hand) {
    return hand->grip ? hand->held : hand->tool;
}

bool hand_is_pouring(const Hand *hand) {
    return hand->grip && tool_pours(hand->held);
}

Point hand_subject(const Game *game) {
    const Point lower = game->hand.cursor, upper = {lower.x, lower.y + 1};
    if (game->camera.zoom > 0 || world_get(game->world, lower.x, lower.y).kind) return lower;
    return world_get(game->world, upper.x, upper.y).kind ? upper : lower;
}

Kind hand_subject_kind(const Game *game) {
    const Point subject = hand_subject(game);
    return world_get(game->world, subject.x, subject.y).kind;
}

Edit hand_edit(const Game *game, Point from) {
    static const Edit of_tool[TOOL_COUNT] = {
        [TOOL_BOX] = {.shape = SHAPE_BOX},           [TOOL_ELLIPSE] = {.shape = SHAPE_ELLIPSE},
        [TOOL_FILL] = {.shape = SHAPE_FLOOD},        [TOOL_SPRAY] = {.effect = EFFECT_SPRAY},
        [TOOL_REPLACE] = {.effect = EFFECT_REPLACE}, [TOOL_WIND] = {.effect = EFFECT_BLOW},
        [TOOL_OPERATE] = {.effect = EFFECT_OPERATE},
    };
    const Hand *hand = &game->hand;
    const Tool tool = hand_tool(hand);
    const Point to = tool == TOOL_FILL || tool == TOOL_OPERATE ? hand_subject(game) : hand->cursor;
    // Zoomed out, the tip keeps its size on the screen.
    const int span = camera_span(&game->camera);
    const int size = hand->size + (tool == TOOL_SPRAY || tool == TOOL_WIND ? WIND_REACH : 0);
    return (Edit){.kind = hand->erasing ? KIND_AIR : hand->kind,
                  .x0 = from.x,
                  .y0 = from.y,
                  .x1 = to.x,
                  .y1 = to.y,
                  .size = min_int((size - 1) * span + span / 2 + 1, LARGEST_TIP),
                  .shape = of_tool[tool].shape,
                  .effect = of_tool[tool].effect,
                  .square = hand->square,
                  .tall = game->camera.zoom <= 0,
                  .target = hand->grip ? hand->target : hand_subject_kind(game),
                  .facing = hand->facing,
                  .vx = (int8_t)hand->breeze.x,
                  .vy = (int8_t)hand->breeze.y};
}

Rect hand_area(const Game *game) {
    const Rect ends = rect_between(game->hand.anchor, game->hand.cursor);
    const Rect low = camera_character(&game->camera, (Point){ends.x, ends.y});
    const Rect high =
        camera_character(&game->camera, (Point){ends.x + ends.width - 1, ends.y + ends.height - 1});
    const Point far = {high.x + high.width - 1, high.y + high.height - 1};
    return rect_between((Point){low.x, low.y}, point_within(game->world, far));
}

void hand_place(Game *game, Point cell) {
    const Rect character = camera_character(&game->camera, point_within(game->world, cell));
    const Point middle = {character.x + character.width / 2,
                          character.y + (character.height - 1) / 2};
    game->hand.cursor = point_within(game->world, middle);
}

Point hand_cell_at(const Game *game, int col, int row) {
    const Camera *camera = &game->camera;
    return camera_cell(camera, clamp_int(col, 0, camera->cols - 1),
                       2 * clamp_int(row, 0, camera->rows - 1) + 1);
}

void hand_settle(Game *game) {
    Hand *hand = &game->hand;
    camera_settle(&game->camera, game->world);
    if (hand->grip == GRIP_MOUSE) {
        hand_place(game, hand_cell_at(game, hand->pointer.x, hand->pointer.y));
    } else {
        hand_place(game, hand->cursor);
        camera_follow(&game->camera, game->world, hand->cursor);
    }
}

static Point home(const Game *game) {
    const World *world = game->world;
    const int x = world_width(world) / 2, height = world_height(world);
    const int view = min_int(camera_area(&game->camera).height, height);
    int ground = height > 2 * view ? height - 1 : 0;
    while (ground > 0 && !world_get(world, x, ground).kind) ground--;
    return (Point){x, clamp_int(ground + view / 2, view, height) - 1 - view / 8};
}

bool hand_is_home(const Game *game) {
    return rect_contains(camera_character(&game->camera, game->hand.cursor), home(game));
}

void hand_go_home(Game *game) {
    const Rect view = camera_area(&game->camera);
    const Point cell = home(game);
    hand_place(game, cell);
    game->camera.x = cell.x - view.width / 2;
    game->camera.y = cell.y + 1 + view.height / 8 - view.height;
    hand_settle(game);
}

static void apply(Game *game, Edit edit) {
    Hand *hand = &game->hand;
    if (!hand->edited) hand->edited = change_begin(game);
    hand->fruitless = !(hand->edited && change_apply(game, &edit)) && world_is_still(game->world);
}

void hand_pour(Game *game) {
    Edit edit = hand_edit(game, game->hand.cursor);
    if (edit.effect == EFFECT_PAINT) edit.effect = EFFECT_POUR;
    if (hand_is_pouring(&game->hand)) apply(game, edit);
}

void hand_move(Game *game, Point cell) {
    Hand *hand = &game->hand;
    const Point from = hand->cursor;
    hand_place(game, cell);
    const int dx = hand->cursor.x - from.x, dy = hand->cursor.y - from.y;
    const int distance = max_int(abs(dx), abs(dy));
    if (!distance) return;
    if (hand->grip || !hand->by_mouse)
        hand->breeze = (Point){dx * SPEED_MAX / distance, dy * SPEED_MAX / distance};
    if (hand_is_pouring(hand)) apply(game, hand_edit(game, from));
}

void hand_press(Game *game, Grip grip, Tool tool, bool erasing) {
    Hand *hand = &game->hand;
    hand_cancel(hand);
    hand->grip = grip;
    hand->held = tool;
    hand->erasing = erasing;
    hand->anchor = hand->cursor;
    hand->target = hand_subject_kind(game);
    if (tool == TOOL_SELECT) game->selection = (Rect){0};
    if (tool_pours(tool) || tool == TOOL_OPERATE) apply(game, hand_edit(game, hand->cursor));
    if (tool == TOOL_PICK) hand_take_material(game, hand->target);
}

void hand_release(Game *game) {
    Hand *hand = &game->hand;
    if (!hand->grip) return;
    if (hand->held == TOOL_SELECT) {
        game->selection = hand_area(game);
        game_notify(game, NOTICE_INFO, "%dx%d selected: c copies, X cuts, F flips, R rotates",
                    game->selection.width, game->selection.height);
    } else if (hand->held == TOOL_PASTE) {
        clipboard_paste(game);
    } else if (hand->held == TOOL_FILL || tool_stretches(hand->held)) {
        apply(game, hand_edit(game, hand->anchor));
    }
    hand_cancel(hand);
}

void hand_cancel(Hand *hand) {
    hand->grip = GRIP_NONE;
    hand->erasing = hand->edited = hand->fruitless = false;
}

void hand_take_tool(Game *game, Tool tool) {
    if (tool == game->hand.tool) return;
    hand_cancel(&game->hand);
    game->hand.tool = tool;
    game->selection = (Rect){0};
}

void hand_take_material(Game *game, Kind kind) {
    game->hand.kind = kind;
    if (!tool_paints(game->hand.tool)) hand_take_tool(game, TOOL_BRUSH);
}
