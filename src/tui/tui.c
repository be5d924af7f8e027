#include "tui/tui.h"

#include "core/scree.h"
#include "io/clock.h"
#include "tui/decoder.h"
#include "tui/frame_budget.h"
#include "tui/multiplexer.h"
#include "tui/pacer.h"
#include "tui/signals.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Places among the descriptors to poll.
enum { KEYBOARD, KEY_PIPE, SOURCES, SIGNALS = SOURCES };

typedef struct {
    int fd; // -1 once it has ended
    Decoder decoder;
    double read_at;
} InputSource;

// How much the screen needs a frame. An urgent one answers a key.
typedef enum { NEED_NONE, NEED_FRAME, NEED_URGENT } FrameNeed;

struct Tui {
    TuiOptions options;
    Terminal terminal;
    int cols, rows;
    Display display;
    bool failed;

    InputSource sources[SOURCES];
    LIST(Event) events;
    int next_event;
    bool interrupt_typed, suspend_typed, suspend_signalled;

    FrameNeed need;
    FrameNeed asked; // what the frame that is now awaited will meet
    Pacer pacer;
    FrameBudget budget;
    Canvas *canvas;
};

TuiState tui_state(const Tui *tui) {
    if (tui->failed) return TUI_FAILED;
    if (tui->interrupt_typed || signals_ending() || tui->sources[KEYBOARD].fd < 0) return TUI_ENDED;
    return tui->suspend_typed || tui->suspend_signalled ? TUI_SUSPENDING : TUI_ACTIVE;
}

static bool is_over(const Tui *tui) {
    return tui_state(tui) >= TUI_ENDED;
}

static void need(Tui *tui, FrameNeed level) {
    if (level > tui->need) tui->need = level;
}

static void add_event(Tui *tui, Event event) {
    tui->failed |= !LIST_ADD(tui->events, event);
}

static void flush(Tui *tui) {
    if (!terminal_flush(&tui->terminal)) tui->sources[KEYBOARD].fd = -1;
}

// Terminals differ in what they keep across a resize, even one that ends at the same size.
static void redraw_all(Tui *tui) {
    Event resize = {.type = EVENT_RESIZE};
    terminal_size(&tui->terminal, &resize.col, &resize.row);
    if (resize.col != tui->cols || resize.row != tui->rows) add_event(tui, resize);
    tui->cols = resize.col;
    tui->rows = resize.row;
    // A multiplexer resizes when it is attached anew, perhaps over SSH.
    const long chosen = tui->options.bandwidth;
    pacer_limit(&tui->pacer, chosen ? chosen : multiplexer_bandwidth());
    canvas_forget(tui->canvas);
    frame_budget_forget(&tui->budget);
    need(tui, NEED_URGENT);
}

// Many a terminal has 256 colours though its TERM claims 8, as a stock xterm does.
static bool may_have_more_colors(const Tui *tui) {
    return tui->options.colors == COLORS_AUTO && tui->display.colors && tui->display.colors < 256;
}

static void use_more_colors(Tui *tui) {
    Canvas *canvas = term_caps_open_canvas(COLORS_256, &(Display){0}, &(Error){0});
    if (!canvas) return;
    canvas_close(tui->canvas);
    tui->canvas = canvas;
    tui->display.colors = 256;
    redraw_all(tui);
}

static void take_input(void *context, TerminalInput input) {
    Tui *tui = context;
    if (is_over(tui)) return;
    switch (input.type) {
    case INPUT_EVENT:
        add_event(tui, input.event);
        pacer_got_event(&tui->pacer);
        need(tui, input.event.type == EVENT_MOVE ? NEED_FRAME : NEED_URGENT);
        break;
    case INPUT_INTERRUPT: tui->interrupt_typed = true; break;
    case INPUT_SUSPEND: tui->suspend_typed = true; break;
    case INPUT_STATUS:
        tui->terminal.replies = true;
        pacer_got_status(&tui->pacer, clock_now());
        break;
    case INPUT_IDENTITY:
        tui->terminal.replies = true;
        if (tui->terminal.identities_due) tui->terminal.identities_due--;
        pacer_got_identity(&tui->pacer);
        break;
    case INPUT_DARK:
    case INPUT_LIGHT:
        tui->display.light = input.type == INPUT_LIGHT;
        need(tui, NEED_URGENT);
        break;
    case INPUT_PALETTE:
        if (may_have_more_colors(tui)) use_more_colors(tui);
        break;
    }
}

