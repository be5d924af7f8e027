// Starting another world, and changing the bounds of this one.
#include "player/command.h"
#include "player/gallery.h"
#include "player/guest.h"
#include "player/puzzle_start.h"

#include <stdio.h>

static void replace_keeping_size(Player *player, World *world) {
    const bool automatic = room_auto_resizes(player->room);
    if (player_replace_world(player, world, automatic) && automatic)
        player->world_density = player->camera.density;
}

static bool run_reset(Player *player, const char *argument, Error *error) {
    (void)argument;
    if (player_puzzle(player)) {
        puzzle_start(player, NULL);
        return true;
    }
    World *world = gallery_empty_world(player, player_new_world_size(player),
                                       world_seed(player_world(player)), error);
    if (!world) return false;
    replace_keeping_size(player, world);
    if (!player->notice.kind) player_notify(player, NOTICE_INFO, "reset; u brings the world back");
    player_fill_screen(player);
    return true;
}

static void complete_scene(const Player *player, Completions *completions) {
    (void)player;
    gallery_complete(CATALOGUE_SCENES, completions);
}

static void complete_demo(const Player *player, Completions *completions) {
    (void)player;
    gallery_complete(CATALOGUE_DEMOS, completions);
}

static bool run_scene(Player *player, const char *argument, Error *error) {
    CatalogueEntry scene;
    if (!*argument) return gallery_open(player, CATALOGUE_SCENES, error);
    if (!catalogue_find(CATALOGUE_SCENES, argument, &scene, error)) return false;
    World *world = gallery_scene(player, &scene, error);
    player->opened_scene = world && player_replace_world(player, world, false);
    if (player->opened_scene && !player->notice.kind)
        player_notify(player, NOTICE_HINT, "%s", scene.advice);
    return world;
}

static bool run_demo(Player *player, const char *argument, Error *error) {
    CatalogueEntry demo;
    if (!player->demo.possible) return fail(error, "a demo cannot be played here");
    if (!*argument) return gallery_open(player, CATALOGUE_DEMOS, error);
    if (!catalogue_find(CATALOGUE_DEMOS, argument, &demo, error)) return false;
    stroke_cancel(&player->stroke);
    snprintf(player->demo.name, sizeof player->demo.name, "%s", demo.name);
    return true;
}

static void complete_landscape(const Player *player, Completions *completions) {
    (void)player;
    for (int i = 0; landscape_name(i); i++) completions_add(completions, landscape_name(i));
}

static bool run_generate(Player *player, const char *argument, Error *error) {
    if (!*argument) return gallery_open_landscapes(player, error);
    char name[PROMPT_SIZE];
    const char *rest = argument_split(argument, name);
    uint64_t seed = gallery_next_seed(player);
    const char *landscape;
    if (!argument_landscape(name, &landscape, error) ||
        (*rest && !parse_whole(rest, 0, UINT64_MAX, &seed, error)))
        return false;
    World *world = gallery_landscape(player, landscape, seed, error);
    if (world) replace_keeping_size(player, world);
    return world;
}

static const char *const edge_names[] = {"solid", "open", "wrap", NULL};

static bool run_edges(Player *player, const char *argument, Error *error) {
    int edges = (int)world_edges(player_world(player));
    if (!argument_choice(argument, edge_names, &edges, error)) return false;
    player_notify(player, NOTICE_INFO, "edges: %s", edge_names[edges]);
    player_act(player, (Action){.type = ACTION_EDGES, .edges = (Edges)edges});
    return true;
}

static bool run_collapse(Player *player, const char *argument, Error *error) {
    bool on = world_collapses(player_world(player));
    if (!argument_switch(argument, &on, error)) return false;
    player_notify(player, NOTICE_INFO, "collapse: %s", switch_words[on]);
    player_act(player, (Action){.type = ACTION_COLLAPSE, .on = on});
    return true;
}

static bool run_pressure(Player *player, const char *argument, Error *error) {
    bool on = world_has_pressure(player_world(player));
    if (!argument_switch(argument, &on, error)) return false;
    player_notify(player, NOTICE_INFO, "pressure: %s", switch_words[on]);
    player_act(player, (Action){.type = ACTION_PRESSURE, .on = on});
    return true;
}

static bool run_resize(Player *player, const char *argument, Error *error) {
    const bool automatic = argument_is(argument, "screen");
    if (automatic) player->world_density = player->camera.density;
    Point size = player_capacity(player);
    if (!automatic && !parse_world_size(argument, &size.x, &size.y, error)) return false;
    if (player->restricted && !guest_check_size(size, error)) return false;
    stroke_cancel(&player->stroke);
    const Action resize = {.type = ACTION_RESIZE, .resize = {size, automatic}};
    if (player_act(player, resize) != ACTION_DONE) return true;
    player_refit_camera(player);
    player_notify(player, NOTICE_INFO, "the world is %dx%d; u takes that back", size.x, size.y);
    return true;
}

static const Command commands[] = {
    {.name = "reset",
     .help = "empty the world; restart",
     .keys = KEYS({'r', NULL}),
     .run = run_reset},
    {.name = "scene",
     .arguments = "[NAME]",
     .help = "scenes",
     .keys = KEYS({'S', NULL}),
     .run = run_scene,
     .complete = complete_scene},
    {.name = "generate",
     .arguments = "[KIND [SEED]]",
     .help = "landscapes",
     .keys = KEYS({'G', NULL}),
     .shares_line = true,
     .run = run_generate,
     .complete = complete_landscape},
    {.name = "demo",
     .arguments = "[NAME]",
     .help = "watch a demo; the tour",
     .keys = KEYS({'D', NULL}, {'T', "tour"}),
     .run = run_demo,
     .complete = complete_demo},
    {.name = "edges",
     .arguments = "[solid|open|wrap]",
     .help = "what happens at the world's edges",
     .run = run_edges,
     .words = edge_names},
    {.name = "collapse",
     .arguments = "[on|off]",
     .help = "whether solids fall when cut off",
     .run = run_collapse,
     .words = switch_words},
    {.name = "pressure",
     .arguments = "[on|off]",
     .help = "whether trapped gas presses and runs out of oxygen",
     .run = run_pressure,
     .words = switch_words},
    {.name = "resize",
     .arguments = "WxH|screen",
     .help = "change the world's size",
     .run = run_resize,
     .words =
         WORDS("screen", "160x92", "320x184", "512x512", "1024x512", "2048x1024", "4096x2048")},
    {0},
};

const CommandTable world_commands = {"world", commands};
