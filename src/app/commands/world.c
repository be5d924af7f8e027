// Starting another world, and changing the bounds of this one.
#include "app/change.h"
#include "app/files.h"
#include "app/growth.h"
#include "io/catalogue.h"
#include "io/formats.h"

#include <stdio.h>

static World *new_world_like(const World *old, uint64_t seed, Error *error) {
    World *world = world_new(world_materials(old), world_width(old), world_height(old), seed);
    if (world)
        world_set_edges(world, world_edges(old));
    else
        fail(error, "out of memory");
    return world;
}

static void replace_keeping_size(Game *game, World *world) {
    const bool automatic = game->automatic;
    if (game_replace_world(game, world)) change_automatic(game, automatic);
}

static bool run_reset(Game *game, const char *argument, Error *error) {
    (void)argument;
    World *world = new_world_like(game->world, world_seed(game->world), error);
    if (!world) return false;
    replace_keeping_size(game, world);
    if (!game->notice.kind) game_notify(game, NOTICE_INFO, "reset; u brings the world back");
    growth_follow_screen(game);
    hand_settle(game);
    return true;
}

static void complete_scene(const Game *game, Completions *completions) {
    (void)game;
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

static bool run_scene(Game *game, const char *argument, Error *error) {
    CatalogueEntry scene;
    if (!catalogue_find(CATALOGUE_SCENES, argument, &scene, error)) return false;
    const ImportOptions import_options = {.materials = game->materials,
                                          .seed = world_seed(game->world)};
    World *world = format_read(&scene.document, &import_options, error);
    if (world) game_replace_world(game, world);
    return world;
}

static void complete_landscape(const Game *game, Completions *completions) {
    (void)game;
    for (int i = 0; landscape_name(i); i++) completions_add(completions, landscape_name(i));
}

static bool run_generate(Game *game, const char *argument, Error *error) {
    char name[PROMPT_SIZE];
    const char *rest = argument_split(argument, name);
    // Asking again gives another one.
    uint64_t seed = world_seed(game->world) + (game->edits > 0);
    const char *landscape;
    if (!argument_landscape(name, &landscape, error) ||
        (*rest && !parse_whole(rest, 0, UINT64_MAX, &seed, error)))
        return false;
    World *world = new_world_like(game->world, seed, error);
    if (!world) return false;
    if (!world_generate(world, landscape)) {
        world_free(world);
        return fail(error, "out of memory");
    }
    replace_keeping_size(game, world);
    return true;
}

static const char *const edge_names[] = {"solid", "open", "wrap", NULL};

static bool run_edges(Game *game, const char *argument, Error *error) {
    int edges = (int)world_edges(game->world);
    if (!argument_choice(argument, edge_names, &edges, error)) return false;
    game_notify(game, NOTICE_INFO, "edges: %s", edge_names[edges]);
    if (edges == (int)world_edges(game->world) || !change_begin(game)) return true;
    world_set_edges(game->world, (Edges)edges);
    change_done(game);
    return true;
}

static bool run_resize(Game *game, const char *argument, Error *error) {
    const bool automatic = argument_is(argument, "screen");
    Point size = {game->camera.cols, 2 * game->camera.rows};
    if (!automatic && !parse_world_size(argument, &size.x, &size.y, error)) return false;
    const int shift = (size.x - world_width(game->world)) / 2;
    if (size.x < world_width(game->world) || size.y < world_height(game->world)) {
        files_flush(game);
        files_turn_page(game);
    }
    hand_cancel(&game->hand);
    if (!change_begin(game) || !change_size(game, size.x, size.y, shift)) return true;
    change_automatic(game, automatic);
    game->edits++;
    hand_settle(game);
    camera_zoom(&game->camera, game->world, game->camera.zoom, game->hand.cursor);
    game_notify(game, NOTICE_INFO, "the world is %dx%d; u takes that back", size.x, size.y);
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
    {.name = "resize",
     .arguments = "WxH|screen",
     .help = "change the world's size",
     .run = run_resize,
     .words =
         WORDS("screen", "160x92", "320x184", "512x512", "1024x512", "2048x1024", "4096x2048")},
    {0},
};

const CommandTable world_commands = {"world", commands};
