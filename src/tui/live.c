#include "tui/live.h"

#include "app/files.h"
#include "tui/decoder.h"
#include "tui/metronome.h"
#include "tui/pacer.h"
#include "tui/signals.h"
#include "tui/surroundings.h"
#include "tui/triage.h"
#include "view/view.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { KEYBOARD, PIPE, SOURCES };

typedef struct {
    int fd; // -1 once it has ended
    Decoder decoder;
    double read_at;
} Source;

// How much the screen needs a frame.
typedef enum { NEED_NONE, NEED_FRAME, NEED_URGENT } Need;

struct Live {
    LiveOptions options;
    Terminal terminal;
    Source sources[SOURCES];
    int cols, rows;
    bool interrupted, suspended; // by a key

    Run *run;
    double beat_at;

    View *view;
    Display look;
    Need need;
    Pacer pacer;
    Triage triage;
    Canvas *canvas;
};

static bool is_over(const Live *live) {
    return run_is_over(live->run) || live->interrupted || signals_ending() ||
           live->sources[KEYBOARD].fd < 0;
}

static void need(Live *live, Need level) {
    if (level > live->need) live->need = level;
}

// Terminals differ in what they keep across a resize, even one that ends at the same size.
static void start_picture(Live *live) {
    Event resize = {.type = EVENT_RESIZE};
    terminal_size(&live->terminal, &resize.col, &resize.row);
    if (resize.col != live->cols || resize.row != live->rows) run_input(live->run, resize);
    live->cols = resize.col;
    live->rows = resize.row;
    // A multiplexer resizes when it is attached anew, perhaps from afar.
    const long chosen = live->options.bandwidth;
    pacer_limit(&live->pacer, chosen ? chosen : surroundings_bandwidth());
    canvas_forget(live->canvas);
    triage_forget(&live->triage);
    need(live, NEED_URGENT);
}

// Many a terminal has 256 colours though its TERM claims 8, as a stock xterm does.
static bool may_have_more_colors(const Live *live) {
    return live->options.colors == COLORS_AUTO && live->look.colors && live->look.colors < 256;
}

static void use_more_colors(Live *live) {
    Canvas *canvas = surroundings_canvas(COLORS_256, &(Display){0}, &(Error){0});
    if (!canvas) return;
    canvas_close(live->canvas);
    live->canvas = canvas;
    live->look.colors = 256;
    start_picture(live);
}

static void take_input(void *context, Input input) {
    Live *live = context;
    if (is_over(live)) return;
    switch (input.type) {
    case INPUT_EVENT:
        run_input(live->run, input.event);
        pacer_got_event(&live->pacer);
        need(live, input.event.type == EVENT_MOVE ? NEED_FRAME : NEED_URGENT);
        break;
    case INPUT_INTERRUPT: live->interrupted = true; break;
    case INPUT_SUSPEND: live->suspended = true; break;
    case INPUT_STATUS:
        live->terminal.replies = true;
        pacer_got_status(&live->pacer, terminal_clock());
        break;
    case INPUT_IDENTITY:
        live->terminal.replies = true;
        if (live->terminal.identities_due) live->terminal.identities_due--;
        pacer_got_identity(&live->pacer);
        break;
    case INPUT_DARK:
    case INPUT_LIGHT:
        live->look.light = input.type == INPUT_LIGHT;
        need(live, NEED_URGENT);
        break;
    case INPUT_PALETTE:
        if (may_have_more_colors(live)) use_more_colors(live);
        break;
    }
}

Live *live_open(const LiveOptions *options, Error *error) {
    Live *live = calloc(1, sizeof *live);
    if (!live) return fail(error, "out of memory"), NULL;
    live->options = *options;
    if (!terminal_open(&live->terminal, error)) return live_close(live), NULL;
    live->canvas = surroundings_canvas(options->colors, &live->look, error);
    if (!live->canvas) return live_close(live), NULL;
    live->terminal.abilities = *canvas_abilities(live->canvas);
    terminal_size(&live->terminal, &live->cols, &live->rows);
    for (int i = 0; i < SOURCES; i++)
        live->sources[i] = (Source){.fd = i == KEYBOARD ? live->terminal.fd : -1,
                                    .decoder = {.take = take_input, .context = live}};
    return live;
}

void live_size(const Live *live, int *cols, int *rows) {
    *cols = live->cols;
    *rows = live->rows;
}

void live_add_keys(Live *live, int fd) {
    live->sources[PIPE].fd = fd;
}

static bool ask(Live *live, const char *query) {
    return !live->terminal.abilities.ansi || terminal_queue(&live->terminal, query, strlen(query));
}

// Tells the pacer of what was queued, and adds the query that it wants.
static bool end_frame(Live *live, double now, bool whole) {
    const Query query = pacer_sent(&live->pacer, now, live->terminal.queued, whole);
    live->terminal.identities_due += query == QUERY_IDENTITY;
    return query == QUERY_NONE || ask(live, query == QUERY_STATUS ? ASK_STATUS : ASK_IDENTITY);
}

