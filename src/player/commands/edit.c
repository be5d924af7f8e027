// Undo, the selection and the clipboard.
#include "player/command.h"
#include "player/stroke.h"
#include "room/clip.h"

static bool retrace(Player *player, ActionType type, const char *verb) {
    const ActionResult result = player_act(player, (Action){.type = type});
    if (result == ACTION_NO_EFFECT) player_notify(player, NOTICE_INFO, "nothing to %s", verb);
    if (result == ACTION_TOO_LATE)
        player_notify(player, NOTICE_INFO, "too late to %s that stroke: its cells have all changed",
                      verb);
    return true;
}

static bool run_undo(Player *player, const char *argument, Error *error) {
    (void)argument, (void)error;
    return retrace(player, ACTION_UNDO, "undo");
}

static bool run_redo(Player *player, const char *argument, Error *error) {
    (void)argument, (void)error;
    return retrace(player, ACTION_REDO, "redo");
}

static bool is_selecting(const Player *player) {
    return player->stroke.source && player->stroke.tool == TOOL_SELECT;
}

static bool run_select(Player *player, const char *argument, Error *error) {
    int index;
    if (*argument && !argument_word(argument, WORDS("all"), &index, error)) return false;
    player_choose_tool(player, TOOL_SELECT);
    if (*argument) {
        stroke_cancel(&player->stroke);
        player->selection = rect_of_world(player_world(player));
    } else if (is_selecting(player)) {
        stroke_release(player);
    } else {
        stroke_press(player, STROKE_KEYS, TOOL_SELECT, false);
        player_notify(player, NOTICE_INFO, "move to the far corner, or drag; then c copies");
    }
    return true;
}

// A selection that is still being made counts as it stands.
static bool have_selection(Player *player, Error *error) {
    if (is_selecting(player)) stroke_release(player);
    return player->selection.width || fail(error, "nothing is selected; x selects");
}

static bool set_clipboard(Player *player, World *clip, Error *error) {
    if (!clip) return fail(error, "out of memory");
    player_set_clipboard(player, clip);
    return true;
}

// Starts an undo step. False if memory ran out.
static bool erase(Player *player, Rect area) {
    const Action action = {
        .type = ACTION_EDIT, .new_step = true, .edit = rect_as_edit(area, SHAPE_BLOCK)};
    return player_act(player, action) != ACTION_OUT_OF_MEMORY;
}

static bool run_copy(Player *player, const char *argument, Error *error) {
    (void)argument;
    return have_selection(player, error) &&
           set_clipboard(player, clip_copy(player_world(player), player->selection, TURN_NONE),
                         error) &&
           command_run(player, "tool paste", error);
}

static bool run_delete(Player *player, const char *argument, Error *error) {
    (void)argument;
    if (!have_selection(player, error)) return false;
    erase(player, player->selection);
    return true;
}

static bool run_cut(Player *player, const char *argument, Error *error) {
    if (!have_selection(player, error)) return false;
    const Rect area = player->selection;
    if (!run_copy(player, argument, error)) return false;
    erase(player, area);
    return true;
}

static bool run_paste(Player *player, const char *argument, Error *error) {
    (void)argument;
    if (player->tool.kind != TOOL_PASTE) return command_run(player, "tool paste", error);
    clipboard_paste(player);
    return true;
}

static bool is_same_area(Rect a, Rect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

// Turns the selected cells about their middle, or as near to it as keeps them all in the world.
static bool turn_selection(Player *player, Turn turn, Error *error) {
    const Rect from = player->selection, bounds = rect_of_world(player_world(player));
    Rect to = from;
    if (turn == TURN_CLOCKWISE || turn == TURN_ANTICLOCKWISE) {
        const int shift = (from.width - from.height) / 2;
        to = (Rect){from.x + shift, from.y - shift, from.height, from.width};
        if (is_same_area(from, player->rotation.to)) to = player->rotation.from;
        if (to.width > bounds.width || to.height > bounds.height)
            return fail(error, "turned, the selection would not fit in the world");
        to.x = clamp_int(to.x, 0, bounds.width - to.width);
        to.y = clamp_int(to.y, 0, bounds.height - to.height);
    }
    const Action action = {.type = ACTION_TURN, .turn = {from, {to.x, to.y}, turn}};
    if (player_act(player, action) != ACTION_DONE || is_same_area(from, to)) return true;
    player->rotation.from = from;
    player->rotation.to = player->selection = to;
    return true;
}

static bool turn_by(Player *player, const char *argument, const char *const *words, Turn first,
                    Error *error) {
    int index = 0;
    if (*argument && !argument_word(argument, words, &index, error)) return false;
    const Turn turn = (Turn)(first + index);
    if (player->tool.kind == TOOL_PASTE && player->clipboard)
        return set_clipboard(
            player, clip_copy(player->clipboard, rect_of_world(player->clipboard), turn), error);
    return have_selection(player, error) && turn_selection(player, turn, error);
}

static const char *const flip_words[] = {"horizontal", "vertical", NULL};
static const char *const rotate_words[] = {"right", "left", NULL};

static bool run_flip(Player *player, const char *argument, Error *error) {
    return turn_by(player, argument, flip_words, TURN_MIRROR, error);
}

static bool run_rotate(Player *player, const char *argument, Error *error) {
    return turn_by(player, argument, rotate_words, TURN_CLOCKWISE, error);
}

static const Command commands[] = {
    {.name = "undo", .help = "undo", .keys = KEYS({'u', NULL}), .run = run_undo},
    {.name = "redo",
     .help = "redo",
     .keys = KEYS({'U', NULL}, {K_CTRL('r'), NULL}),
     .shares_line = true,
     .run = run_redo},
    {.name = "select",
     .arguments = "[all]",
     .help = "select",
     .keys = KEYS({'x', NULL}),
     .run = run_select},
    {.name = "copy",
     .help = "copy",
     .keys = KEYS({'c', NULL}),
     .shares_line = true,
     .run = run_copy},
    {.name = "cut", .help = "cut", .keys = KEYS({'X', NULL}), .shares_line = true, .run = run_cut},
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
