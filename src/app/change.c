#include "app/change.h"

#include "app/files.h"
#include "app/growth.h"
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

static void tag_world(Game *game) {
    history_set_tag(game->history, (uint64_t)game->world_number << 1 | game->automatic);
}

void change_automatic(Game *game, bool automatic) {
    game->automatic = automatic;
    tag_world(game);
    history_changed(game->history, game->world);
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

// What the game held before it went to another world, which may number its materials differently.
typedef struct {
    char material[NAME_SIZE];
    uint64_t tag;
} Departure;

static Departure depart(const Game *game) {
    Departure departure = {.tag = history_tag(game->history)};
    snprintf(departure.material, NAME_SIZE, "%s", game_material_name(game, game->hand.kind));
    return departure;
}

static void arrive(Game *game, const Departure *departure) {
    Hand *hand = &game->hand;
    const uint64_t tag = history_tag(game->history);
    if (tag != departure->tag) {
        game->world_number = (int)(tag >> 1);
        game->automatic = tag & 1;
    }
    if (!game_find_material(game, departure->material, &hand->kind))
        game_find_material(game, "sand", &hand->kind);
    hand_cancel(hand);
    // An undo step may be older than the screen's size. The past that a rewind shows must stay.
    if (!history_ticks_ahead(game->history)) growth_follow_screen(game);
    hand_settle(game);
    camera_zoom(&game->camera, game->world, game->camera.zoom, hand->cursor);
    game->selection = (Rect){0};
    game->edits++;
}

bool game_replace_world(Game *game, World *world) {
    game->notice = (Notice){0};
    files_flush(game);
    if (!change_begin(game)) {
        world_free(world);
        return false;
    }
    const Departure departure = depart(game);
    world_use_kernel(world, world_kernel(game->world));
    world_free(game->world);
    game->world = world;
    game->world_number = ++game->last_world_number;
    game->automatic = false;
    tag_world(game);
    history_replaced(game->history, world);
    arrive(game, &departure);
    if (!camera_shows_all(&game->camera, world)) hand_go_home(game);
    files_turn_page(game);
    return true;
}

static bool travel(Game *game, bool (*go)(History *history, World **world)) {
    const Departure departure = depart(game);
    if (have_memory(game, go(game->history, &game->world))) arrive(game, &departure);
    return true;
}

bool change_undo(Game *game) {
    return history_undos(game->history) && travel(game, history_undo);
}

bool change_redo(Game *game) {
    return history_redos(game->history) && travel(game, history_redo);
}

bool change_scrub(Game *game, int ticks) {
    if (ticks < 0 && !history_ticks_ahead(game->history)) files_flush(game);
    const Departure departure = depart(game);
    if (!history_scrub(game->history, &game->world, ticks)) return false;
    arrive(game, &departure);
    return true;
}
