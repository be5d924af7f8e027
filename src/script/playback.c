#include "script/playback.h"

#include "io/tape/embedded_world.h"
#include "player/guest.h"
#include "player/keymap.h"
#include "script/action_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool load_embedded(Game *game, const Step *step, Error *error) {
    Player *player = game->player;
    const ImportOptions options = {.materials = room_materials(player->room),
                                   .seed = world_seed(player_world(player))};
    World *world = embedded_world_read(step->text, &options, error);
    if (!world) return false;
    if (player->restricted &&
        !guest_check_size((Point){world_width(world), world_height(world)}, error))
        return world_free(world), false;
    if (step->type == STEP_OPEN)
        player_replace_world(player, world, false);
    else
        player_set_clipboard(player, world);
    recorder_note_world(game->recorder, player, step->type);
    return true;
}

static void note_fault_at(Game *game, const Step *step, Error *cause) {
    tape_locate_error(step, cause);
    game_note_fault(game, cause);
}

static void expect(Game *game, const Tape *tape, const Step *step) {
    const uint64_t hash = world_hash(player_world(game->player));
    if (hash == strtoull(step->text, NULL, 16)) return;
    Error cause;
    if (*tape->recorded_by && strcmp(tape->recorded_by, PACKAGE_VERSION) != 0)
        fail(&cause,
             "the world differs from the recorded one, as that was recorded by scree %s, and "
             "version " PACKAGE_VERSION " has other physics; to accept that, delete this line",
             tape->recorded_by);
    else
        fail(&cause,
             "the world differs from the recorded one: its hash is %016" PRIx64
             "; if you edited the tape, delete this line",
             hash);
    note_fault_at(game, step, &cause);
}

static bool fail_unanswered(const Player *player, Error *error) {
    if (player->prompt.open) return fail(error, "not saved: the tape gave no name");
    return fail(error, "not saved: the tape did not answer '%s' with y or n; save! does not ask",
                player->menu.title);
}

// Unlike typed keys it must succeed, except in a recording, which holds a player's mistakes too.
static bool command(Game *game, const char *line, Error *error) {
    if (!game_command(game, line, error)) return game->skip_files;
    return game->player->menu.kind != MENU_QUESTION || fail_unanswered(game->player, error);
}

static bool act(Player *player, const char *text, Error *error) {
    char copy[ACTION_TEXT_SIZE];
    Action action;
    if (!action_from_text(text, copy, player_world(player), &action, error)) return false;
    if (player->restricted && action.type == ACTION_TICK_RATE &&
        !guest_check_rate(0, (uint64_t)action.number, error))
        return false;
    if (!room_members(player->room)->of[action.player].role && action.type != ACTION_JOIN &&
        action.type != ACTION_LEAVE)
        return fail(error, "player %d has not joined", action.player);
    const ActionResult result = room_apply(player->room, &action);
    if (result == ACTION_REFUSED)
        return fail(error, "%s", room_refusal(player->room, action.player, action.type));
    return result != ACTION_OUT_OF_MEMORY || fail(error, "out of memory");
}

static bool take_step(Playback *playback, const Step *step, Error *error) {
    Game *game = playback->game;
    const ScreenHooks *screen = &playback->screen;
    switch (step->type) {
    case STEP_COMMAND: return command(game, step->text, error);
    case STEP_ACTION:
        recorder_note_action(game->recorder, game->player, step->text);
        return act(game->player, step->text, error);
    case STEP_BIND: return game_bind(game, step->event.key, step->text, error);
    case STEP_WAIT_STILL:
    case STEP_WAIT_LINE:
    case STEP_WAIT_SCREEN: return wait_begin(&playback->wait, step, error);
    case STEP_SCREENSHOT:
        return screen->screenshot(screen->context, game->player, &playback->overlay, step->text,
                                  error);
    case STEP_OPEN:
    case STEP_STAMP: return load_embedded(game, step, error);
    case STEP_LIMIT: game->slicer.limit = (uint64_t)step->count; break;
    case STEP_EXPECT: expect(game, playback->tape, step); break;
    case STEP_SPEED: playback->speed = step->speed; break;
    case STEP_GLIDE:
        overlay_glide(&playback->overlay, &game->player->camera, tape_time_in_beats(step->time));
        break;
    case STEP_HIDE:
    case STEP_SHOW: playback->hidden = step->type == STEP_HIDE; break;
    case STEP_CAPTION:
        playback->caption = *step->text ? step->text : NULL;
        game->player->notice = (Notice){0};
        break;
    default: break;
    }
    return true;
}

