#include "player/gallery.h"

#include "io/materials.h"
#include "io/puzzle/builtin.h"
#include "player/argument.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The preview of a larger world's landscape is only a sample of the kind, so that it is quick.
enum { SAMPLE_WIDTH = 256, SAMPLE_HEIGHT = 128 };

static const struct {
    const char *title, *command;
} galleries[] = {
    [CATALOGUE_SCENES] = {"Scenes", "scene"},
    [CATALOGUE_DEMOS] = {"Demos", "demo"},
    [CATALOGUE_PUZZLES] = {"Puzzles", "puzzle"},
};

bool gallery_add(Menu *menu, CatalogueKind kind, const char *group) {
    bool added = true;
    CatalogueEntry entry;
    for (int i = 0; catalogue_get(kind, i, &entry); i++) {
        MenuItem item = {0};
        char line[PROMPT_SIZE];
        snprintf(item.label, sizeof item.label, "%s", entry.name);
        snprintf(item.group, sizeof item.group, "%s", group);
        snprintf(item.about, sizeof item.about, "%s", entry.about);
        snprintf(line, sizeof line, "%s %s", galleries[kind].command, entry.name);
        added &= menu_add(menu, &item, line);
    }
    return added;
}

bool gallery_open(Player *player, CatalogueKind kind, Error *error) {
    player_open_menu(player, MENU_PICKER, galleries[kind].title);
    return gallery_add(&player->menu, kind, "") || fail(error, "out of memory");
}

bool gallery_open_landscapes(Player *player, Error *error) {
    player_open_menu(player, MENU_PICKER, "Landscapes");
    for (int i = 0; landscape_name(i); i++) {
        MenuItem item = {.about = "A new one each time, with ores, oil, gas and lava to dig for"};
        char line[PROMPT_SIZE];
        snprintf(item.label, sizeof item.label, "%s", landscape_name(i));
        snprintf(line, sizeof line, "generate %s", item.label);
        if (!menu_add(&player->menu, &item, line)) return fail(error, "out of memory");
    }
    return true;
}

// A result changes no size and no order, so a recording's keys choose the same for anyone.
bool gallery_open_puzzles(Player *player, Error *error) {
    if (!gallery_open(player, CATALOGUE_PUZZLES, error)) return false;
    Menu *menu = &player->menu;
    const Puzzle *present = player_puzzle(player);
    for (MenuItem *item = menu->items; item && item < menu->items + menu->count; item++) {
        const bool solved = puzzle_results_find(&player->puzzles.results, item->label) >= 0;
        snprintf(item->keys, sizeof item->keys, "[%c]", solved ? 'x' : ' ');
        if (present && strcmp(present->id, item->label) == 0)
            menu->selected = (int)(item - menu->items);
    }
    const bool added =
        !present || menu_add(menu,
                             &(MenuItem){.label = "leave the puzzles",
                                         .about = "Go to an empty world, to play freely"},
                             "puzzle none");
    return added || fail(error, "out of memory");
}

void gallery_complete(CatalogueKind kind, Completions *completions) {
    CatalogueEntry entry;
    for (int i = 0; catalogue_get(kind, i, &entry); i++) completions_add(completions, entry.name);
}

World *gallery_scene(const Player *player, const CatalogueEntry *scene, Error *error) {
    const ImportOptions options = {.materials = room_materials(player->room),
                                   .seed = world_seed(player_world(player))};
    return catalogue_read_scene(scene, options, error);
}

// The player's own materials, and any others that came with the present world, if they fit.
static World *new_world(const Player *player, Point size, uint64_t seed) {
    const Materials *present = world_materials(player_world(player));
    Materials *materials = malloc(sizeof *materials);
    if (!materials) return NULL;
    *materials = *room_materials(player->room);
    bool foreign[MAX_KINDS + 1] = {0};
    for (int kind = 0; kind < present->count; kind++)
        foreign[kind] = !present->of[kind].origin &&
                        !materials_find(materials, present->of[kind].name, &(Kind){0});
    if (memchr(foreign, true, sizeof foreign))
        materials_add(materials, present, foreign, "this world", &(Error){0});
    World *world = world_new(materials, size.x, size.y, seed);
    free(materials);
    return world;
}

World *gallery_empty_world(const Player *player, Point size, uint64_t seed, Error *error) {
    const World *like = player_world(player);
    World *world = new_world(player, size, seed);
    if (!world) return fail(error, "out of memory"), NULL;
    world_set_edges(world, world_edges(like));
    world_set_collapse(world, world_collapses(like));
    world_set_pressure(world, world_has_pressure(like));
    return world;
}

static World *make_landscape(const Player *player, Point size, const char *name, uint64_t seed,
                             Error *error) {
    World *world = gallery_empty_world(player, size, seed, error);
    if (world && world_generate(world, name)) return world;
    world_free(world);
    return fail(error, "out of memory"), NULL;
}

World *gallery_landscape(const Player *player, const char *name, uint64_t seed, Error *error) {
    return make_landscape(player, player_new_world_size(player), name, seed, error);
}

uint64_t gallery_next_seed(const Player *player) {
    return world_seed(player_world(player)) + (room_edits(player->room) > 0);
}

static World *preview_scene(const Player *player, const char *name, Error *caption) {
    CatalogueEntry scene;
    // A demo may have no scene of its own name.
    if (!catalogue_find(CATALOGUE_SCENES, name, &scene, &(Error){0})) return NULL;
    return gallery_scene(player, &scene, caption);
}

static World *preview_landscape(const Player *player, const char *name, Error *caption) {
    const World *like = player_world(player);
    const Point size = {min_int(world_width(like), SAMPLE_WIDTH),
                        min_int(world_height(like), SAMPLE_HEIGHT)};
    return make_landscape(player, size, name, gallery_next_seed(player), caption);
}

static World *preview_puzzle(const Player *player, const char *name, Error *caption) {
    Puzzle *puzzle = puzzle_builtin(name, 1, &(Error){0});
    if (!puzzle) return NULL;
    const int best = puzzle_results_find(&player->puzzles.results, name);
    snprintf(caption->text, sizeof caption->text, best < 0 ? "%s" : "%s: solved with %d",
             puzzle->title, best);
    World *world = puzzle->world;
    puzzle->world = NULL;
    puzzle_free(puzzle);
    return world;
}

void gallery_update_preview(Player *player) {
    const Menu *menu = &player->menu;
    PreviewCache *cache = &player->gallery_preview;
    const bool shown = menu->kind == MENU_PICKER && menu->selected >= 0;
    const char *line = shown ? menu->items[menu->selected].line : "";
    if (strcmp(line, cache->line) == 0) return;
    preview_cache_clear(cache);
    char command[PROMPT_SIZE];
    const char *name = argument_split(line, command);
    PickerPreview *preview = &cache->preview;
    if (argument_is(command, "scene") || argument_is(command, "demo"))
        preview->world = preview_scene(player, name, &preview->caption);
    else if (argument_is(command, "puzzle"))
        preview->world = preview_puzzle(player, name, &preview->caption);
    else if (argument_is(command, "generate"))
        preview->world = preview_landscape(player, name, &preview->caption);
    else
        return;
    snprintf(cache->line, sizeof cache->line, "%s", line);
}
