#include "cli/live.h"

#include "cli/rate_meter.h"
#include "cli/tick_timer.h"
#include "io/clock.h"
#include "view/view.h"

#include <math.h>

// For which events that have piled up may keep a frame waiting; and the end of play.
static const double EVENTS_SECONDS = 0.05, LAST_EVENTS_SECONDS = 0.5;

typedef struct {
    Tui *tui;
    Run *run;
    View *view;
    BusySign *sign;
    double beat_at; // the time of the last beat
    RateMeter meter;
    bool failed; // memory ran out
} LiveLoop;

static void draw_if_wanted(LiveLoop *loop) {
    if (run_is_over(loop->run) || !tui_wants_frame(loop->tui)) return;
    const Display display = tui_display(loop->tui);
    run_follow_terminal(loop->run, display_glyph_support(display));
    Overlay overlay = *run_overlay(loop->run);
    overlay_show_pace(&overlay, run_work(loop->run), loop->meter.reached);
    int cols, rows;
    tui_size(loop->tui, &cols, &rows);
    busy_sign_begin(loop->sign);
    const Frame *frame =
        view_draw(loop->view, run_player(loop->run), &overlay, display, cols, rows);
    busy_sign_end(loop->sign);
    if (frame) busy_sign_show_frame(loop->sign, frame, run_idle(loop->run) > 0);
    loop->failed |= !frame;
}

// Piped keys are a script, which counts on each step being over before the next key.
static void hold_piped_keys(const LiveLoop *loop) {
    tui_hold_added_keys(loop->tui, run_work(loop->run).left && !run_overlay(loop->run)->playing);
}

static void take_events(LiveLoop *loop, double seconds) {
    const double deadline = clock_now() + seconds;
    hold_piped_keys(loop);
    for (Event event; !run_is_over(loop->run) && tui_next_event(loop->tui, &event);) {
        run_follow_terminal(loop->run, display_glyph_support(tui_display(loop->tui)));
        busy_sign_begin(loop->sign);
        run_input(loop->run, event);
        busy_sign_end(loop->sign);
        hold_piped_keys(loop);
        if (clock_now() > deadline) break;
    }
}

static void advance(LiveLoop *loop) {
    busy_sign_begin(loop->sign);
    const bool changed = tick_timer_advance(&loop->beat_at, loop->run, clock_now);
    busy_sign_end(loop->sign);
    if (changed) tui_invalidate(loop->tui);
}

static void wait_and_play(LiveLoop *loop) {
    Tui *tui = loop->tui;
    Run *run = loop->run;
    struct pollfd fds[TUI_FDS];
    const double until = fmin(tui_prepare_poll(tui, fds), tick_timer_due(loop->beat_at, run));
    poll(fds, TUI_FDS, clock_poll_timeout(until));
    busy_sign_start_wait(loop->sign);
    tui_read(tui, fds);
    // Time spent at rest must pass before a key sets the world moving. A busy world's can wait.
    if (run_idle(run) == 0) take_events(loop, EVENTS_SECONDS);
    if (tui_state(tui) >= TUI_ENDED) return;
    // Where a tick takes long, a key shows before it.
    if (loop->meter.reached > 0 || run_work(run).left) draw_if_wanted(loop);
    advance(loop);
    take_events(loop, EVENTS_SECONDS);
    if (rate_meter_update(&loop->meter, clock_now(), player_clock(run_player(run))->ticks,
                          run_tick_rate(run)))
        tui_invalidate(tui);
    if (tui_state(tui) == TUI_SUSPENDING && !run_is_over(run)) {
        busy_sign_begin(loop->sign);
        run_flush(run);
        busy_sign_end(loop->sign);
        tui_suspend(tui);
        busy_sign_start_wait(loop->sign);
        take_events(loop, EVENTS_SECONDS);
        loop->beat_at = clock_now();
        loop->meter = (RateMeter){0};
    }
}

bool live_play(Tui *tui, BusySign *sign, Run *run, Error *error) {
    LiveLoop loop = {.tui = tui, .run = run, .view = view_new(), .sign = sign};
    if (!loop.view) return fail(error, "out of memory");
    // Otherwise a fine mode would be given up for the moment until the terminal has answered.
    if (!run_is_over(run) && run_player(run)->glyphs >= GLYPHS_FINE) tui_await_display(tui);
    if (!run_is_over(run)) tui_start(tui);
    busy_sign_start_wait(sign);
    take_events(&loop, EVENTS_SECONDS);
    loop.beat_at = clock_now();
    while (!loop.failed && !run_is_over(run) && tui_state(tui) < TUI_ENDED) {
        draw_if_wanted(&loop);
        if (!loop.failed) wait_and_play(&loop);
    }
    take_events(&loop, LAST_EVENTS_SECONDS);
    view_free(loop.view);
    return (!loop.failed && tui_state(tui) != TUI_FAILED) || fail(error, "out of memory");
}