Tui *tui_open(const TuiOptions *options, Error *error) {
    Tui *tui = calloc(1, sizeof *tui);
    if (!tui) return fail(error, "out of memory"), NULL;
    tui->options = *options;
    if (!terminal_open(&tui->terminal, error)) return tui_close(tui), NULL;
    tui->canvas = term_caps_open_canvas(options->colors, &tui->display, error);
    if (!tui->canvas) return tui_close(tui), NULL;
    tui->terminal.terminfo = *canvas_terminfo(tui->canvas);
    terminal_size(&tui->terminal, &tui->cols, &tui->rows);
    for (int i = 0; i < SOURCES; i++)
        tui->sources[i] = (InputSource){.fd = i == KEYBOARD ? tui->terminal.fd : -1,
                                        .decoder = {.take = take_input, .context = tui}};
    return tui;
}

void tui_size(const Tui *tui, int *cols, int *rows) {
    *cols = tui->cols;
    *rows = tui->rows;
}

Display tui_display(const Tui *tui) {
    return tui->display;
}

void tui_add_keys(Tui *tui, int fd) {
    tui->sources[KEY_PIPE].fd = fd;
}

static void ask(Tui *tui, const char *query) {
    if (tui->terminal.terminfo.ansi)
        tui->failed |= !terminal_queue(&tui->terminal, query, strlen(query));
}

// Tells the pacer of what was queued, adds the query that it wants, and sends it all.
static void end_frame(Tui *tui, double now, bool whole) {
    const Query query = pacer_sent(&tui->pacer, now, tui->terminal.queued, whole);
    tui->terminal.identities_due += query == QUERY_IDENTITY;
    if (query != QUERY_NONE) ask(tui, query == QUERY_STATUS ? ASK_STATUS : ASK_IDENTITY);
    flush(tui);
}

static void queue_shown(Tui *tui) {
    size_t size;
    const char *bytes = canvas_draw(tui->canvas, &tui->budget.shown, &size);
    tui->failed |= !bytes || !terminal_queue(&tui->terminal, bytes, size);
}

// Returns whether all of the frame fitted.
static bool queue_frame(Tui *tui, const Frame *frame, size_t bytes) {
    tui->failed |= !frame_budget_begin(&tui->budget, frame, bytes);
    if (tui->failed) return false;
    const bool whole = frame_budget_take_all(&tui->budget, frame);
    if (!whole) {
        frame_budget_take_urgent(&tui->budget, frame);
        queue_shown(tui);
        frame_budget_take_rest(&tui->budget, frame);
    }
    queue_shown(tui);
    return whole;
}

void tui_show(Tui *tui, const Frame *frame, bool at_rest) {
    const double now = clock_now();
    const FrameNeed asked = tui->asked;
    tui->asked = NEED_NONE;
    if (frame->cols != tui->cols || frame->rows != tui->rows) {
        need(tui, NEED_URGENT); // it was drawn before a resize
        return;
    }
    const size_t bytes = pacer_budget(&tui->pacer, now, asked == NEED_URGENT);
    const bool whole = !bytes || queue_frame(tui, frame, bytes);
    if (!bytes) need(tui, asked);
    if (!whole || tui->display.limited) need(tui, NEED_FRAME);
    if (bytes && whole && at_rest) pacer_rest(&tui->pacer);
    end_frame(tui, now, whole);
}

void tui_invalidate(Tui *tui) {
    need(tui, NEED_FRAME);
}

static double frame_due(const Tui *tui) {
    if (tui->need == NEED_NONE || tui->asked != NEED_NONE || tui->terminal.queued) return INFINITY;
    return pacer_due(&tui->pacer, tui->need == NEED_URGENT);
}

