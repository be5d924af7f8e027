#include "tui/busy_sign.h"

#include "io/clock.h"
#include "view/view.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

static const double SIGN_SECONDS = 0.04;   // at least before it first shows, and between its frames
static const double SLOW_SECONDS = 0.06;   // longer than a slice of ticks
static const double REPLY_SECONDS = 0.005; // between looks for keys, and for replies to frames

struct BusySign {
    Tui *tui;
    Frame frame;     // the last one
    double since;    // the start of the wait for the next
    double usual;    // the longest of the last few waits that were not for a key
    double shown_at; // 0 unless the sign is up

    pthread_t thread;
    bool has_thread;
    pthread_mutex_t lock; // of all below, and of the terminal and all above while at work
    pthread_cond_t changed;
    bool at_work, ending;
    bool asleep; // with no time set to wake
    double heard_at, due;
};

// Between the frames of a world that is always slow, it would only flicker.
static double patience(const BusySign *sign) {
    const double unusual = 2 * sign->usual;
    if (!tui_owes_answer(sign->tui)) return fmax(unusual, SLOW_SECONDS);
    return fmax(fmin(unusual, SLOW_SECONDS), SIGN_SECONDS);
}

// After a resize there is only a blank screen to draw on. False if memory ran out.
static bool fit_screen(Frame *frame, const Tui *tui) {
    const Frame old = *frame;
    int cols, rows;
    tui_size(tui, &cols, &rows);
    if (cols == old.cols && rows == old.rows) return true;
    if (!frame_resize(frame, cols, rows)) return false;
    frame->fine_pointer = old.fine_pointer;
    frame->key_releases = old.key_releases;
    frame->key_needs = old.key_needs;
    return true;
}

double busy_sign_update(BusySign *sign) {
    if (!sign->frame.tiles) return INFINITY;
    const double due =
        sign->shown_at > 0 ? sign->shown_at + SIGN_SECONDS : sign->since + patience(sign);
    const double now = clock_now();
    if (now < due) return due;
    if (!fit_screen(&sign->frame, sign->tui)) return INFINITY;
    view_draw_busy(&sign->frame, tui_display(sign->tui), now - sign->since);
    if (!tui_show_meanwhile(sign->tui, &sign->frame)) return now + REPLY_SECONDS;
    sign->shown_at = now;
    return now + SIGN_SECONDS;
}

static void tend_terminal(BusySign *sign, double now) {
    sign->due = now + REPLY_SECONDS;
    if (tui_state(sign->tui) >= TUI_ENDED) return;
    tui_read_replies(sign->tui, now - sign->heard_at);
    sign->heard_at = now;
    busy_sign_update(sign);
}

// macOS can wait by no other clock than this.
static void wait_seconds(BusySign *sign, double seconds) {
    enum { NANOSECONDS = 1000000000 };
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += (long)(seconds * NANOSECONDS);
    until.tv_sec += until.tv_nsec / NANOSECONDS;
    until.tv_nsec %= NANOSECONDS;
    pthread_cond_timedwait(&sign->changed, &sign->lock, &until);
}

static void *watch(void *context) {
    BusySign *sign = context;
    pthread_mutex_lock(&sign->lock);
    while (!sign->ending) {
        const double now = clock_now();
        sign->asleep = !sign->at_work && now >= sign->due;
        if (now < sign->due)
            wait_seconds(sign, sign->due - now);
        else if (sign->at_work)
            tend_terminal(sign, now);
        else
            pthread_cond_wait(&sign->changed, &sign->lock);
    }
    pthread_mutex_unlock(&sign->lock);
    return NULL;
}

// It takes no signals, which are for the game's own thread.
static bool start_thread(BusySign *sign) {
    enum { STACK_SIZE = 1 << 20 }; // musl would give it 128 kB
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const bool started = pthread_create(&sign->thread, &attributes, watch, sign) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

static void stop_thread(BusySign *sign) {
    pthread_mutex_lock(&sign->lock);
    sign->ending = true;
    pthread_cond_signal(&sign->changed);
    pthread_mutex_unlock(&sign->lock);
    pthread_join(sign->thread, NULL);
}

BusySign *busy_sign_new(Tui *tui) {
    BusySign *sign = malloc(sizeof *sign);
    if (!sign) return NULL;
    *sign = (BusySign){
        .tui = tui, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    return sign;
}

void busy_sign_free(BusySign *sign) {
    if (!sign) return;
    if (sign->has_thread) stop_thread(sign);
    pthread_cond_destroy(&sign->changed);
    pthread_mutex_destroy(&sign->lock);
    frame_free(&sign->frame);
    free(sign);
}

void busy_sign_start_wait(BusySign *sign) {
    if (sign->shown_at <= 0) sign->since = clock_now();
}

void busy_sign_show_frame(BusySign *sign, const Frame *frame, bool at_rest) {
    if (!tui_owes_answer(sign->tui))
        sign->usual = fmax(clock_now() - sign->since, 0.75 * sign->usual);
    tui_show(sign->tui, frame, at_rest);
    sign->since = clock_now();
    sign->shown_at = 0;
    // Without the memory or the thread, play goes on with no sign.
    if (frame_copy(&sign->frame, frame) && !sign->has_thread) sign->has_thread = start_thread(sign);
}

void busy_sign_begin(BusySign *sign) {
    pthread_mutex_lock(&sign->lock);
    sign->at_work = true;
    sign->heard_at = clock_now();
    sign->due = sign->since + SIGN_SECONDS;
    if (sign->asleep) pthread_cond_signal(&sign->changed);
    pthread_mutex_unlock(&sign->lock);
}

void busy_sign_end(BusySign *sign) {
    pthread_mutex_lock(&sign->lock);
    sign->at_work = false;
    pthread_mutex_unlock(&sign->lock);
}
