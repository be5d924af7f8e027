#include "tui/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static const int deferred[] = {SIGWINCH, SIGTSTP, SIGCONT, SIGINT,  SIGTERM, SIGHUP,
                               SIGALRM,  SIGUSR1, SIGUSR2, SIGPIPE, SIGXCPU};
static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS, SIGQUIT};
enum { DEFERRED = sizeof deferred / sizeof *deferred, FATAL = sizeof fatal / sizeof *fatal };

enum { MOST_SIGNAL = 64 }; // far above any of those, on every system

// A handler can reach nothing but statics.
static volatile sig_atomic_t flags[SIGNAL_KINDS];
static _Atomic int ending; // which other threads read too
static Terminal *volatile crash_terminal;
static struct sigaction before[MOST_SIGNAL + 1];
static int wake_pipe[2] = {-1, -1}; // a byte in it ends a poll that began just after the signal

static void raise_flag(int number) {
    switch (number) {
    case SIGWINCH: flags[SIGNAL_RESIZE] = 1; break;
    case SIGTSTP: flags[SIGNAL_SUSPEND] = 1; break;
    case SIGCONT: flags[SIGNAL_CONTINUE] = 1; break;
    default: ending = number;
    }
    const int saved = errno;
    if (write(wake_pipe[1], "", 1) < 0) errno = saved; // a full pipe wakes as well
}

static void restore_and_die(int number) {
    ending = number;
    sigaction(number, &before[number], NULL);
    terminal_restore(crash_terminal);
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

// Some programs, such as perf, start others with it blocked.
static void unblock_resizes(void) {
    sigset_t resize;
    sigemptyset(&resize);
    sigaddset(&resize, SIGWINCH);
    pthread_sigmask(SIG_UNBLOCK, &resize, NULL);
}

bool signals_catch(Terminal *terminal) {
    if (pipe(wake_pipe) != 0) return false;
    for (int i = 0; i < 2; i++) {
        fcntl(wake_pipe[i], F_SETFD, FD_CLOEXEC);
        fcntl(wake_pipe[i], F_SETFL, O_NONBLOCK);
    }
    static char crash_stack[1 << 16]; // the crash may be a stack overflow
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = crash_stack, .ss_size = sizeof crash_stack}, NULL);
    crash_terminal = terminal;
    catch_each(deferred, DEFERRED, raise_flag);
    catch_each(fatal, FATAL, restore_and_die);
    unblock_resizes();
    return true;
}

void signals_release(void) {
    if (!crash_terminal) return;
    for (int i = 0; i < DEFERRED; i++) sigaction(deferred[i], &before[deferred[i]], NULL);
    for (int i = 0; i < FATAL; i++) sigaction(fatal[i], &before[fatal[i]], NULL);
    for (int i = 0; i < 2; i++) close(wake_pipe[i]);
    crash_terminal = NULL;
}

bool signals_take(SignalKind kind) {
    if (!flags[kind]) return false;
    flags[kind] = 0;
    return true;
}

int signals_ending(void) {
    return ending;
}

int signals_fd(void) {
    return wake_pipe[0];
}

void signals_drain(void) {
    char bytes[64];
    while (read(wake_pipe[0], bytes, sizeof bytes) > 0) continue;
}

void signals_raise(int number, const Terminal *typed_on) {
    struct sigaction ours;
    sigaction(number, &before[number], &ours);
    const bool whole_job = typed_on && tcgetpgrp(typed_on->fd) == getpgrp();
    kill(whole_job ? 0 : getpid(), number);
    sigaction(number, &ours, NULL);
}
