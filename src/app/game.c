#include "app/game.h"

#include "app/change.h"
#include "app/growth.h"
#include "app/history.h"
#include "app/mouse.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_BRUSH_SIZE = 2,
    ERASER_PLACE = 5, // in the strip, after the materials that have keys
    // A tick's worth of progress. At the lowest speed a beat adds the tick rate to it.
    TICK_WHOLE = BEATS_PER_SECOND << -SPEED_SLOWEST,
    NOTICE_BEATS = 2 * BEATS_PER_SECOND,
    NOTICE_BEATS_A_LETTER = 2,
};

const char *const glyphs_names[] = {"ascii", "blocks", NULL};
const char *const lens_names[] = {"normal", "heat", "pressure", "speed", NULL};

static void choose_favourites(Game *game) {
    const Materials *materials = world_materials(game->world);
    int count = 0;
    for (int place = 1; place <= MAX_KINDS; place++) {
        for (int kind = 0; kind < materials->count && count < MAX_FAVOURITES; kind++) {
            if (kind ? materials->of[kind].favourite == place : place == ERASER_PLACE)
                snprintf(game->favourites[count++], NAME_SIZE, "%s",
                         game_material_name(game, (Kind)kind));
        }
    }
}

static void set_screen(Game *game, int cols, int rows) {
    game->cols = clamp_int(cols, 1, SCREEN_MAX_COLS);
    game->rows = clamp_int(rows, 1, SCREEN_MAX_ROWS);
    game->camera.cols = game->cols;
    game->camera.rows = max_int(game->rows - 1, 1);
}

Game *game_new(const GameSetup *setup) {
    Game *game = malloc(sizeof *game);
    if (!game) {
        world_free(setup->world);
        return NULL;
    }
    *game = (Game){.world = setup->world,
                   .materials = setup->materials,
                   .restricted = setup->restricted,
                   .glyphs = setup->glyphs,
                   .minimap = true,
                   .hand = {.size = FIRST_BRUSH_SIZE, .breeze = {SPEED_MAX, 0}},
                   .paused = setup->paused,
                   .tick_rate = setup->tick_rate ? setup->tick_rate : BEATS_PER_SECOND,
                   .tick_limit = UINT64_MAX};
    set_screen(game, setup->cols, setup->rows);
    if (!game->world)
        game->world = world_new(setup->materials, game->cols, 2 * game->camera.rows, setup->seed);
    if (game->world)
        game->history = history_new(game->world, setup->forgetful ? 0 : HISTORY_BUDGET);
    if (!game->history) {
        game_free(game);
        return NULL;
    }
    change_automatic(game, !setup->world);
    game_find_material(game, "sand", &game->hand.kind);
    choose_favourites(game);
    hand_go_home(game);
    game_notify(game, NOTICE_HINT, "Paint with the mouse, or the arrow keys and Space. ? for help");
    return game;
}

void game_free(Game *game) {
    if (!game) return;
    history_free(game->history);
    world_free(game->world);
    world_free(game->clipboard);
    menu_close(&game->menu);
    prompt_free(&game->prompt);
    free(game->bindings.items);
    free(game);
}

static void resize(Game *game, int cols, int rows) {
    const bool at_home = !game->edits && !game->hand.grip && hand_is_home(game);
    set_screen(game, cols, rows);
    growth_follow_screen(game);
    if (at_home)
        hand_go_home(game);
    else
        hand_settle(game);
}

// Whatever the player has done, the panel must fit and a held tool may have work again.
static void refresh(Game *game) {
    game->hand.fruitless = false;
    menu_lay_out(&game->menu, game->camera.cols, game->camera.rows);
}

