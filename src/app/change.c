#include "app/change.h"

#include "app/history.h"

#include <stdio.h>

static bool have_memory(Game *game, bool enough) {
    if (!enough) game_notify(game, NOTICE_ERROR, "out of memory");
    return enough;
}

bool change_begin(Game *game) {
    return have_memory(game, history_checkpoint(game->history, game->world));
}

bool change_apply(Game *game, const Edit *edit) {
    const bool changed = history_edit(game->history, game->world, edit);
    game->edits += changed;
    return changed;
}

void change_done(Game *game) {
    history_changed(game->history, game->world);
    game->edits++;
}

bool change_size(Game *game, int width, int height, int shift) {
    if (!have_memory(game, world_resize(game->world, width, height, shift))) return false;
    history_replaced(game->history, game->world);
    game->hand.cursor.x += shift;
    game->hand.anchor =
        point_within(game->world, (Point){game->hand.anchor.x + shift, game->hand.anchor.y});
    game->selection = (Rect){0};
    game->camera.x += shift;
    return true;
}

// Another world may number its materials differently, so the hand keeps its own by name.
typedef struct {
    char material[NAME_SIZE];
} Luggage;

static Luggage depart(const Game *game) {
    Luggage luggage;
    snprintf(luggage.material, NAME_SIZE, "%s", game_material_name(game, game->hand.kind));
    return luggage;
}

static bool arrive(Game *game, const Luggage *luggage) {
    Hand *hand = &game->hand;
    if (!game_find_material(game, luggage->material, &hand->kind))
        game_find_material(game, "sand", &hand->kind);
    hand_cancel(hand);
    hand_settle(game);
    camera_zoom(&game->camera, game->world, game->camera.zoom, hand->cursor);
    game->selection = (Rect){0};
    game->edits++;
    return true;
}

void game_replace_world(Game *game, World *world) {
    game->notice = (Notice){0};
    if (game->before_replace) game->before_replace(game);
    if (!change_begin(game)) {
        world_free(world);
        return;
    }
    const Luggage luggage = depart(game);
    world_use_kernel(world, world_kernel(game->world));
    world_free(game->world);
    game->world = world;
    game->automatic = false;
    history_replaced(game->history, world);
    arrive(game, &luggage);
    if (!camera_shows_all(&game->camera, world)) hand_go_home(game);
}

static bool travel(Game *game, bool (*go)(History *history, World **world)) {
    const Luggage luggage = depart(game);
    if (!go(game->history, &game->world)) return false;
    game_follow_screen(game); // the step may be older than the screen's size
    return arrive(game, &luggage);
}

bool change_undo(Game *game) {
    return travel(game, history_undo);
}

bool change_redo(Game *game) {
    return travel(game, history_redo);
}

bool change_scrub(Game *game, int ticks) {
    const Luggage luggage = depart(game);
    return history_scrub(game->history, &game->world, ticks) && arrive(game, &luggage);
}

// Would anything here spill, or drift off, if the edge beyond it were to move away?
static bool leans(const World *world, int x, int y, bool upward) {
    const Kind kind = world_get(world, x, y).kind;
    const Material *material = &world_materials(world)->of[kind];
    if (kind == KIND_AIR) return false;
    if (upward) return material->phase == PHASE_GAS;
    return material->phase != PHASE_SOLID || material->structure;
}

static bool side_is_free(const World *world, int x) {
    for (int y = 0; y < world_height(world); y++)
        if (leans(world, x, y, false)) return false;
    return true;
}

static bool top_is_free(const World *world) {
    for (int x = 0; x < world_width(world); x++)
        if (leans(world, x, world_height(world) - 1, true)) return false;
    return true;
}

void game_follow_screen(Game *game) {
    if (!game->automatic) return;
    const World *world = game->world;
    const int old_width = world_width(world), old_height = world_height(world);
    const bool left = side_is_free(world, 0), right = side_is_free(world, old_width - 1);
    const bool widens = world_edges(world) == EDGES_WRAP ? left && right : left || right;
    const int width = max_int(old_width, widens ? game->camera.cols : 0);
    const int height = max_int(old_height, top_is_free(world) ? 2 * game->camera.rows : 0);
    if (width > old_width || height > old_height)
        change_size(game, width, height, right ? 0 : width - old_width);
}
