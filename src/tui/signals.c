#include "tui/signals.h"

#include <math.h>
#include <signal.h>
#include <unistd.h>

static const int polite[] = {SIGWINCH, SIGTSTP, SIGCONT, SIGINT,  SIGTERM, SIGHUP,
                             SIGALRM,  SIGUSR1, SIGUSR2, SIGPIPE, SIGXCPU};
static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS, SIGQUIT};
enum { POLITE = sizeof polite / sizeof *polite, FATAL = sizeof fatal / sizeof *fatal };

// A handler can reach nothing but statics.
static volatile sig_atomic_t flags[SIGNAL_KINDS], ending;
static Terminal *volatile rescued;
static struct sigaction before[NSIG];

static void raise_flag(int number) {
    switch (number) {
    case SIGWINCH: flags[SIGNAL_RESIZE] = 1; break;
    case SIGTSTP: flags[SIGNAL_SUSPEND] = 1; break;
    case SIGCONT: flags[SIGNAL_CONTINUE] = 1; break;
    default: ending = number;
    }
}

static void rescue(int number) {
    sigaction(number, &before[number], NULL);
    terminal_give_back(rescued);
    raise(number);
}

static void catch_each(const int *numbers, int count, void (*handler)(int)) {
    for (int i = 0; i < count; i++) {
        const int number = numbers[i];
        // Only a signal to end may break into a wait, such as that for `fg`.
        const bool harmless = number == SIGWINCH || number == SIGTSTP || number == SIGCONT;
        const struct sigaction action = {.sa_handler = handler,
                                         .sa_flags = harmless ? SA_RESTART : SA_ONSTACK};
        sigaction(number, NULL, &before[number]);
        // What the parent has chosen to ignore, as nohup does, stays ignored.
        if (before[number].sa_handler != SIG_IGN || number == SIGWINCH)
            sigaction(number, &action, NULL);
    }
}

void signals_catch(Terminal *terminal) {
    static char spare[1 << 16]; // the crash may be a stack overflow
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
    rescued = terminal;
    catch_each(polite, POLITE, raise_flag);
    catch_each(fatal, FATAL, rescue);
}

void signals_release(void) {
    if (!rescued) return;
    for (int i = 0; i < POLITE; i++) sigaction(polite[i], &before[polite[i]], NULL);
    for (int i = 0; i < FATAL; i++) sigaction(fatal[i], &before[fatal[i]], NULL);
    rescued = NULL;
}

bool signals_take(Signal kind) {
    if (!flags[kind]) return false;
    flags[kind] = 0;
    return true;
}

int signals_ending(void) {
    return ending;
}

void signals_poll(struct pollfd *fds, int count, double seconds) {
    // Held back from the look at the flags until the wait begins, so that none slips between.
    sigset_t held, usual;
    sigemptyset(&held);
    for (int i = 0; i < POLITE; i++) sigaddset(&held, polite[i]);
    sigprocmask(SIG_BLOCK, &held, &usual);
    for (int kind = 0; kind < SIGNAL_KINDS; kind++)
        if (flags[kind] || ending || seconds < 0) seconds = 0;
    const double bounded = fmin(seconds, 1e9);
    const struct timespec timeout = {(time_t)bounded, (long)(fmod(bounded, 1) * 1e9)};
    ppoll(fds, (nfds_t)count, isinf(seconds) ? NULL : &timeout, &usual);
    sigprocmask(SIG_SETMASK, &usual, NULL);
}

void signals_suffer(int number, const Terminal *typed_on) {
    struct sigaction ours;
    sigaction(number, &before[number], &ours);
    const bool whole_job = typed_on && tcgetpgrp(typed_on->fd) == getpgrp();
    kill(whole_job ? 0 : getpid(), number);
    sigaction(number, &ours, NULL);
}
