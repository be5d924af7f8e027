// How the world is shown, and which part of it.
#include "player/command.h"

static bool run_glyphs(Player *player, const char *argument, Error *error) {
    int index = (int)player->glyphs;
    if (!argument_choice(argument, glyphs_names, &index, error)) return false;
    player->glyphs = (Glyphs)index;
    return true;
}

static bool run_view(Player *player, const char *argument, Error *error) {
    int index = (int)player->lens;
    if (!argument_choice(argument, lens_names, &index, error)) return false;
    player->lens = (Lens)index;
    return true;
}

// The scales run from ZOOM_MAX downward.
static const char *const zoom_words[] = {"in",   "out",  "fit",   "16",  "8",   "4",
                                         "2",    "1",    "1/2",   "1/4", "1/8", "1/16",
                                         "1/32", "1/64", "1/128", NULL};
enum { WORD_IN, WORD_OUT, WORD_FIT, WORD_SCALES };

static bool run_zoom(Player *player, const char *argument, Error *error) {
    Camera *camera = &player->camera;
    const int before = camera->zoom;
    int word;
    if (!argument_word(argument, zoom_words, &word, error)) return false;
    const int steps[] = {[WORD_IN] = before + 1, [WORD_OUT] = before - 1, [WORD_FIT] = ZOOM_MIN};
    const int zoom = word < WORD_SCALES ? steps[word] : ZOOM_MAX - (word - WORD_SCALES);
    camera_zoom(camera, player_world(player), zoom, player->cursor.cell);
    player_settle(player);
    if (word == WORD_OUT && camera->zoom == before &&
        camera_shows_all(camera, player_world(player)))
        player_notify(player, NOTICE_INFO, "the whole world is in view; :resize makes it larger");
    return true;
}

// Moves the view by half its size. The cursor keeps its place on the screen.
static bool run_pan(Player *player, const char *argument, Error *error) {
    Camera *camera = &player->camera;
    const Rect before = camera_area(camera);
    const Point step = camera_step(camera);
    Point way;
    if (!argument_direction(argument, &way, error)) return false;
    camera->x += way.x * max_int(before.width / step.x / 2, 1) * step.x;
    camera->y += way.y * max_int(before.height / step.y / 2, 1) * step.y;
    camera_settle(camera, player_world(player));
    player->cursor.cell.x += camera->x - before.x;
    player->cursor.cell.y += camera->y - before.y;
    player_settle(player);
    return true;
}

static bool run_minimap(Player *player, const char *argument, Error *error) {
    return argument_switch(argument, &player->minimap, error);
}

static const Command commands[] = {
    {.name = "glyphs",
     .arguments = "[ascii|blocks]",
     .help = "letters or half blocks",
     .keys = KEYS({'g', NULL}),
     .run = run_glyphs,
     .words = glyphs_names},
    {.name = "view",
     .arguments = "[normal|heat|pressure|speed]",
     .help = "see heat, pressure, speed",
     .keys = KEYS({'v', NULL}),
     .run = run_view,
     .words = lens_names},
    {.name = "zoom",
     .arguments = "in|out|fit|SCALE",
     .help = "zoom in, out",
     .keys = KEYS({'z', "in"}, {'Z', "out"}),
     .run = run_zoom,
     .words = zoom_words},
    {.name = "pan",
     .arguments = "right|up|left|down",
     .help = "pan (and PageUp, PageDown)",
     .keys = KEYS({K_HOME, "left"}, {K_END, "right"}, {K_PAGE_UP, "up"}, {K_PAGE_DOWN, "down"}),
     .run = run_pan,
     .words = facing_names},
    {.name = "minimap",
     .arguments = "[on|off]",
     .help = "show or hide the map of a large world",
     .run = run_minimap,
     .words = switch_words},
    {0},
};

const CommandTable view_commands = {"view", commands};
