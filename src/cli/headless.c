#include "cli/headless.h"

#include "io/clock.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_BATCH = 4096 };

// In seconds.
static const double BATCH_TIME = 0.02, QUIET_TIME = 1, PROGRESS_TIME = 0.2;

static volatile sig_atomic_t stopping;

static void note_signal(int number) {
    stopping = number;
}

// So that unfinished outputs are cleared away. A second signal has its usual effect.
static void catch_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    }
}

static int show_progress(const Run *run, double seconds, int width) {
    char line[80];
    const int length = snprintf(line, sizeof line, "scree: %d%%, %llu ticks in %.0f s",
                                (int)(100 * run_progress(run)),
                                (unsigned long long)player_clock(run_player(run))->ticks, seconds);
    return fprintf(stderr, "\r%-*s", width > length ? width : length, line) - 1;
}

int headless_play(Run *run) {
    catch_signals();
    const bool watched = isatty(STDERR_FILENO);
    const double start = clock_seconds(CLOCK_MONOTONIC);
    double last = start, progress_due = start + QUIET_TIME;
    int width = 0;
    for (int64_t batch = 1; !run_is_over(run) && !stopping;) {
        const int64_t idle = run_idle(run);
        run_advance(run, idle ? idle : batch);
        const double time = clock_seconds(CLOCK_MONOTONIC);
        if (time - last > 2 * BATCH_TIME) batch = 1;
        if (!idle && time - last < BATCH_TIME && batch < MAX_BATCH) batch *= 2;
        last = time;
        if (!watched || time < progress_due) continue;
        width = show_progress(run, time - start, width);
        progress_due = time + PROGRESS_TIME;
    }
    if (width) fprintf(stderr, "\r%*s\r", width, "");
    return (int)stopping;
}
