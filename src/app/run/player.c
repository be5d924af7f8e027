// Plays a tape's cues on the game.
#include "app/run/recorder.h"
#include "app/run/state.h"
#include "io/keys.h"
#include "io/tape/inlay.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { KEYS_LIFE = BEATS_PER_SECOND, MOST_KEYS_SHOWN = 28 };

static void show_key(Run *run, Key key) {
    char *keys = run->overlay.keys;
    const KeyText name = key_name(key);
    // A key that is held down would fill the space with its name.
    const char *last = strrchr(keys, ' ') ? strrchr(keys, ' ') + 1 : keys;
    const bool repeated = strlen(name.text) > 1 && strcmp(last, name.text) == 0;
    const size_t length = strlen(keys);
    if (!repeated)
        snprintf(keys + length, sizeof run->overlay.keys - length, "%s%s", length ? " " : "",
                 name.text);
    while (strlen(keys) > MOST_KEYS_SHOWN) {
        const char *rest = strchr(keys, ' ') + 1;
        memmove(keys, rest, strlen(rest) + 1);
    }
    run->player.keys_life = KEYS_LIFE;
}

static void show_event(Run *run, Event event) {
    Overlay *overlay = &run->overlay;
    const Event pointer = run->player.cues.pointer;
    if (event.type == EVENT_KEY) {
        overlay->pointer = false;
        // What is typed into the prompt is on the screen already.
        if ((run->tape->show_keys || run->setup.show_keys) && !run->game->prompt.open)
            show_key(run, event.key);
    } else if (event.type != EVENT_PASTE && event.type != EVENT_RESIZE) {
        overlay->pointer = run->tape->show_pointer || run->setup.show_keys;
        overlay->pressed = pointer.button != BUTTON_NONE;
        overlay->col = pointer.col;
        overlay->row = pointer.row;
    }
}

// A key clears the notice, and a caption must outlast that.
static void show_caption(Run *run) {
    const char *caption = run->player.caption;
    if (caption && run->game->notice.kind != NOTICE_ERROR)
        game_notify(run->game, NOTICE_HINT, "%s", caption);
}

static bool is_at_rest(const Game *game) {
    return world_is_still(game->world) && game_idle_beats(game) > 0;
}

static bool screen_matches(Run *run, bool *matches, Error *error) {
    const RunHooks *hooks = &run->setup.hooks;
    char *text = hooks->screen_text(hooks->context, run);
    if (!text) return fail(error, "out of memory");
    const size_t length = strlen(text);
    if (length && text[length - 1] == '\n') text[length - 1] = '\0';
    const char *status = run->player.wait->type == STEP_WAIT_LINE ? strrchr(text, '\n') : NULL;
    *matches = pattern_matches(run->player.pattern, status ? status + 1 : text);
    free(text);
    return true;
}

static bool fail_to_wait(const Run *run, const Step *wait, Error *error) {
    const double seconds = (double)wait->time / TAPE_SECOND;
    if (wait->type == STEP_WAIT_STILL)
        return fail(error, "Wait timed out: the world was not still after %gs%s", seconds,
                    run->game->paused ? "; it is paused" : "");
    return fail(error, "Wait timed out: /%s/ was not on the %s after %gs", wait->text,
                wait->type == STEP_WAIT_LINE ? "status line" : "screen", seconds);
}

// Looks at each beat in which anything may have changed.
static bool keep_waiting(Run *run, Error *error) {
    Player *player = &run->player;
    bool over = is_at_rest(run->game);
    if (player->pattern && !screen_matches(run, &over, error)) return false;
    if (over) {
        player_free(player);
        return true;
    }
    if (!player->patience) return fail_to_wait(run, player->wait, error);
    const uint64_t idle = game_idle_beats(run->game);
    player->pause = !idle                               ? 1
                    : idle < (uint64_t)player->patience ? (int64_t)idle
                                                        : player->patience;
    player->patience -= player->pause;
    return true;
}

