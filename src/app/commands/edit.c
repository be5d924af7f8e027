// Undo, the selection and the clipboard.
#include "app/change.h"
#include "app/clipboard.h"

static bool run_undo(Game *game, const char *argument, Error *error) {
    (void)argument, (void)error;
    if (!change_undo(game)) game_notify(game, NOTICE_INFO, "nothing to undo");
    return true;
}

static bool run_redo(Game *game, const char *argument, Error *error) {
    (void)argument, (void)error;
    if (!change_redo(game)) game_notify(game, NOTICE_INFO, "nothing to redo");
    return true;
}

static bool is_selecting(const Game *game) {
    return game->hand.grip && game->hand.held == TOOL_SELECT;
}

static bool run_select(Game *game, const char *argument, Error *error) {
    int index;
    if (*argument && !argument_word(argument, WORDS("all"), &index, error)) return false;
    hand_take_tool(game, TOOL_SELECT);
    if (*argument) {
        hand_cancel(&game->hand);
        game->selection = rect_of_world(game->world);
    } else if (is_selecting(game)) {
        hand_release(game);
    } else {
        hand_press(game, GRIP_KEYS, TOOL_SELECT, false);
        game_notify(game, NOTICE_INFO, "move to the far corner, or drag; then c copies");
    }
    return true;
}

// A selection that is still being made counts as it stands.
static bool have_selection(Game *game, Error *error) {
    if (is_selecting(game)) hand_release(game);
    return game->selection.width || fail(error, "nothing is selected; x selects");
}

static bool set_clipboard(Game *game, World *clip, Error *error) {
    if (!clip) return fail(error, "out of memory");
    world_free(game->clipboard);
    game->clipboard = clip;
    return true;
}

static void erase(Game *game, Rect area) {
    const Edit edit = rect_as_edit(area, SHAPE_BLOCK);
    change_apply(game, &edit);
}

static bool run_copy(Game *game, const char *argument, Error *error) {
    (void)argument;
    return have_selection(game, error) &&
           set_clipboard(game, clip_copy(game->world, game->selection, TURN_NONE), error) &&
           command_run(game, "tool paste", error);
}

static bool run_delete(Game *game, const char *argument, Error *error) {
    (void)argument;
    if (!have_selection(game, error)) return false;
    if (change_begin(game)) erase(game, game->selection);
    return true;
}

static bool run_cut(Game *game, const char *argument, Error *error) {
    if (!have_selection(game, error)) return false;
    const Rect area = game->selection;
    if (!run_copy(game, argument, error)) return false;
    if (change_begin(game)) erase(game, area);
    return true;
}

static bool run_paste(Game *game, const char *argument, Error *error) {
    (void)argument;
    if (game->hand.tool != TOOL_PASTE) return command_run(game, "tool paste", error);
    clipboard_paste(game);
    return true;
}

// Turns the selected cells about their middle, or as near to it as keeps them all in the world.
static bool turn_selection(Game *game, Turn turn, Error *error) {
    const Rect area = game->selection;
    World *turned = clip_copy(game->world, area, turn);
    if (!turned) return fail(error, "out of memory");
    const int width = world_width(turned), height = world_height(turned);
    const int spare_x = world_width(game->world) - width,
              spare_y = world_height(game->world) - height;
    const bool fits = spare_x >= 0 && spare_y >= 0;
    if (fits && change_begin(game)) {
        const Point corner = {clamp_int(area.x + (area.width - width) / 2, 0, spare_x),
                              clamp_int(area.y + (area.height - height) / 2, 0, spare_y)};
        erase(game, area);
        clip_paste(turned, game->world, corner);
        change_done(game);
        game->selection = (Rect){corner.x, corner.y, width, height};
    }
    world_free(turned);
    return fits || fail(error, "turned, the selection would not fit in the world");
}

static bool turn_by(Game *game, const char *argument, const char *const *words, Turn first,
                    Error *error) {
    int index = 0;
    if (*argument && !argument_word(argument, words, &index, error)) return false;
    const Turn turn = (Turn)(first + index);
    if (game->hand.tool == TOOL_PASTE && game->clipboard)
        return set_clipboard(game, clip_copy(game->clipboard, rect_of_world(game->clipboard), turn),
                             error);
    return have_selection(game, error) && turn_selection(game, turn, error);
}

static const char *const flip_words[] = {"horizontal", "vertical", NULL};
static const char *const rotate_words[] = {"right", "left", NULL};

static bool run_flip(Game *game, const char *argument, Error *error) {
    return turn_by(game, argument, flip_words, TURN_MIRROR, error);
}

static bool run_rotate(Game *game, const char *argument, Error *error) {
    return turn_by(game, argument, rotate_words, TURN_CLOCKWISE, error);
}

static const Command commands[] = {
    {.name = "undo", .help = "undo", .keys = KEYS({'u', NULL}), .run = run_undo},
    {.name = "redo",
     .help = "redo",
     .keys = KEYS({'U', NULL}, {K_CTRL('r'), NULL}),
     .run = run_redo},
    {.name = "select",
     .arguments = "[all]",
     .help = "select",
     .keys = KEYS({'x', NULL}),
     .run = run_select},
    {.name = "copy", .help = "copy", .keys = KEYS({'c', NULL}), .run = run_copy},
    {.name = "cut", .help = "cut", .keys = KEYS({'X', NULL}), .run = run_cut},
    {.name = "delete",
     .help = "erase the selection",
     .keys = KEYS({K_DELETE, NULL}),
     .run = run_delete},
    {.name = "paste", .help = "paste", .keys = KEYS({'P', NULL}), .run = run_paste},
    {.name = "flip",
     .arguments = "[horizontal|vertical]",
     .help = "flip a selection or a copy",
     .keys = KEYS({'F', "horizontal"}, {'V', "vertical"}),
     .run = run_flip,
     .words = flip_words},
    {.name = "rotate",
     .arguments = "[right|left]",
     .help = "rotate it",
     .keys = KEYS({'R', "right"}),
     .run = run_rotate,
     .words = rotate_words},
    {0},
};

const CommandTable edit_commands = {"edit", commands};
