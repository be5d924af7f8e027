#include "storage/background_write.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NICENESS = 5 };

typedef struct {
    bool written;
    Error message;
} WriteOutcome;

static void run_writer(const Writers *earlier, WriteJob *job, const void *context, int result) {
    (void)!nice(NICENESS);
    // Each pipe is silent until its writer has done, or died.
    for (int i = 0; i < earlier->count; i++)
        poll(&(struct pollfd){.fd = earlier->items[i].result, .events = POLLIN}, 1, -1);
    WriteOutcome outcome = {0};
    outcome.written = job(context, &outcome.message);
    _exit(write(result, &outcome, sizeof outcome) < 0);
}

bool background_write_start(Writers *writers, WriteJob *job, const void *context) {
    int ends[2];
    if (writers->count == MAX_WRITERS || pipe(ends) != 0) return false;
    // It takes no signal, so whatever ends or stops the game lets it finish.
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const pid_t process = fork();
    if (process == 0) run_writer(writers, job, context, ends[1]);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    close(ends[1]);
    if (process > 0)
        writers->items[writers->count++] = (WriterProcess){process, ends[0]};
    else
        close(ends[0]);
    return process > 0;
}

static bool has_ended(const WriterProcess *writer, bool waiting) {
    pid_t ended;
    do ended = waitpid(writer->process, NULL, waiting ? 0 : WNOHANG);
    while (ended < 0 && errno == EINTR);
    return ended != 0;
}

bool background_write_collect(Writers *writers, int most, Error *message) {
    *message->text = '\0';
    bool good = true;
    WriterProcess *oldest = writers->items;
    while (writers->count && has_ended(oldest, writers->count > most)) {
        WriteOutcome outcome;
        if (read(oldest->result, &outcome, sizeof outcome) != sizeof outcome)
            outcome.written = fail(&outcome.message, "the process that writes it was killed");
        if (!outcome.written || (good && *outcome.message.text)) *message = outcome.message;
        good &= outcome.written;
        close(oldest->result);
        memmove(oldest, oldest + 1, (size_t)--writers->count * sizeof *oldest);
    }
    return good;
}
