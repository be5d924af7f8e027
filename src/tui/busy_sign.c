#include "tui/busy_sign.h"

#include "io/clock.h"
#include "view/view.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const double SIGN_SECONDS = 0.06;   // before it first shows, and between its frames
static const double REPLY_SECONDS = 0.005; // between looks for keys, and for replies to frames

struct BusySign {
    Tui *tui;
    pthread_t thread;
    pthread_mutex_t lock; // of all below, and of the terminal while the game is busy
    pthread_cond_t changed;
    FrameWait *wait; // NULL unless it is
    bool ending;
    bool asleep; // with no time set to wake
    double heard_at, due;
};

static bool show(Tui *tui, const Frame *frame, double seconds) {
    const size_t size = sizeof(Tile) * (size_t)frame->cols * (size_t)frame->rows;
    Frame copy = *frame;
    if (!size || !(copy.tiles = malloc(size))) return false;
    memcpy(copy.tiles, frame->tiles, size);
    view_draw_busy(&copy, tui_display(tui), seconds);
    const bool shown = tui_show_meanwhile(tui, &copy);
    free(copy.tiles);
    return shown;
}

double busy_sign_update(Tui *tui, FrameWait *wait) {
    if (!wait->frame) return INFINITY;
    // Between the frames of a world that is always slow, it would only flicker.
    const double patience = fmax(SIGN_SECONDS, wait->for_key ? 0 : 2 * wait->usual);
    const double due = fmax(wait->since + patience, wait->shown_at + SIGN_SECONDS);
    const double now = clock_now();
    if (now < due) return due;
    if (!show(tui, wait->frame, now - wait->since)) return now + REPLY_SECONDS;
    wait->shown_at = now;
    return now + SIGN_SECONDS;
}

static void tend_terminal(BusySign *sign, double now) {
    sign->due = now + REPLY_SECONDS;
    if (tui_state(sign->tui) >= TUI_ENDED) return;
    tui_read_replies(sign->tui, now - sign->heard_at);
    sign->heard_at = now;
    sign->wait->for_key |= tui_has_key(sign->tui);
    busy_sign_update(sign->tui, sign->wait);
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
        sign->asleep = !sign->wait && now >= sign->due;
        if (now < sign->due)
            wait_seconds(sign, sign->due - now);
        else if (sign->wait)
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

BusySign *busy_sign_new(Tui *tui) {
    BusySign *sign = malloc(sizeof *sign);
    if (!sign) return NULL;
    *sign = (BusySign){
        .tui = tui, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    return start_thread(sign) ? sign : (free(sign), NULL);
}

void busy_sign_free(BusySign *sign) {
    if (!sign) return;
    pthread_mutex_lock(&sign->lock);
    sign->ending = true;
    pthread_cond_signal(&sign->changed);
    pthread_mutex_unlock(&sign->lock);
    pthread_join(sign->thread, NULL);
    pthread_cond_destroy(&sign->changed);
    pthread_mutex_destroy(&sign->lock);
    free(sign);
}

void busy_sign_begin(BusySign *sign, FrameWait *wait) {
    if (!sign) return;
    pthread_mutex_lock(&sign->lock);
    sign->wait = wait;
    sign->heard_at = clock_now();
    sign->due = wait->since + SIGN_SECONDS;
    if (sign->asleep) pthread_cond_signal(&sign->changed);
    pthread_mutex_unlock(&sign->lock);
}

void busy_sign_end(BusySign *sign) {
    if (!sign) return;
    pthread_mutex_lock(&sign->lock);
    sign->wait = NULL;
    pthread_mutex_unlock(&sign->lock);
}
