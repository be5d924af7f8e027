#include "app/files/errands.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NICENESS = 5 };

static void run_errand(const Errands *earlier, Chore *chore, const void *context, int verdict) {
    (void)!nice(NICENESS);
    // With no events asked for, poll returns only when the pipe closes.
    for (int i = 0; i < earlier->count; i++)
        poll(&(struct pollfd){.fd = earlier->items[i].verdict}, 1, -1);
    Error error;
    if (chore(context, &error)) error = (Error){0};
    _exit(write(verdict, &error, sizeof error) < 0);
}

bool errands_send(Errands *errands, Chore *chore, const void *context) {
    int ends[2];
    if (errands->count == MAX_ERRANDS || pipe(ends) != 0) return false;
    // It takes no signal, so whatever ends or stops the game lets it finish.
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const pid_t process = fork();
    if (process == 0) run_errand(errands, chore, context, ends[1]);
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(ends[1]);
    if (process > 0)
        errands->items[errands->count++] = (Errand){process, ends[0]};
    else
        close(ends[0]);
    return process > 0;
}

static bool has_ended(const Errand *errand, bool waiting) {
    pid_t ended;
    do ended = waitpid(errand->process, NULL, waiting ? 0 : WNOHANG);
    while (ended < 0 && errno == EINTR);
    return ended != 0;
}

bool errands_collect(Errands *errands, int most, Error *error) {
    bool good = true;
    Errand *oldest = errands->items;
    while (errands->count && has_ended(oldest, errands->count > most)) {
        Error verdict;
        if (read(oldest->verdict, &verdict, sizeof verdict) != sizeof verdict)
            fail(&verdict, "the process that writes it was killed");
        if (*verdict.text) good = fail(error, "%s", verdict.text);
        close(oldest->verdict);
        memmove(oldest, oldest + 1, (size_t)--errands->count * sizeof *oldest);
    }
    return good;
}