static bool queue_shown(Live *live) {
    size_t size;
    const char *bytes = canvas_draw(live->canvas, &live->triage.shown, &size);
    return bytes && terminal_queue(&live->terminal, bytes, size);
}

// False if memory ran out.
static bool draw(Live *live, double now) {
    const size_t budget = pacer_budget(&live->pacer, now, live->need == NEED_URGENT);
    if (!budget) return end_frame(live, now, true);
    live->look.limited = pacer_is_limited(&live->pacer, now);
    const Frame *wanted = view_draw(live->view, run_game(live->run), run_overlay(live->run),
                                    live->look, live->cols, live->rows);
    if (!wanted || !triage_begin(&live->triage, wanted, budget)) return false;
    const bool whole = triage_take_all(&live->triage, wanted);
    if (!whole) {
        triage_take_urgent(&live->triage, wanted);
        if (!queue_shown(live)) return false;
        triage_take_rest(&live->triage, wanted);
    }
    live->need = whole && !live->look.limited ? NEED_NONE : NEED_FRAME;
    if (whole && run_idle(live->run) > 0) pacer_rest(&live->pacer);
    return queue_shown(live) && end_frame(live, now, whole);
}

static double frame_due(const Live *live) {
    if (live->need == NEED_NONE || live->terminal.queued) return INFINITY;
    return pacer_due(&live->pacer, live->need == NEED_URGENT);
}

static void take_screen(Live *live) {
    const bool afresh = !live->terminal.taken;
    while (!is_over(live) && !terminal_take(&live->terminal))
        if (errno != EINTR) live->sources[KEYBOARD].fd = -1;
    if (is_over(live)) return;
    signals_take(SIGNAL_CONTINUE);
    if (afresh) {
        if (live->look.colors && surroundings_tell_colors())
            ask(live, may_have_more_colors(live) ? ASK_BACKGROUND ASK_PALETTE : ASK_BACKGROUND);
        pacer_init(&live->pacer, live->options.fps);
        end_frame(live, terminal_clock(), true);
    }
    start_picture(live);
    live->beat_at = terminal_clock();
}

static void obey_signals(Live *live) {
    if (signals_take(SIGNAL_SUSPEND) || live->suspended) {
        decoder_reset(&live->sources[KEYBOARD].decoder);
        terminal_give_back(&live->terminal);
        files_flush(run_game(live->run));
        signals_suffer(SIGTSTP, live->suspended ? &live->terminal : NULL);
        live->suspended = false;
        take_screen(live);
    }
    if (signals_take(SIGNAL_CONTINUE)) take_screen(live);
    if (signals_take(SIGNAL_RESIZE)) start_picture(live);
}

static double expiry(const Source *source) {
    return source->read_at + decoder_patience(&source->decoder);
}

static void read_source(Source *source, short happened) {
    if (!(happened & ~POLLOUT)) {
        if (terminal_clock() >= expiry(source)) decoder_expire(&source->decoder);
        return;
    }
    char bytes[4096];
    const ssize_t size = read(source->fd, bytes, sizeof bytes);
    if (size > 0) {
        decoder_feed(&source->decoder, bytes, (size_t)size);
        source->read_at = terminal_clock();
    } else if (size == 0 || (errno != EINTR && errno != EAGAIN)) {
        source->fd = -1;
    }
}

static void wait_and_play(Live *live) {
    struct pollfd fds[SOURCES];
    double until = fmin(frame_due(live), metronome_due(live->beat_at, live->run));
    for (int i = 0; i < SOURCES; i++) {
        fds[i] = (struct pollfd){.fd = live->sources[i].fd, .events = POLLIN};
        until = fmin(until, expiry(&live->sources[i]));
    }
    if (live->terminal.queued) fds[KEYBOARD].events |= POLLOUT;
    signals_poll(fds, SOURCES, until - terminal_clock());
    // Beats first: time spent at rest must pass before a key sets the world moving.
    if (metronome_advance(&live->beat_at, live->run, terminal_clock)) need(live, NEED_FRAME);
    for (int i = 0; i < SOURCES; i++) read_source(&live->sources[i], fds[i].revents);
}

bool live_play(Live *live, Run *run, Error *error) {
    live->run = run;
    live->view = view_new();
    if (!live->view) return fail(error, "out of memory");
    view_watch(live->view);
    signals_catch(&live->terminal);
    take_screen(live);
    bool drawn = true;
    while (drawn && !is_over(live) && terminal_flush(&live->terminal)) {
        const double now = terminal_clock();
        if (now >= frame_due(live)) drawn = draw(live, now);
        if (!terminal_flush(&live->terminal)) break;
        wait_and_play(live);
        if (!is_over(live)) obey_signals(live);
    }
    terminal_give_back(&live->terminal);
    return drawn || fail(error, "out of memory");
}

void live_close(Live *live) {
    if (!live) return;
    if (live->interrupted) signals_suffer(SIGINT, &live->terminal);
    if (signals_ending()) signals_suffer(signals_ending(), NULL);
    signals_release();
    view_free(live->view);
    triage_forget(&live->triage);
    canvas_close(live->canvas);
    terminal_close(&live->terminal);
    free(live);
}
