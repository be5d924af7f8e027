// Moving the cursor, and using a tool there, by the keys.
#include "player/command.h"
#include "player/hero_control.h"
#include "player/stroke.h"

enum { LEAP_COLS = 8, LEAP_ROWS = 4 };

static bool move_to(Player *player, Point cell, bool exact) {
    player->cursor.by_mouse = false;
    stroke_move(player, cell, exact);
    camera_follow(&player->camera, player_world(player), player->cursor.cell);
    return true;
}

static bool move_by(Player *player, const char *argument, int cols, int rows, Error *error) {
    Point way;
    if (!argument_direction(argument, &way, error)) return false;
    const Point step = camera_step(&player->camera), cursor = player->cursor.cell;
    return move_to(
        player, (Point){cursor.x + way.x * cols * step.x, cursor.y + way.y * rows * step.y}, false);
}

static bool run_move(Player *player, const char *argument, Error *error) {
    return move_by(player, argument, 1, 1, error);
}

static bool run_leap(Player *player, const char *argument, Error *error) {
    return move_by(player, argument, LEAP_COLS, LEAP_ROWS, error);
}

static bool run_goto(Player *player, const char *argument, Error *error) {
    char x[PROMPT_SIZE];
    const char *y = argument_split(argument, x);
    Point cell;
    return parse_int(x, 0, world_width(player_world(player)) - 1, &cell.x, error) &&
           parse_int(y, 0, world_height(player_world(player)) - 1, &cell.y, error) &&
           move_to(player, cell, true);
}

static bool tap(Player *player, ToolKind tool) {
    stroke_press(player, STROKE_KEYS, tool, false);
    stroke_release(player);
    return true;
}

static bool run_paint(Player *player, const char *argument, Error *error) {
    (void)argument, (void)error;
    if (stroke_is_pouring(&player->stroke)) {
        stroke_pour(player);
    } else if (player->stroke.source) {
        stroke_release(player);
    } else if (tool_stretches(player->tool.kind)) {
        stroke_press(player, STROKE_KEYS, player->tool.kind, false);
        player_notify(player, NOTICE_INFO, "move to the other end, then Space; Esc cancels");
    } else if (player->tool.kind == TOOL_PAN) {
        camera_centre(&player->camera, player_world(player), player->cursor.cell);
    } else {
        tap(player, player->tool.kind);
    }
    return true;
}

static bool run_pen(Player *player, const char *argument, Error *error) {
    bool down = player->stroke.source == STROKE_KEYS;
    if (!argument_switch(argument, &down, error)) return false;
    if (down == (player->stroke.source == STROKE_KEYS)) return true;
    if (!down)
        stroke_release(player);
    else if (tool_pours(player->tool.kind))
        stroke_press(player, STROKE_KEYS, player->tool.kind, false);
    else
        return run_paint(player, "", error);
    return true;
}

static bool run_pick(Player *player, const char *argument, Error *error) {
    (void)argument, (void)error;
    player_choose_material(player, player_target_material(player));
    return true;
}

static bool run_operate(Player *player, const char *argument, Error *error) {
    (void)argument;
    if (hero_control_use(player)) return true;
    const Material *material = player_machine_material(player);
    if (!material_is_flippable(material) && !material->directed)
        return fail(error, "no switch, valve or machine to turn under the cursor");
    return tap(player, TOOL_OPERATE);
}

static bool run_cancel(Player *player, const char *argument, Error *error) {
    (void)argument, (void)error;
    if (player->stroke.source)
        stroke_cancel(&player->stroke);
    else
        player_choose_tool(player, TOOL_BRUSH);
    player->selection = (Rect){0};
    player->notice = (Notice){0};
    return true;
}

static const Command commands[] = {
    {.name = "move",
     .arguments = "right|up|left|down",
     .help = "move the cursor (or arrows)",
     .keys = KEYS({'h', "left"}, {'j', "down"}, {'k', "up"}, {'l', "right"}, {K_LEFT, "left"},
                  {K_DOWN, "down"}, {K_UP, "up"}, {K_RIGHT, "right"}),
     .run = run_move,
     .words = facing_names},
    {.name = "leap",
     .arguments = "right|up|left|down",
     .help = "move it in big steps",
     .keys = KEYS({'H', "left"}, {'J', "down"}, {'K', "up"}, {'L', "right"}),
     .run = run_leap,
     .words = facing_names},
    {.name = "goto",
     .arguments = "X Y",
     .help = "move it to a cell, counted from the bottom left",
     .run = run_goto},
    {.name = "paint", .help = "paint once", .keys = KEYS({' ', NULL}), .run = run_paint},
    {.name = "pen",
     .arguments = "[on|off]",
     .help = "pen down, to pour, or up",
     .keys = KEYS({K_ENTER, NULL}),
     .run = run_pen,
     .words = switch_words},
    {.name = "pick", .help = "pick the material here", .keys = KEYS({'i', NULL}), .run = run_pick},
    {.name = "operate",
     .help = "work the machine here",
     .keys = KEYS({'f', NULL}),
     .run = run_operate},
    {.name = "cancel",
     .help = "cancel, back to the brush",
     .keys = KEYS({K_ESCAPE, NULL}),
     .run = run_cancel},
    {0},
};

const CommandTable cursor_commands = {"cursor", commands};
