#include "tui/tui.h"

#include "core/scree.h"
#include "io/clock.h"
#include "io/keys.h"
#include "tui/decoder.h"
#include "tui/frame_sender.h"
#include "tui/image_link.h"
#include "tui/multiplexer.h"
#include "tui/pacer.h"
#include "tui/sequences.h"
#include "tui/signals.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Places among the descriptors to poll.
enum { KEYBOARD, KEY_PIPE, SOURCES, SIGNALS = SOURCES };

// Kitty's flags for the keyboard.
// With releases, all keys must come as reports, with their text: otherwise many terminals send
// Enter, Tab and Backspace again when they are let go.
enum { KEYBOARD_CHORDS = 1 | 4, KEYBOARD_RELEASES = 2 | 8 | 16 };

static const double ANSWER_SECONDS = 1.5; // the longest wait to hear what the terminal can do
static const double BUSY_SECONDS = 0.02;  // of work between reads, which delays replies noticeably

typedef struct {
    int fd; // -1 once it has ended
    Tui *tui;
    Decoder decoder;
    double read_at;
    LIST(Event) events;
    int next_event;
    bool held; // its events are to wait
} InputSource;

// How much the screen needs a frame. An urgent one answers a key.
typedef enum { NEED_NONE, NEED_FRAME, NEED_URGENT } FrameNeed;

struct Tui {
    TuiOptions options;
    Terminal terminal;
    int cols, rows;
    TermCaps caps;
    bool limited;
    ImageLink image_link;

    InputSource sources[SOURCES];
    bool interrupt_typed, suspend_typed, suspend_signalled;
    unsigned key_needs;
    double cpu_at_read, unheard; // processor time: at the last read, and since the one before

    FrameNeed need;
    FrameNeed asked; // what the frame that is now awaited will meet
    Pacer pacer;
    FrameSender sender;
};

TuiState tui_state(const Tui *tui) {
    if (tui->terminal.queue.failed) return TUI_FAILED;
    if (tui->interrupt_typed || signals_ending() || tui->sources[KEYBOARD].fd < 0) return TUI_ENDED;
    return tui->suspend_typed || tui->suspend_signalled ? TUI_SUSPENDING : TUI_ACTIVE;
}

static bool is_over(const Tui *tui) {
    return tui_state(tui) >= TUI_ENDED;
}

static void need(Tui *tui, FrameNeed level) {
    if (level > tui->need) tui->need = level;
}

static void add_event(InputSource *source, Event event) {
    source->tui->terminal.queue.failed |= !LIST_ADD(source->events, event);
}

static void flush(Tui *tui) {
    if (!terminal_flush(&tui->terminal)) tui->sources[KEYBOARD].fd = -1;
}

static void inform_decoder(Tui *tui) {
    Decoder *decoder = &tui->sources[KEYBOARD].decoder;
    decoder->cell_width = tui->caps.display.cell_width;
    decoder->cell_height = tui->caps.display.cell_height;
    decoder->no_strings_due = tui->caps.round == ASKING_DONE;
}

static TerminalSize usable_size(const Tui *tui) {
    TerminalSize size = terminal_size(&tui->terminal);
    if (tui->options.max_cols) size.cols = min_int(size.cols, tui->options.max_cols);
    if (tui->options.max_rows) size.rows = min_int(size.rows, tui->options.max_rows);
    return size;
}

static void redraw(Tui *tui) {
    frame_sender_forget(&tui->sender);
    need(tui, NEED_URGENT);
}

// Terminals differ in what they keep across a resize, even one that ends at the same size.
static void follow_resize(Tui *tui) {
    const TerminalSize size = usable_size(tui);
    if (size.cols != tui->cols || size.rows != tui->rows)
        add_event(&tui->sources[KEYBOARD],
                  (Event){.type = EVENT_RESIZE, .col = size.cols, .row = size.rows});
    tui->cols = size.cols;
    tui->rows = size.rows;
    term_caps_resized(&tui->caps, size.cell_width, size.cell_height, &tui->terminal.queue);
    inform_decoder(tui);
    // A multiplexer resizes when it is attached anew, perhaps over SSH.
    const long chosen = tui->options.bandwidth;
    pacer_limit(&tui->pacer, chosen ? chosen : multiplexer_bandwidth());
    tui->image_link = (ImageLink){.too_slow = tui->pacer.bandwidth < IMAGE_LEAST_RATE};
    redraw(tui);
}

