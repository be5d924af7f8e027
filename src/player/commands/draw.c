// Drawing by coordinates, so that a script builds the same cells on any screen and at any zoom.
#include "io/lettering.h"
#include "player/command.h"

#include <stdlib.h>

typedef struct {
    Player *player;
    Edit edit;
    bool started; // its undo step
    bool inside;  // some of it was in the world
} Drawer;

static Drawer drawer_for(Player *player, Shape shape) {
    const Edit edit = {
        .size = 1, .shape = shape, .facing = player->tool.facing, .kind = player->tool.material};
    return (Drawer){.player = player, .edit = edit};
}

// A shape may reach outside the world, which cuts it off.
static bool take_coordinate(const char **rest, int *value, Error *error) {
    char word[PROMPT_SIZE], *end;
    *rest = argument_split(*rest, word);
    const long number = strtol(word, &end, 10);
    if (!*word) return fail(error, "a coordinate is missing");
    if (*end || number <= -WORLD_MAX_SIDE || number >= WORLD_MAX_SIDE)
        return fail(error, "expected a whole number from %d to %d, not '%.40s'", 1 - WORLD_MAX_SIDE,
                    WORLD_MAX_SIDE - 1, word);
    *value = (int)number;
    return true;
}

static bool take_point(const char **rest, Point *point, Error *error) {
    return take_coordinate(rest, &point->x, error) && take_coordinate(rest, &point->y, error);
}

static void note_inside(void *context, int y, int left, int right) {
    (void)y, (void)left, (void)right;
    *(bool *)context = true;
}

static void draw(Drawer *drawer, Point from, Point to) {
    Edit *edit = &drawer->edit;
    edit->x0 = from.x, edit->y0 = from.y, edit->x1 = to.x, edit->y1 = to.y;
    bool inside = false;
    edit_trace(player_world(drawer->player), edit, 0, note_inside, &inside);
    if (!inside) return;
    const Action action = {.type = ACTION_EDIT, .new_step = !drawer->started, .edit = *edit};
    drawer->started = player_act(drawer->player, action) != ACTION_OUT_OF_MEMORY;
    drawer->inside = true;
}

static bool check_inside(const Drawer *drawer, Error *error) {
    const World *world = player_world(drawer->player);
    return drawer->inside || fail(error, "that is outside the world, which is 0 0 to %d %d",
                                  world_width(world) - 1, world_height(world) - 1);
}

static bool draw_shape(Player *player, const char *argument, Shape outline, Shape filled,
                       Error *error) {
    Point from = {0}, to = {0};
    if (!take_point(&argument, &from, error) || !take_point(&argument, &to, error)) return false;
    if (*argument && (filled == outline || !argument_is(argument, "filled")))
        return fail(error, "expected %s after the coordinates, not '%.40s'",
                    filled == outline ? "nothing" : "'filled' or nothing", argument);
    Drawer drawer = drawer_for(player, *argument ? filled : outline);
    draw(&drawer, from, to);
    return check_inside(&drawer, error);
}

static bool run_line(Player *player, const char *argument, Error *error) {
    return draw_shape(player, argument, SHAPE_LINE, SHAPE_LINE, error);
}

static bool run_box(Player *player, const char *argument, Error *error) {
    return draw_shape(player, argument, SHAPE_BOX, SHAPE_BLOCK, error);
}

static bool run_ellipse(Player *player, const char *argument, Error *error) {
    return draw_shape(player, argument, SHAPE_ELLIPSE, SHAPE_DISC, error);
}

static void draw_span(void *context, int y, int left, int right) {
    draw(context, (Point){left, y}, (Point){right, y});
}

static bool run_text(Player *player, const char *argument, Error *error) {
    Point corner = {0};
    char words[PROMPT_SIZE];
    if (!take_point(&argument, &corner, error)) return false;
    argument_copy(argument, words);
    if (!*words) return fail(error, "there are no words after the coordinates");
    Drawer drawer = drawer_for(player, SHAPE_BLOCK);
    return lettering_trace(words, corner, draw_span, &drawer, error) &&
           check_inside(&drawer, error);
}

static const Command commands[] = {
    {.name = "line",
     .arguments = "X0 Y0 X1 Y1",
     .help = "draw a line from one cell to another",
     .run = run_line},
    {.name = "box",
     .arguments = "X0 Y0 X1 Y1 [filled]",
     .help = "draw a box with those corners",
     .run = run_box},
    {.name = "ellipse",
     .arguments = "X0 Y0 X1 Y1 [filled]",
     .help = "draw the ellipse that fits that box",
     .run = run_ellipse},
    {.name = "text",
     .arguments = "X Y WORDS",
     .help = "write words in the current material",
     .run = run_text},
    {0},
};

const CommandTable draw_commands = {"draw", commands};