static bool begin_wait(Player *player, const Step *step, Error *error) {
    player->wait = step;
    player->patience = cues_beats(step->time);
    if (step->text) player->pattern = pattern_new(step->text, error);
    return !step->text || player->pattern;
}

static bool bring_in(Run *run, const Step *step, Error *error) {
    Game *game = run->game;
    const Opening opening = {.materials = game->materials, .seed = world_seed(game->world)};
    World *world = inlay_read(step->text, &opening, error);
    if (!world) return false;
    if (step->type == STEP_OPEN) {
        game_replace_world(game, world);
    } else {
        world_free(game->clipboard);
        game->clipboard = world;
    }
    recorder_note_world(run->setup.recorder, game, step->type);
    return true;
}

static void expect(Run *run, const Step *step) {
    const uint64_t hash = world_hash(run->game->world);
    if (hash == strtoull(step->text, NULL, 16)) return;
    Error fault;
    fail_at(&fault, step->file, step->line,
            "the world differs from the recorded one: its hash is %016" PRIx64
            "; if you edited the tape, delete this line",
            hash);
    run_note_fault(run, &fault);
}

// Unlike typed keys it must succeed, except in a recording, which holds a player's mistakes too.
static bool command(Run *run, const char *line, Error *error) {
    const Menu *menu = &run->game->menu;
    if (!recorder_command(run->setup.recorder, run->game, line, error))
        return run->tape->skip_files;
    return menu->kind != MENU_QUESTION ||
           fail(error, "nobody can answer '%s'; save! does not ask", menu->title);
}

static bool take_step(Run *run, const Step *step, Error *error) {
    Player *player = &run->player;
    const RunHooks *hooks = &run->setup.hooks;
    switch (step->type) {
    case STEP_COMMAND: return command(run, step->text, error);
    case STEP_BIND: return run_bind(run, step->event.key, step->text, error);
    case STEP_WAIT_STILL:
    case STEP_WAIT_LINE:
    case STEP_WAIT_SCREEN: return begin_wait(player, step, error);
    case STEP_SCREENSHOT: return hooks->screenshot(hooks->context, run, step->text, error);
    case STEP_OPEN:
    case STEP_STAMP: return bring_in(run, step, error);
    case STEP_EXPECT: expect(run, step); break;
    case STEP_HIDE:
    case STEP_SHOW: player->hidden = step->type == STEP_HIDE; break;
    case STEP_CAPTION:
        player->caption = *step->text ? step->text : NULL;
        run->game->notice = (Notice){0};
        break;
    default: break;
    }
    return true;
}

static void fail_at_step(Run *run, const Step *step) {
    run->failed = true;
    fail_at(&run->error, step->file, step->line, "%s", run->error.text);
}

bool player_act(Run *run) {
    Player *player = &run->player;
    if (player->wait) {
        if (!keep_waiting(run, &run->error)) fail_at_step(run, player->wait);
        return true;
    }
    const Cue cue = cues_next(&player->cues);
    if (cue.type == CUE_PAUSE) player->pause = cue.beats;
    if (cue.type == CUE_STEP && !take_step(run, cue.step, &run->error)) fail_at_step(run, cue.step);
    if (cue.type == CUE_EVENT) {
        if (!player->hidden) show_event(run, cue.event);
        run_deliver(run, cue.event);
    }
    show_caption(run);
    run->unfilmed |= cue.type == CUE_STEP;
    if (cue.type == CUE_STEP) run_watch(run);
    return cue.type != CUE_END;
}

void player_pass(Run *run, int64_t beats) {
    Player *player = &run->player;
    if (run->tape) player->pause -= beats;
    player->keys_life = player->keys_life > beats ? player->keys_life - beats : 0;
    if (!player->keys_life) *run->overlay.keys = '\0';
}

void player_free(Player *player) {
    pattern_free(player->pattern);
    player->pattern = NULL;
    player->wait = NULL;
}