// Unless they are bound, three keys do what a terminal would have made them do. The first two do so
// after an Escape too, which is no rare way to try to leave.
static void take_event(InputSource *source, Event event) {
    Tui *tui = source->tui;
    const Key key = event.type == EVENT_KEY ? event.key : 0;
    const unsigned unbound = key_needs(key & ~K_ALT) & ~tui->key_needs;
    const bool signals = !(key & K_ALT && tui->key_needs & NEEDS_CHORDS);
    if (signals && unbound & NEEDS_CTRL_C)
        tui->interrupt_typed = true;
    else if (signals && unbound & NEEDS_CTRL_Z)
        tui->suspend_typed = true;
    else if (signals && unbound & NEEDS_CTRL_BACKSLASH &&
             (tui->terminal.modes.keyboard_flags || tui->terminal.modes.other_keys))
        kill(getpid(), SIGQUIT);
    else
        add_event(source, event);
    pacer_got_event(&tui->pacer);
}

static void take_reply(Tui *tui, const char *reply) {
    const Display was = tui->caps.display, *now = &tui->caps.display;
    tui->terminal.identities_due += term_caps_take_reply(&tui->caps, reply, &tui->terminal.queue);
    inform_decoder(tui);
    if (tui->sender.shape.width &&
        (was.cell_width != now->cell_width || was.cell_height != now->cell_height))
        redraw(tui);
    need(tui, NEED_FRAME);
}

static void take_input(void *context, TerminalInput input) {
    InputSource *source = context;
    Tui *tui = source->tui;
    if (input.type == INPUT_IDENTITY && tui->terminal.identities_due)
        tui->terminal.identities_due--;
    tui->terminal.replies |= input.type >= INPUT_STATUS;
    if (is_over(tui)) return;
    switch (input.type) {
    case INPUT_EVENT: take_event(source, input.event); break;
    case INPUT_FOCUS: // xterm remembers only its last few images, and loses what was covered
        if (tui->sender.shape.width && tui->caps.graphics == GRAPHICS_SIXEL) redraw(tui);
        break;
    case INPUT_STATUS: pacer_got_status(&tui->pacer, clock_now(), tui->unheard); break;
    case INPUT_IDENTITY:
        pacer_got_identity(&tui->pacer);
        if (tui->caps.round != ASKING_DONE) take_reply(tui, input.reply);
        break;
    case INPUT_REPLY: take_reply(tui, input.reply); break;
    }
}

Tui *tui_open(const TuiOptions *options, Error *error) {
    Tui *tui = calloc(1, sizeof *tui);
    if (!tui) return fail(error, "out of memory"), NULL;
    tui->options = *options;
    if (!terminal_open(&tui->terminal, error) ||
        !term_caps_init(&tui->caps, options->colors, error))
        return tui_close(tui), NULL;
    tui->terminal.terminfo = tui->caps.terminfo;
    const TerminalSize size = usable_size(tui);
    tui->cols = size.cols;
    tui->rows = size.rows;
    for (int i = 0; i < SOURCES; i++)
        tui->sources[i] = (InputSource){.fd = i == KEYBOARD ? tui->terminal.fd : -1,
                                        .tui = tui,
                                        .decoder = {.take = take_input,
                                                    .context = &tui->sources[i],
                                                    .no_strings_due = i == KEY_PIPE}};
    return tui;
}

void tui_limit_size(Tui *tui, int cols, int rows) {
    tui->options.max_cols = cols;
    tui->options.max_rows = rows;
    tui->cols = min_int(tui->cols, cols);
    tui->rows = min_int(tui->rows, rows);
}

void tui_size(const Tui *tui, int *cols, int *rows) {
    *cols = tui->cols;
    *rows = tui->rows;
}

Display tui_display(const Tui *tui) {
    Display display = tui->caps.display;
    display.limited = tui->limited;
    if (display.pixels == PIXELS_SHOWN && tui->image_link.too_slow)
        display.pixels = PIXELS_TOO_SLOW;
    return display;
}