void game_handle(Game *game, const Event *event) {
    Error error;
    const bool deliberate = event->type == EVENT_KEY || event->type == EVENT_PRESS;
    if (deliberate) game->clicking = event->type == EVENT_PRESS;
    if (deliberate && game->notice.until == BEATS_FOREVER) game->notice = (Notice){0};
    if (event->type == EVENT_RESIZE) {
        resize(game, event->col, event->row);
    } else if (game->prompt.open) {
        prompt_handle(game, event);
    } else if (game->menu.kind && menu_handle(game, event)) {
        // The panel took it.
    } else if (event->type == EVENT_KEY) {
        if (!command_run_key(game, event->key, &error))
            game_notify(game, NOTICE_ERROR, "%s", error.text);
    } else {
        mouse_handle(game, event);
    }
    // A panel that is open hides the release from the hand, which would then pour for ever.
    if (game->hand.grip && game->hand.grip != GRIP_KEYS && (game->prompt.open || game->menu.kind))
        hand_cancel(&game->hand);
    refresh(game);
}

void game_command(Game *game, const char *line) {
    Error error;
    if (!command_run(game, line, &error)) game_notify(game, NOTICE_ERROR, "%s", error.text);
    refresh(game);
}

static bool wants_to_pour(const Game *game) {
    return hand_is_pouring(&game->hand) && !game->hand.fruitless;
}

bool game_step(Game *game, uint64_t ticks) {
    const uint64_t left = game->ticks < game->tick_limit ? game->tick_limit - game->ticks : 0;
    if (ticks > left) ticks = left;
    while (ticks && !game->out_of_memory) {
        if (wants_to_pour(game)) hand_pour(game);
        const uint64_t batch = wants_to_pour(game) ? 1 : ticks;
        game->out_of_memory = !history_step(game->history, game->world, batch);
        game->ticks += batch;
        ticks -= batch;
    }
    if (world_take_overflow(game->world))
        game_notify(game, NOTICE_INFO, "Too much to move: that stays fixed, like stone");
    return !game->out_of_memory;
}

bool game_advance(Game *game, uint64_t beats) {
    game->beat += beats;
    if (game->notice.kind && game->notice.until <= game->beat) game->notice = (Notice){0};
    if (game->paused) return !game->out_of_memory;
    const uint64_t pace = (uint64_t)game->tick_rate << (game->speed - SPEED_SLOWEST);
    const uint64_t part = game->tick_part + beats % TICK_WHOLE * pace;
    game->tick_part = part % TICK_WHOLE;
    return game_step(game, beats / TICK_WHOLE * pace + part / TICK_WHOLE);
}

uint64_t game_idle_beats(const Game *game) {
    const bool running = !game->paused && game->ticks < game->tick_limit;
    if (running && (wants_to_pour(game) || !world_is_still(game->world))) return 0;
    if (!game->notice.kind || game->notice.until == BEATS_FOREVER) return BEATS_FOREVER;
    return game->notice.until - game->beat;
}

void game_notify(Game *game, NoticeKind kind, const char *format, ...) {
    Notice notice = {.kind = kind, .until = BEATS_FOREVER};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice.text, sizeof notice.text, format, arguments);
    va_end(arguments);
    utf8_sanitize(notice.text);
    if (kind == NOTICE_INFO)
        notice.until = game->beat + NOTICE_BEATS + NOTICE_BEATS_A_LETTER * strlen(notice.text);
    game->notice = notice;
}

bool game_bind(Game *game, Key key, const char *line) {
    Binding binding = {.key = key};
    snprintf(binding.line, sizeof binding.line, "%s", line);
    for (int i = 0; i < game->bindings.count; i++)
        if (game->bindings.items[i].key == key) return game->bindings.items[i] = binding, true;
    return LIST_ADD(game->bindings, binding);
}

const char *game_material_name(const Game *game, Kind kind) {
    return kind == KIND_AIR ? "eraser" : world_materials(game->world)->of[kind].name;
}

bool game_find_material(const Game *game, const char *name, Kind *kind) {
    return materials_find(world_materials(game->world), argument_is(name, "eraser") ? "air" : name,
                          kind);
}
