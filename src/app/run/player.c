// Plays a tape's cues on the game.
#include "app/run/recorder.h"
#include "app/run/state.h"
#include "io/tape/embedded_world.h"

#include <inttypes.h>
#include <stdlib.h>

// A key clears the notice, and a caption must outlast that.
static void show_caption(Run *run) {
    const char *caption = run->player.caption;
    if (caption && run->game->notice.kind != NOTICE_ERROR)
        game_notify(run->game, NOTICE_HINT, "%s", caption);
}

static bool bring_in(Run *run, const Step *step, Error *error) {
    Game *game = run->game;
    const ImportOptions import_options = {.materials = game->materials,
                                          .seed = world_seed(game->world)};
    World *world = embedded_world_read(step->text, &import_options, error);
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

static void note_fault_at(Run *run, const Step *step, Error *cause) {
    tape_locate_error(step, cause);
    run_note_fault(run, cause);
}

static void expect(Run *run, const Step *step) {
    const uint64_t hash = world_hash(run->game->world);
    if (hash == strtoull(step->text, NULL, 16)) return;
    Error cause;
    fail(&cause,
         "the world differs from the recorded one: its hash is %016" PRIx64
         "; if you edited the tape, delete this line",
         hash);
    note_fault_at(run, step, &cause);
}

static bool fail_unanswered(const Game *game, Error *error) {
    if (game->prompt.open) return fail(error, "not saved: the tape gave no name");
    return fail(error, "not saved: the tape did not answer '%s' with y or n; save! does not ask",
                game->menu.title);
}

// Unlike typed keys it must succeed, except in a recording, which holds a player's mistakes too.
static bool command(Run *run, const char *line, Error *error) {
    if (!recorder_command(run->setup.recorder, run->game, line, error))
        return run->tape->skip_files;
    return run->game->menu.kind != MENU_QUESTION || fail_unanswered(run->game, error);
}

static bool take_step(Run *run, const Step *step, Error *error) {
    Player *player = &run->player;
    const RunHooks *hooks = &run->setup.hooks;
    switch (step->type) {
    case STEP_COMMAND: return command(run, step->text, error);
    case STEP_BIND: return run_bind(run, step->event.key, step->text, error);
    case STEP_WAIT_STILL:
    case STEP_WAIT_LINE:
    case STEP_WAIT_SCREEN: return wait_begin(player, step, error);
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

// Whether a save asks depends on what is on the disk. So that the rest of the tape plays the same
// either way, and cannot say yes by accident, all that is not an answer closes the question first.
static bool passes_over_question(const Game *game, const Cue *cue) {
    const Event *event = &cue->event;
    if (cue->type == CUE_END) return true;
    if (game->prompt.open || cue->type == CUE_PAUSE) return false;
    if (cue->type == CUE_STEP) return cue->step->type == STEP_COMMAND;
    if (event->type != EVENT_KEY) return event->type != EVENT_RESIZE;
    const Key letter = event->key | ('a' - 'A');
    return event->key != K_ESCAPE && letter != 'y' && letter != 'n';
}

static void drop_question(Run *run) {
    Error cause;
    fail_unanswered(run->game, &cause);
    run_deliver(run, ESCAPE_EVENT);
    note_fault_at(run, run->player.asker, &cause);
}

// A typed line that fails stops no player, and may be what the tape means to show. But a file that
// was not read or written is a fault.
static void deliver(Run *run, const Cue *cue) {
    const Notice *notice = &run->game->notice;
    const bool entered = run->game->prompt.open && cue->event.key == K_ENTER;
    if (!run->player.hidden) overlay_show(run, cue->event);
    run_deliver(run, cue->event);
    if (notice->kind != NOTICE_ERROR || run->tape->skip_files) return;
    Error cause;
    fail_at(&cause, cue->step->file, cue->step->line, "%s", notice->text);
    if (run->took_path)
        run_note_fault(run, &cause);
    else if (entered && !*run->report.warning.text)
        run->report.warning = cause;
}

static void play_cue(Run *run, const Cue *cue) {
    Player *player = &run->player;
    const Game *game = run->game;
    if (player->asker && passes_over_question(game, cue)) drop_question(run);
    run->took_path = false;
    if (cue->type == CUE_PAUSE) player->pause = cue->beats;
    if (cue->type == CUE_EVENT) deliver(run, cue);
    if (cue->type == CUE_STEP) {
        if (!take_step(run, cue->step, &run->error))
            run->failed = !tape_locate_error(cue->step, &run->error);
        run->unfilmed = true;
        run_watch(run);
    }
    if (run->took_path) player->asker = cue->step;
    if (!game->prompt.open && game->menu.kind != MENU_QUESTION) player->asker = NULL;
    show_caption(run);
}

bool player_act(Run *run) {
    const Step *wait = run->player.wait;
    if (wait) {
        if (!wait_go_on(run, &run->error)) run->failed = !tape_locate_error(wait, &run->error);
        return true;
    }
    const Cue cue = cues_next(&run->player.cues);
    play_cue(run, &cue);
    return cue.type != CUE_END;
}