void tui_add_keys(Tui *tui, int fd) {
    tui->sources[KEY_PIPE].fd = fd;
}

// Tells the pacer of what was queued, adds the query that it wants, and sends it all.
static void end_frame(Tui *tui, double now, bool whole) {
    const Query query = pacer_sent(&tui->pacer, now, tui->terminal.queue.size, whole);
    if (query != QUERY_NONE && tui->terminal.terminfo.ansi) {
        tui->terminal.identities_due += query == QUERY_IDENTITY;
        buffer_add_text(&tui->terminal.queue, query == QUERY_STATUS ? ASK_STATUS : ASK_IDENTITY);
    }
    flush(tui);
}

// These modes are a nuisance if the link drops while they are on, so they are not on for nothing.
static void set_modes(Tui *tui, const Frame *frame) {
    const TermCaps *caps = &tui->caps;
    const bool chords = frame->key_needs & NEEDS_CHORDS;
    const int flags = frame->key_releases ? KEYBOARD_CHORDS | KEYBOARD_RELEASES
                      : chords            ? KEYBOARD_CHORDS
                                          : 0;
    tui->key_needs = frame->key_needs;
    terminal_set_modes(
        &tui->terminal,
        (TerminalModes){.pixel_mouse =
                            frame->fine_pointer && caps->pixel_mouse && caps->display.cell_width,
                        .keyboard_flags = caps->kitty_keyboard ? flags : 0,
                        .other_keys = chords && caps->xterm_keyboard && !caps->kitty_keyboard,
                        .quit_key_freed = frame->key_needs & NEEDS_CTRL_BACKSLASH});
}

// Returns whether the screen will need no more of it.
static bool send_frame(Tui *tui, const Frame *frame, double now, size_t allowed) {
    ImageLink *link = &tui->image_link;
    set_modes(tui, frame);
    if (!frame->image.width) {
        link->testing = false;
        return frame_sender_send(&tui->sender, frame, &tui->caps, allowed, &tui->terminal);
    }
    const double rate = pacer_rate(&tui->pacer);
    const size_t bytes = image_link_budget(link, now, rate, allowed);
    if (link->testing) image_writer_resend(&tui->sender.image);
    const bool whole = frame_sender_send(&tui->sender, frame, &tui->caps, bytes, &tui->terminal);
    if (!whole || tui->terminal.queue.size > allowed) image_link_exceeded(link, now, rate);
    return whole && !link->testing;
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
    const bool whole = !bytes || send_frame(tui, frame, now, bytes);
    if (!bytes) need(tui, asked);
    if (!whole || tui->limited) need(tui, NEED_FRAME);
    if (bytes && whole && at_rest) pacer_rest(&tui->pacer);
    end_frame(tui, now, whole);
}

bool tui_show_meanwhile(Tui *tui, const Frame *frame) {
    if (!tui->terminal.taken || tui->terminal.queue.size ||
        clock_now() < pacer_due(&tui->pacer, false))
        return false;
    const FrameNeed asked = tui->asked;
    tui->asked = NEED_FRAME;
    tui_show(tui, frame, false);
    tui->asked = asked;
    need(tui, NEED_FRAME);
    return true;
}

void tui_invalidate(Tui *tui) {
    need(tui, NEED_FRAME);
}

void tui_hurry(Tui *tui) {
    need(tui, NEED_URGENT);
}

static double frame_due(const Tui *tui) {
    if (tui->need == NEED_NONE || tui->asked != NEED_NONE || tui->terminal.queue.size)
        return INFINITY;
    return pacer_due(&tui->pacer, tui->need == NEED_URGENT);
}

bool tui_wants_frame(Tui *tui) {
    const double now = clock_now();
    if (now < frame_due(tui)) return false;
    tui->asked = tui->need;
    tui->need = NEED_NONE;
    tui->limited = pacer_is_limited(&tui->pacer, now);
    return true;
}

