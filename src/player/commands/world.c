// Starting another world, and changing the bounds of this one.
#include "io/catalogue.h"
#include "io/formats.h"
#include "player/command.h"
#include "player/guest.h"

#include <stdio.h>

static World *new_world_like(const World *old, uint64_t seed, Error *error) {
    World *world = world_new(world_materials(old), world_width(old), world_height(old), seed);
    if (!world) {
        fail(error, "out of memory");
        return NULL;
    }
    world_set_edges(world, world_edges(old));
    world_set_collapse(world, world_collapses(old));
    return world;
}

static void replace_keeping_size(Player *player, World *world) {
    player_replace_world(player, world, room_auto_resizes(player->room));
}

static bool run_reset(Player *player, const char *argument, Error *error) {
    (void)argument;
    World *world = new_world_like(player_world(player), world_seed(player_world(player)), error);
    if (!world) return false;
    replace_keeping_size(player, world);
    if (!player->notice.kind) player_notify(player, NOTICE_INFO, "reset; u brings the world back");
    player_fill_screen(player);
    return true;
}

static void complete_scene(const Player *player, Completions *completions) {
    (void)player;
    CatalogueEntry scene;
    for (int i = 0; catalogue_get(CATALOGUE_SCENES, i, &scene); i++)
        completions_add(completions, scene.name);
}

static void describe_scene(const char *choice, char *about, size_t size) {
    CatalogueEntry scene;
    Error error;
    if (catalogue_find(CATALOGUE_SCENES, choice, &scene, &error))
        snprintf(about, size, "%s", scene.about);
}

static bool run_scene(Player *player, const char *argument, Error *error) {
    CatalogueEntry scene;
    if (!catalogue_find(CATALOGUE_SCENES, argument, &scene, error)) return false;
    const ImportOptions import_options = {.materials = room_materials(player->room),
                                          .seed = world_seed(player_world(player))};
    World *world = format_read(&scene.document, &import_options, error);
    if (world) player_replace_world(player, world, false);
    return world;
}

static void complete_landscape(const Player *player, Completions *completions) {
    (void)player;
    for (int i = 0; landscape_name(i); i++) completions_add(completions, landscape_name(i));
}

static bool run_generate(Player *player, const char *argument, Error *error) {
    char name[PROMPT_SIZE];
    const char *rest = argument_split(argument, name);
    // Asking again gives another one.
    uint64_t seed = world_seed(player_world(player)) + (room_edits(player->room) > 0);
    const char *landscape;
    if (!argument_landscape(name, &landscape, error) ||
        (*rest && !parse_whole(rest, 0, UINT64_MAX, &seed, error)))
        return false;
    World *world = new_world_like(player_world(player), seed, error);
    if (!world) return false;
    if (!world_generate(world, landscape)) {
        world_free(world);
        return fail(error, "out of memory");
    }
    replace_keeping_size(player, world);
    return true;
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

static bool run_resize(Player *player, const char *argument, Error *error) {
    const bool automatic = argument_is(argument, "screen");
    Point size = camera_capacity(&player->camera);
    if (!automatic && !parse_world_size(argument, &size.x, &size.y, error)) return false;
    if (player->restricted && !guest_check_size(size, error)) return false;
    stroke_cancel(&player->stroke);
    const Action resize = {.type = ACTION_RESIZE, .resize = {size, automatic}};
    if (player_act(player, resize) != ACTION_DONE) return true;
    camera_zoom(&player->camera, player_world(player), player->camera.zoom, player->cursor.cell);
    player_notify(player, NOTICE_INFO, "the world is %dx%d; u takes that back", size.x, size.y);
    return true;
}

static const Command commands[] = {
    {.name = "reset", .help = "empty the world", .keys = KEYS({'r', NULL}), .run = run_reset},
    {.name = "scene",
     .arguments = "NAME",
     .help = "open a built-in scene",
     .run = run_scene,
     .complete = complete_scene,
     .describe = describe_scene},
    {.name = "generate",
     .arguments = "KIND [SEED]",
     .help = "make a landscape",
     .run = run_generate,
     .complete = complete_landscape},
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
    {.name = "resize",
     .arguments = "WxH|screen",
     .help = "change the world's size",
     .run = run_resize,
     .words =
         WORDS("screen", "160x92", "320x184", "512x512", "1024x512", "2048x1024", "4096x2048")},
    {0},
};

const CommandTable world_commands = {"world", commands};