// Whether a save asks depends on what is on the disk. So that the rest of the tape plays the same
// either way, and cannot say yes by accident, all that is not an answer closes the question first.
static bool ignores_question(const Player *player, const TapeItem *item) {
    const Event *event = &item->event;
    if (item->type == TAPE_ITEM_END) return true;
    if (player->prompt.open || item->type == TAPE_ITEM_PAUSE) return false;
    if (item->type == TAPE_ITEM_STEP) return item->step->type == STEP_COMMAND;
    if (event->type != EVENT_KEY) return event->type != EVENT_RESIZE && event->type != EVENT_KEY_UP;
    const Key key = event->key & K_ALT ? K_ESCAPE : keymap_default(event->key);
    const Key letter = key | ('a' - 'A');
    return key != K_ESCAPE && letter != 'y' && letter != 'n';
}

static void drop_question(Game *game, const Step *asker) {
    Error cause;
    fail_unanswered(game->player, &cause);
    game_handle(game, ESCAPE_EVENT);
    note_fault_at(game, asker, &cause);
}

static void show_event(Playback *playback, Event event) {
    Overlay *overlay = &playback->overlay;
    const Event pointer = playback->cursor.pointer;
    overlay->idle &= event.type == EVENT_RESIZE;
    if (event.type == EVENT_KEY) {
        overlay->pointer = false;
        // What is typed into the prompt is on the screen already.
        const bool shown = playback->tape->show_keys || playback->show_keys;
        if (shown && !playback->game->player->prompt.open) overlay_add_key(overlay, event.key);
    } else if (event.type != EVENT_PASTE && event.type != EVENT_RESIZE &&
               event.type != EVENT_KEY_UP) {
        overlay->pointer = playback->tape->show_pointer || playback->show_keys;
        overlay->pressed = pointer.button != BUTTON_NONE;
        overlay->col = pointer.col;
        overlay->row = pointer.row;
    }
}

static bool is_bound(const Player *player, Key key) {
    for (int i = 0; i < player->bindings.count; i++)
        if (player->bindings.items[i].key == key) return true;
    return false;
}

// A typed line that fails stops no player, and may be what the tape means to show. But a file that
// was not read or written is a fault.
static void play_event(Playback *playback, const TapeItem *item) {
    Game *game = playback->game;
    const Notice *notice = &game->player->notice;
    const bool entered = game->player->prompt.open && keymap_default(item->event.key) == K_ENTER;
    if (!playback->hidden) show_event(playback, item->event);
    // A terminal would turn it into the signal that ends the game.
    if (item->event.type == EVENT_KEY && item->event.key == K_CTRL('c') &&
        !is_bound(game->player, item->event.key))
        game->player->quit = true;
    else
        game_handle(game, item->event);
    if (notice->kind != NOTICE_ERROR || game->skip_files) return;
    Error cause;
    fail_at(&cause, item->step->file, item->step->line, "%s", notice->text);
    if (game->took_path)
        game_note_fault(game, &cause);
    else if (entered && !*game->warning.text)
        game->warning = cause;
}

static PlaybackResult play_item(Playback *playback, const TapeItem *item, Error *error) {
    switch (item->type) {
    case TAPE_ITEM_PAUSE: playback->pause = item->beats; return PLAYBACK_PAUSED;
    case TAPE_ITEM_EVENT: play_event(playback, item); return PLAYBACK_PLAYED;
    case TAPE_ITEM_STEP: {
        const bool taken =
            take_step(playback, item->step, error) || tape_locate_error(item->step, error);
        game_watch(playback->game);
        return taken ? PLAYBACK_PLAYED : PLAYBACK_FAILED;
    }
    default: return PLAYBACK_ENDED;
    }
}

// In the finer modes a scene would be a small patch. A recording has its own commands for that.
static void enlarge_scene(const Playback *playback) {
    Player *player = playback->game->player;
    if (player->opened_scene && player->camera.density > 1 && !*playback->tape->recorded_by)
        game_command(playback->game, "zoom fit", &(Error){0});
    player->opened_scene = false;
}

PlaybackResult playback_next(Playback *playback, Error *error) {
    Game *game = playback->game;
    Player *player = game->player;
    enlarge_scene(playback);
    const Step *wait = playback->wait.step;
    if (wait) {
        return wait_check(&playback->wait, player, &playback->screen, &playback->pause, error) ||
                       tape_locate_error(wait, error)
                   ? PLAYBACK_PAUSED
                   : PLAYBACK_FAILED;
    }
    const TapeItem item = tape_cursor_next(&playback->cursor);
    if (item.type == TAPE_ITEM_COMMAND_DONE) return PLAYBACK_COMMAND_DONE;
    if (playback->asker && ignores_question(player, &item)) drop_question(game, playback->asker);
    game->took_path = false;
    const PlaybackResult result = play_item(playback, &item, error);
    if (game->took_path) playback->asker = item.step;
    if (!player->prompt.open && player->menu.kind != MENU_QUESTION) playback->asker = NULL;
    // A key clears the notice, and a caption must outlast that.
    if (playback->caption && player->notice.kind != NOTICE_ERROR)
        player_notify(player, NOTICE_HINT, "%s", playback->caption);
    return result;
}