static void take_screen(Tui *tui) {
    const bool afresh = !tui->terminal.taken;
    while (!is_over(tui) && !terminal_setup(&tui->terminal))
        if (errno != EINTR) tui->sources[KEYBOARD].fd = -1;
    if (is_over(tui)) return;
    signals_take(SIGNAL_CONTINUE);
    if (afresh) {
        tui->terminal.identities_due += term_caps_ask(&tui->caps, &tui->terminal.queue);
        pacer_init(&tui->pacer, tui->options.fps);
        end_frame(tui, clock_now(), true);
    }
    follow_resize(tui);
}

void tui_start(Tui *tui) {
    if (tui->terminal.taken) return;
    tui->terminal.queue.failed |= !signals_catch(&tui->terminal);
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
        const InputSource *source = &tui->sources[i];
        const bool behind = i == KEY_PIPE && source->events.count; // a pipe may have no end
        fds[i] = (struct pollfd){.fd = behind ? -1 : source->fd, .events = POLLIN};
        if (!behind) until = fmin(until, expiry(source));
        if (source->events.count && !source->held) until = -INFINITY;
    }
    if (tui->terminal.queue.size) fds[KEYBOARD].events |= POLLOUT;
    fds[SIGNALS] = (struct pollfd){.fd = signals_fd(), .events = POLLIN};
    return tui_state(tui) != TUI_ACTIVE ? -INFINITY : until;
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
    const double cpu = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
    tui->unheard = cpu - tui->cpu_at_read > BUSY_SECONDS ? cpu - tui->cpu_at_read : 0;
    tui->cpu_at_read = cpu;
    for (int i = 0; i < SOURCES; i++)
        if (fds[i].fd >= 0) read_source(&tui->sources[i], fds[i].revents);
    if (fds[SIGNALS].revents) signals_drain();
    if (is_over(tui)) return;
    tui->suspend_signalled |= signals_take(SIGNAL_SUSPEND);
    if (signals_take(SIGNAL_CONTINUE)) take_screen(tui);
    if (signals_take(SIGNAL_RESIZE)) follow_resize(tui);
    flush(tui);
}

void tui_read_replies(Tui *tui, double unheard) {
    struct pollfd keyboard = {.fd = tui->sources[KEYBOARD].fd, .events = POLLIN};
    if (!tui->terminal.taken) return;
    tui->unheard = unheard;
    if (poll(&keyboard, 1, 0) > 0) read_source(&tui->sources[KEYBOARD], keyboard.revents);
    flush(tui);
}

void tui_await_display(Tui *tui) {
    tui_start(tui);
    const double deadline = clock_now() + ANSWER_SECONDS;
    while (tui->caps.round != ASKING_DONE && !is_over(tui) && clock_now() < deadline) {
        struct pollfd fds[TUI_FDS];
        tui_prepare_poll(tui, fds);
        poll(fds, TUI_FDS, clock_poll_timeout(deadline));
        tui_read(tui, fds);
    }
}

void tui_hold_added_keys(Tui *tui, bool held) {
    tui->sources[KEY_PIPE].held = held;
}

bool tui_next_event(Tui *tui, Event *event) {
    for (InputSource *source = tui->sources; source < tui->sources + SOURCES; source++) {
        if (!source->events.count || source->held) continue;
        *event = source->events.items[source->next_event++];
        if (source->next_event == source->events.count)
            source->next_event = source->events.count = 0;
        need(tui, event->type == EVENT_MOVE ? NEED_FRAME : NEED_URGENT);
        return true;
    }
    return false;
}

bool tui_owes_answer(const Tui *tui) {
    if (tui->need == NEED_URGENT || tui->asked == NEED_URGENT) return true;
    const InputSource *source = &tui->sources[KEYBOARD];
    for (int i = source->next_event; i < source->events.count; i++)
        if (source->events.items[i].type != EVENT_MOVE) return true;
    return false;
}

void tui_close(Tui *tui) {
    if (!tui) return;
    terminal_restore(&tui->terminal);
    if (tui->interrupt_typed) signals_raise(SIGINT, &tui->terminal);
    if (signals_ending()) signals_raise(signals_ending(), NULL);
    signals_release();
    frame_sender_forget(&tui->sender);
    terminal_close(&tui->terminal);
    for (int i = 0; i < SOURCES; i++) free(tui->sources[i].events.items);
    free(tui);
}
