// Moving the cursor, and using a tool there, by the keys.
#include "app/game.h"

enum { LEAP_COLS = 8, LEAP_ROWS = 4 };

static bool move_to(Game *game, Point cell) {
    game->hand.by_mouse = false;
    hand_move(game, cell);
    camera_follow(&game->camera, game->world, game->hand.cursor);
    return true;
}

static bool move_by(Game *game, const char *argument, int cols, int rows, Error *error) {
    Point way;
    if (!argument_direction(argument, &way, error)) return false;
    const Point step = camera_step(&game->camera), cursor = game->hand.cursor;
    return move_to(game,
                   (Point){cursor.x + way.x * cols * step.x, cursor.y + way.y * rows * step.y});
}

static bool run_move(Game *game, const char *argument, Error *error) {
    return move_by(game, argument, 1, 1, error);
}

static bool run_leap(Game *game, const char *argument, Error *error) {
    return move_by(game, argument, LEAP_COLS, LEAP_ROWS, error);
}

static bool run_goto(Game *game, const char *argument, Error *error) {
    char x[PROMPT_SIZE];
    const char *y = argument_split(argument, x);
    Point cell;
    return parse_int(x, 0, world_width(game->world) - 1, &cell.x, error) &&
           parse_int(y, 0, world_height(game->world) - 1, &cell.y, error) && move_to(game, cell);
}

static bool tap(Game *game, Tool tool) {
    hand_press(game, GRIP_KEYS, tool, false);
    hand_release(game);
    return true;
}

static bool run_paint(Game *game, const char *argument, Error *error) {
    (void)argument, (void)error;
    Hand *hand = &game->hand;
    if (hand_is_pouring(hand)) {
        hand_pour(game);
    } else if (hand->grip) {
        hand_release(game);
    } else if (tool_stretches(hand->tool)) {
        hand_press(game, GRIP_KEYS, hand->tool, false);
        game_notify(game, NOTICE_INFO, "move to the other end, then Space; Esc cancels");
    } else if (hand->tool == TOOL_PAN) {
        camera_centre(&game->camera, game->world, hand->cursor);
    } else {
        tap(game, hand->tool);
    }
    return true;
}

static bool run_pen(Game *game, const char *argument, Error *error) {
    Hand *hand = &game->hand;
    bool down = hand->grip == GRIP_KEYS;
    if (!argument_switch(argument, &down, error)) return false;
    if (down == (hand->grip == GRIP_KEYS)) return true;
    if (!down)
        hand_release(game);
    else if (tool_pours(hand->tool))
        hand_press(game, GRIP_KEYS, hand->tool, false);
    else
        return run_paint(game, "", error);
    return true;
}

static bool run_pick(Game *game, const char *argument, Error *error) {
    (void)argument, (void)error;
    hand_take_material(game, hand_subject_kind(game));
    return true;
}

static bool run_operate(Game *game, const char *argument, Error *error) {
    (void)argument;
    const Material *material = &world_materials(game->world)->of[hand_subject_kind(game)];
    if (!material_is_flippable(material) && !material->directed)
        return fail(error, "no switch, valve or machine to turn under the cursor");
    return tap(game, TOOL_OPERATE);
}

static bool run_cancel(Game *game, const char *argument, Error *error) {
    (void)argument, (void)error;
    if (game->hand.grip)
        hand_cancel(&game->hand);
    else
        hand_take_tool(game, TOOL_BRUSH);
    game->selection = (Rect){0};
    game->notice = (Notice){0};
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
