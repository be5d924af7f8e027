#include "tui/terminal.h"

#include "io/clock.h"
#include "io/numbers.h"
#include "tui/decoder.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

// Mouse drags in the SGR form, which has no last column; focus reports; bracketed paste.
#define MODES_ON "\033[?1000h\033[?1002h\033[?1006h\033[?1004h\033[?2004h"
#define MODES_OFF "\033[?2004l\033[?1004l\033[?1006l\033[?1002l\033[?1000l"
// Ends a sequence that was cut short, and the colours of a frame that was.
#define CANCEL "\030\033[m"

enum { DEFAULT_COLS = 80, DEFAULT_ROWS = 24 };

static const double FLUSH_SECONDS = 0.5, REPLY_SECONDS = 1.5, FIRST_REPLY_SECONDS = 0.8;

bool terminal_open(Terminal *terminal, Error *error) {
    *terminal = (Terminal){.fd = -1};
    for (int fd = STDOUT_FILENO; fd >= STDIN_FILENO && terminal->fd < 0; fd--)
        if (isatty(fd) && (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDWR)
            terminal->fd = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (terminal->fd < 0) terminal->fd = open("/dev/tty", O_RDWR | O_CLOEXEC);
    return terminal->fd >= 0 ||
           fail(
               error,
               "no terminal to play on: use --headless to run without one, or ssh -t to play remotely");
}

void terminal_close(Terminal *terminal) {
    if (terminal->fd >= 0) close(terminal->fd);
    free(terminal->queue);
}

// A serial line knows no size.
static int side(int told, const char *variable, int usual, int most) {
    const char *text = getenv(variable);
    const long size = told ? told : text ? strtol(text, NULL, 10) : 0;
    return size <= 0 ? usual : size < most ? (int)size : most;
}

void terminal_size(const Terminal *terminal, int *cols, int *rows) {
    struct winsize size = {0};
    ioctl(terminal->fd, TIOCGWINSZ, &size);
    *cols = side(size.ws_col, "COLUMNS", DEFAULT_COLS, SCREEN_MAX_COLS);
    *rows = side(size.ws_row, "LINES", DEFAULT_ROWS, SCREEN_MAX_ROWS);
}

// The shell shares the descriptor's flags, so they change only for the moment.
static ssize_t write_at_once(const Terminal *terminal, const char *bytes, size_t size) {
    fcntl(terminal->fd, F_SETFL, terminal->flags | O_NONBLOCK);
    ssize_t written = write(terminal->fd, bytes, size);
    if (written < 0 && (errno == EAGAIN || errno == EINTR)) written = 0;
    fcntl(terminal->fd, F_SETFL, terminal->flags);
    return written;
}

bool terminal_queue(Terminal *terminal, const char *bytes, size_t size) {
    char *queue = realloc(terminal->queue, terminal->queued + size + 1);
    if (!queue) return false;
    memcpy(queue + terminal->queued, bytes, size);
    terminal->queue = queue;
    terminal->queued += size;
    return true;
}

bool terminal_flush(Terminal *terminal) {
    if (!terminal->queued) return true;
    const ssize_t written = write_at_once(terminal, terminal->queue, terminal->queued);
    if (written < 0) return false;
    terminal->queued -= (size_t)written;
    memmove(terminal->queue, terminal->queue + written, terminal->queued);
    return true;
}

bool terminal_setup(Terminal *terminal) {
    // In the background this stops the process, which must not copy the shell's own modes.
    if (tcflow(terminal->fd, TCOON) != 0) return false;
    if (!terminal->taken && tcgetattr(terminal->fd, &terminal->modes) != 0) return false;
    terminal->flags = fcntl(terminal->fd, F_GETFL);
    struct termios raw = terminal->modes;
    cfmakeraw(&raw);
    raw.c_cflag = terminal->modes.c_cflag;
    // Ctrl-C and Ctrl-Z are decoded as keys, so that a paste cannot press them. Ctrl-\ still kills.
    raw.c_lflag |= ISIG;
    raw.c_cc[VINTR] = raw.c_cc[VSUSP] = _POSIX_VDISABLE;
    const char *opening = terminal->taken ? "" : terminal->terminfo.opening;
    terminal->taken = true;
    terminal->taken_at = clock_now();
    return tcsetattr(terminal->fd, TCSANOW, &raw) == 0 &&
           terminal_queue(terminal, opening, strlen(opening)) &&
           (!terminal->terminfo.ansi || terminal_queue(terminal, MODES_ON, strlen(MODES_ON)));
}

static bool wait_for(int fd, short event, double deadline) {
    while (clock_now() < deadline) {
        struct pollfd wait = {fd, event, 0};
        if (poll(&wait, 1, clock_poll_timeout(deadline)) > 0) return wait.revents == event;
    }
    return false;
}

static bool write_soon(const Terminal *terminal, const char *bytes, size_t size) {
    const double deadline = clock_now() + FLUSH_SECONDS;
    while (size) {
        const ssize_t written = write_at_once(terminal, bytes, size);
        if (written < 0) return false;
        bytes += written;
        size -= (size_t)written;
        if (size && !wait_for(terminal->fd, POLLOUT, deadline)) return false;
    }
    return true;
}

static void count_identity(void *context, TerminalInput input) {
    Terminal *terminal = context;
    if (input.type == INPUT_IDENTITY) terminal->identities_due--;
}

// Terminals answer in order, so nothing of ours follows the reply to the last query.
static void read_last_replies(Terminal *terminal) {
    const double now = clock_now();
    const double deadline = terminal->replies
                                ? now + REPLY_SECONDS
                                : fmax(now + 0.1, terminal->taken_at + FIRST_REPLY_SECONDS);
    Decoder decoder = {.take = count_identity, .context = terminal};
    char byte; // one at a time, for what comes after is the shell's
    terminal->identities_due++;
    while (terminal->identities_due > 0 && wait_for(terminal->fd, POLLIN, deadline) &&
           read(terminal->fd, &byte, 1) == 1)
        decoder_feed(&decoder, &byte, 1);
    terminal->identities_due = 0;
}

void terminal_restore(Terminal *terminal) {
    if (!terminal->taken) return;
    const Terminfo *terminfo = &terminal->terminfo;
    const bool cut = !write_soon(terminal, terminal->queue, terminal->queued);
    if (cut) tcflush(terminal->fd, TCOFLUSH); // makes room for what matters more
    char ending[sizeof CANCEL MODES_OFF ASK_IDENTITY + sizeof terminfo->closing];
    char *end = stpcpy(ending, !terminfo->ansi ? "" : cut ? CANCEL MODES_OFF : MODES_OFF);
    end = stpcpy(stpcpy(end, terminfo->closing), terminfo->ansi ? ASK_IDENTITY : "");
    if (write_soon(terminal, ending, (size_t)(end - ending)) && terminfo->ansi && !cut)
        read_last_replies(terminal);
    tcsetattr(terminal->fd, TCSANOW, &terminal->modes);
    terminal->queued = 0;
    terminal->taken = false;
}
