#include "script/run/parts.h"

#include "player/solo.h"
#include "script/hand_over.h"

void run_film(Run *run) {
    const RunHooks *hooks = &run->setup.hooks;
    if (!hooks->frame || !run->unfilmed) return;
    run->unfilmed = false;
    if (!hooks->frame(hooks->screen.context, run, &run->error)) run->failed = true;
}

void run_begin_part(Run *run, RunPart part) {
    Game *game = &run->game;
    game_attach(game, part.player);
    game->storage.options = (SaveOptions){part.tape, run->setup.hooks.write_picture};
    game->storage.clips =
        (Clips){.write = run->setup.hooks.write_clip, .context = run->setup.hooks.screen.context};
    game->skip_files = part.tape && part.tape->skip_files;
    run->playback =
        (Playback){.tape = part.tape,
                   .game = game,
                   .screen = run->setup.hooks.screen,
                   .show_keys = run->setup.show_keys,
                   .cursor = {.tape = part.tape, .marks_ends = run->setup.hooks.command_done},
                   .speed = 1,
                   .overlay = {.playing = part.tape,
                               .idle = part.tape,
                               .fills = run->setup.next_part,
                               .restyled = part.tape && run->setup.restyled,
                               .glyphs = run->setup.glyphs}};
    run->unfilmed = true;
}

void run_free_part(Run *run) {
    Error unused;
    game_detach(&run->game, &unused);
    wait_end(&run->playback.wait);
    solo_free(run->game.player);
}

// A replay leaves it out: it changed nothing, and was not recorded.
void run_begin_demo_if_wanted(Run *run) {
    Player *player = run->game.player;
    if (!*player->demo.name) return;
    RunPart part;
    Error error;
    const bool skipped = run->game.skip_files;
    const bool opened =
        !skipped && run->setup.open_demo(run->setup.demo_context, player, &part, &error);
    *player->demo.name = '\0';
    if (!opened) {
        if (!skipped) player_notify(player, NOTICE_ERROR, "%s", error.text);
        return;
    }
    autosave_flush(&run->game.storage.autosave);
    run->waiting.game = run->game;
    run->waiting.playback = run->playback;
    run->game = (Game){0};
    run_begin_part(run, part);
    run->playback.overlay.returns = !run->waiting.playback.overlay.playing;
    run->playback.overlay.glyphs = run->waiting.game.player->glyphs;
    run->playback.overlay.restyled = run->playback.overlay.glyphs != GLYPHS_ASCII;
    // One that shows its keys is about the screen as it is.
    run->playback.overlay.fills = !part.tape->show_keys;
}

void run_end_demo(Run *run) {
    if (!run->waiting.game.player) return;
    run_free_part(run);
    run->game = run->waiting.game;
    run->playback = run->waiting.playback;
    run->waiting.game.player = NULL;
    run->unfilmed = true;
    if (run->playback.overlay.playing || !run->screen.col) return;
    game_handle(&run->game, run->screen);
    run->screen = (Event){0};
}

static void limit_ticks(Run *run) {
    if (run->setup.ticks == RUN_FOREVER) return;
    run->first_tick = clock_of(run)->ticks;
    const uint64_t limit = run->first_tick + (uint64_t)run->setup.ticks;
    player_act(run->game.player, (Action){.type = ACTION_TICK_LIMIT, .limit = limit});
    // Nobody could end the pause, so the run ends after the same length of time.
    if (clock_of(run)->paused && (run->playback.overlay.playing || !run->setup.attended))
        run->last_beat = run->beats + run->setup.ticks;
}

bool run_end_tape(Run *run, Error *error) {
    Playback *playback = &run->playback;
    const RunSetup *setup = &run->setup;
    if (run->waiting.game.player) return run_end_demo(run), true;
    playback->tape = NULL;
    run->game.skip_files = false;
    // A tape that ends unseen, as VHS tapes do to tidy up, is filmed up to its Hide.
    if (playback->hidden && run->beats) run->unfilmed = false;
    playback->hidden = false;
    if (setup->next_part) {
        RunPart part;
        if (!setup->next_part(setup->next_context, &part, error)) return false;
        run_free_part(run);
        run_begin_part(run, part);
        return true;
    }
    limit_ticks(run);
    if (setup->ticks != RUN_FOREVER) return true;
    run_film(run);
    Error fault;
    if (!run->failed && !setup->hooks.hand_over(setup->hooks.screen.context, run, &fault))
        game_note_fault(&run->game, &fault);
    // What the tape chose is not the viewer's choice, to be remembered.
    Player *player = run->game.player;
    player->mode = (ModeChoice){.wanted = overlay_glyphs(&playback->overlay, player),
                                .pixel_density = player->mode.pixel_density};
    player->restricted &= !setup->unrestricted;
    playback->overlay = (Overlay){0};
    const Event screen = run->screen;
    run->screen = (Event){0};
    return hand_over(&run->game, screen, setup->settings, error);
}

bool run_begin_play(Run *run, Error *error) {
    Game *game = &run->game;
    limit_ticks(run);
    if (!run->setup.attended) return true;
    if (run->setup.warning)
        player_notify(game->player, NOTICE_ERROR, "%s", run->setup.warning);
    else if (run->setup.resumed)
        player_notify(game->player, NOTICE_HINT, "Your last world, paused: p plays on");
    else if (room_auto_resizes(game->player->room) || game->player->title_card)
        storage_mention_kept(&game->storage);
    storage_start_keeping(&game->storage);
    return game_apply_settings(game, run->setup.settings, run->setup.resumed, error);
}
