#include "cli/busy_sign.h"

#include "io/clock.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

static const double SIGN_SECONDS = 0.06;   // before it first shows, and between its frames
static const double REPLY_SECONDS = 0.005; // between looks for the replies that frames wait for

struct BusySign {
    Tui *tui;
    View *view;
    pthread_t thread;
    pthread_mutex_t lock; // of all below, and of the two above while the game is busy
    pthread_cond_t changed;
    bool busy, shown, ending;
    bool asleep; // with no time set to wake
    double since, heard_at, frame_due, due;
};

static void show(BusySign *sign, double now) {
    sign->due = now + REPLY_SECONDS;
    if (tui_state(sign->tui) >= TUI_ENDED) return;
    tui_read_replies(sign->tui, now - sign->heard_at);
    sign->heard_at = now;
    if (now < sign->frame_due) return;
    sign->frame_due = now + SIGN_SECONDS;
    const Frame *frame = view_draw_busy(sign->view, tui_display(sign->tui), now - sign->since);
    if (!frame) return;
    sign->shown = true;
    tui_invalidate(sign->tui);
    if (tui_wants_frame(sign->tui)) tui_show(sign->tui, frame, false);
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
        sign->asleep = !sign->busy && now >= sign->due;
        if (sign->asleep)
            pthread_cond_wait(&sign->changed, &sign->lock);
        else if (now < sign->due)
            wait_seconds(sign, sign->due - now);
        else
            show(sign, now);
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

BusySign *busy_sign_new(Tui *tui, View *view) {
    BusySign *sign = malloc(sizeof *sign);
    if (!sign) return NULL;
    *sign = (BusySign){.tui = tui,
                       .view = view,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .changed = PTHREAD_COND_INITIALIZER};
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

void busy_sign_begin(BusySign *sign) {
    if (!sign) return;
    pthread_mutex_lock(&sign->lock);
    sign->busy = true;
    sign->since = sign->heard_at = clock_now();
    sign->due = sign->frame_due = sign->since + SIGN_SECONDS;
    if (sign->asleep) pthread_cond_signal(&sign->changed);
    pthread_mutex_unlock(&sign->lock);
}

void busy_sign_end(BusySign *sign) {
    if (!sign) return;
    pthread_mutex_lock(&sign->lock);
    if (sign->shown) tui_invalidate(sign->tui);
    sign->busy = sign->shown = false;
    pthread_mutex_unlock(&sign->lock);
}