bool tui_wants_frame(Tui *tui) {
    const double now = clock_now();
    if (now < frame_due(tui)) return false;
    tui->asked = tui->need;
    tui->need = NEED_NONE;
    tui->display.limited = pacer_is_limited(&tui->pacer, now);
    return true;
}

static void take_screen(Tui *tui) {
    const bool afresh = !tui->terminal.taken;
    while (!is_over(tui) && !terminal_setup(&tui->terminal))
        if (errno != EINTR) tui->sources[KEYBOARD].fd = -1;
    if (is_over(tui)) return;
    signals_take(SIGNAL_CONTINUE);
    if (afresh) {
        if (tui->display.colors && term_caps_may_query_colors())
            ask(tui, may_have_more_colors(tui) ? ASK_BACKGROUND ASK_PALETTE : ASK_BACKGROUND);
        pacer_init(&tui->pacer, tui->options.fps);
        end_frame(tui, clock_now(), true);
    }
    redraw_all(tui);
}

void tui_start(Tui *tui) {
    tui->failed |= !signals_catch(&tui->terminal);
    take_screen(tui);
}

void tui_stop(Tui *tui) {
    terminal_restore(&tui->terminal);
}

void tui_suspend(Tui *tui) {
    decoder_reset(&tui->sources[KEYBOARD].decoder);
    terminal_restore(&tui->terminal);
    signals_raise(SIGTSTP, tui->suspend_typed ? &tui->terminal : NULL);
    tui->suspend_typed = tui->suspend_signalled = false;
    take_screen(tui);
}

static double expiry(const InputSource *source) {
    return source->read_at + decoder_timeout(&source->decoder);
}

double tui_prepare_poll(const Tui *tui, struct pollfd fds[TUI_FDS]) {
    double until = frame_due(tui);
    for (int i = 0; i < SOURCES; i++) {
        fds[i] = (struct pollfd){.fd = tui->sources[i].fd, .events = POLLIN};
        until = fmin(until, expiry(&tui->sources[i]));
    }
    if (tui->terminal.queued) fds[KEYBOARD].events |= POLLOUT;
    fds[SIGNALS] = (struct pollfd){.fd = signals_fd(), .events = POLLIN};
    return tui->events.count || tui_state(tui) != TUI_ACTIVE ? -INFINITY : until;
}

static void read_source(InputSource *source, short happened) {
    if (!(happened & ~POLLOUT)) {
        if (clock_now() >= expiry(source)) decoder_expire(&source->decoder);
        return;
    }
    char bytes[4096];
    const ssize_t size = read(source->fd, bytes, sizeof bytes);
    if (size > 0) {
        decoder_feed(&source->decoder, bytes, (size_t)size);
        source->read_at = clock_now();
    } else if (size == 0 || (errno != EINTR && errno != EAGAIN)) {
        source->fd = -1;
    }
}

void tui_read(Tui *tui, const struct pollfd fds[TUI_FDS]) {
    for (int i = 0; i < SOURCES; i++) read_source(&tui->sources[i], fds[i].revents);
    if (fds[SIGNALS].revents) signals_drain();
    if (is_over(tui)) return;
    tui->suspend_signalled |= signals_take(SIGNAL_SUSPEND);
    if (signals_take(SIGNAL_CONTINUE)) take_screen(tui);
    if (signals_take(SIGNAL_RESIZE)) redraw_all(tui);
    flush(tui);
}

bool tui_next_event(Tui *tui, Event *event) {
    if (!tui->events.count) return false;
    *event = tui->events.items[tui->next_event++];
    if (tui->next_event == tui->events.count) tui->next_event = tui->events.count = 0;
    return true;
}

void tui_close(Tui *tui) {
    if (!tui) return;
    terminal_restore(&tui->terminal);
    if (tui->interrupt_typed) signals_raise(SIGINT, &tui->terminal);
    if (signals_ending()) signals_raise(signals_ending(), NULL);
    signals_release();
    frame_budget_forget(&tui->budget);
    canvas_close(tui->canvas);
    terminal_close(&tui->terminal);
    free(tui->events.items);
    free(tui);
}
