// How the world is shown, and which part of it.
#include "player/command.h"
#include "player/glyph_mode.h"

static bool run_glyphs(Player *player, const char *argument, Error *error) {
    char name[PROMPT_SIZE];
    const char *rest = argument_split(argument, name);
    if (!*argument || argument_is(argument, "next") || argument_is(argument, "previous")) {
        glyph_mode_step(player);
        return true;
    }
    int index, density = PIXELS_DENSITY;
    if (!argument_word(name, glyphs_names, &index, error)) return false;
    if (*rest && index != GLYPHS_PIXELS) return fail(error, "only pixels takes a number");
    if (*rest && !parse_int(rest, FINE_DENSITY, MAX_DENSITY, &density, error)) return false;
    glyph_mode_set(player, (Glyphs)index, density);
    return true;
}

static bool run_view(Player *player, const char *argument, Error *error) {
    int index = (int)player->view.lens;
    if (!argument_choice(argument, lens_names, &index, error)) return false;
    player->view.lens = (Lens)index;
    return true;
}

// The scales run from ZOOM_MAX downward.
static const char *const zoom_words[] = {"in",   "out",  "fit",   "16",  "8",   "4",
                                         "2",    "1",    "1/2",   "1/4", "1/8", "1/16",
                                         "1/32", "1/64", "1/128", NULL};
enum { WORD_IN, WORD_OUT, WORD_FIT, WORD_SCALES };

static bool run_zoom(Player *player, const char *argument, Error *error) {
    Camera *camera = &player->camera;
    const bool enlarged = camera->fit.cells;
    const int before = camera->zoom;
    int word;
    if (!argument_word(argument, zoom_words, &word, error)) return false;
    const int zoom = word == WORD_IN    ? camera_next_zoom(camera, 1)
                     : word == WORD_OUT ? camera_next_zoom(camera, -1)
                                        : ZOOM_MAX - (word - WORD_SCALES);
    if (word == WORD_FIT)
        camera_fit(camera, player_world(player), player->cursor.cell);
    else
        camera_zoom(camera, player_world(player), zoom, player->cursor.cell);
    player_settle(player);
    player_show_hero(player);
    if (word == WORD_OUT && camera->zoom == before && !enlarged &&
        camera_shows_all(camera, player_world(player)))
        player_notify(player, NOTICE_INFO, "the whole world is in view; :resize makes it larger");
    return true;
}

static bool centre_on(Player *player, const char *argument, Error *error) {
    const World *world = player_world(player);
    char x[PROMPT_SIZE];
    const char *y = argument_split(argument, x);
    Point cell;
    if (!parse_int(x, 0, world_width(world) - 1, &cell.x, error) ||
        !parse_int(y, 0, world_height(world) - 1, &cell.y, error))
        return false;
    camera_centre(&player->camera, world, cell);
    return true;
}

static bool pan_by_half(Player *player, const char *argument, Error *error) {
    Camera *camera = &player->camera;
    const Rect area = camera_area(camera);
    const Point step = camera_step(camera);
    Point way;
    if (!argument_direction(argument, &way, error)) return false;
    camera->x += way.x * max_int(area.width / step.x / 2, 1) * step.x;
    camera->y += way.y * max_int(area.height / step.y / 2, 1) * step.y;
    camera_settle(camera, player_world(player));
    return true;
}

// The cursor keeps its place on the screen.
static bool run_pan(Player *player, const char *argument, Error *error) {
    const Camera *camera = &player->camera;
    const Rect before = camera_area(camera);
    const bool to_cell = *argument >= '0' && *argument <= '9';
    if (!(to_cell ? centre_on : pan_by_half)(player, argument, error)) return false;
    player->cursor.cell.x += camera->x - before.x;
    player->cursor.cell.y += camera->y - before.y;
    player_settle(player);
    return true;
}

static bool run_minimap(Player *player, const char *argument, Error *error) {
    return argument_switch(argument, &player->view.minimap, error);
}

static bool run_light(Player *player, const char *argument, Error *error) {
    bool lit = !player->view.unlit;
    if (!argument_switch(argument, &lit, error)) return false;
    player->view.unlit = !lit;
    return true;
}

static const Command commands[] = {
    {.name = "glyphs",
     .arguments = "[ascii|blocks|fine|pixels]",
     .help = "letters, blocks or pixels",
     .keys = KEYS({'g', NULL}),
     .run = run_glyphs,
     .words = glyphs_names},
    {.name = "light",
     .arguments = "[on|off]",
     .help = "sky, light and shadow, or flat colours",
     .run = run_light,
     .words = switch_words},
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
     .arguments = "right|up|left|down|X Y",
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
