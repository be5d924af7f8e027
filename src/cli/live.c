#include "cli/live.h"

#include "cli/tick_timer.h"
#include "io/clock.h"
#include "view/view.h"

#include <math.h>

// False if memory ran out.
static bool draw(Tui *tui, View *view, Run *run) {
    int cols, rows;
    run_follow_terminal(run, display_glyph_support(tui_display(tui)));
    tui_size(tui, &cols, &rows);
    const Frame *frame =
        view_draw(view, run_player(run), run_overlay(run), tui_display(tui), cols, rows);
    if (frame) tui_show(tui, frame, run_idle(run) > 0);
    return frame;
}

static void take_events(Tui *tui, Run *run) {
    for (Event event; !run_is_over(run) && tui_next_event(tui, &event);) {
        run_follow_terminal(run, display_glyph_support(tui_display(tui)));
        run_input(run, event);
    }
}

// `beat_at` is the time of the last beat.
static void wait_and_play(Tui *tui, Run *run, double *beat_at) {
    struct pollfd fds[TUI_FDS];
    const double until = fmin(tui_prepare_poll(tui, fds), tick_timer_due(*beat_at, run));
    poll(fds, TUI_FDS, clock_poll_timeout(until));
    // Beats first: time spent at rest must pass before a key sets the world moving.
    if (tick_timer_advance(beat_at, run, clock_now)) tui_invalidate(tui);
    tui_read(tui, fds);
    take_events(tui, run);
    if (tui_state(tui) == TUI_SUSPENDING && !run_is_over(run)) {
        run_flush(run);
        tui_suspend(tui);
        take_events(tui, run);
        *beat_at = clock_now();
    }
}

bool live_play(Tui *tui, Run *run, Error *error) {
    View *view = view_new();
    if (!view) return fail(error, "out of memory");
    // Otherwise a fine mode would be given up for the moment until the terminal has answered.
    if (!run_is_over(run) && run_player(run)->glyphs >= GLYPHS_FINE) tui_await_display(tui);
    if (!run_is_over(run)) tui_start(tui);
    take_events(tui, run);
    double beat_at = clock_now();
    bool drawn = true;
    while (drawn && !run_is_over(run) && tui_state(tui) == TUI_ACTIVE) {
        if (tui_wants_frame(tui)) drawn = draw(tui, view, run);
        if (drawn) wait_and_play(tui, run, &beat_at);
    }
    tui_stop(tui);
    view_free(view);
    return (drawn && tui_state(tui) != TUI_FAILED) || fail(error, "out of memory");
}
