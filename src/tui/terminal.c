#include "tui/terminal.h"

#include "io/clock.h"
#include "io/numbers.h"
#include "tui/decoder.h"
#include "tui/kitty_image.h"
#include "tui/sequences.h"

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
#define PIXEL_MOUSE_ON "\033[?1016h"
#define PIXEL_MOUSE_OFF "\033[?1016l"
#define KEYBOARD_OFF "\033[<u"
#define OTHER_KEYS_OFF "\033[>4m"
// Ends a sequence that was cut short, and the colours and the synchronisation of a frame that was.
#define CANCEL "\030\033\\\033[m\033[?2026l"

enum { DEFAULT_COLS = 80, DEFAULT_ROWS = 24, MOST_LATE_BYTES = 1024 };

static const double FLUSH_SECONDS = 0.5, REPLY_SECONDS = 1.5, FIRST_REPLY_SECONDS = 0.8;

bool terminal_open(Terminal *terminal, Error *error) {
    *terminal = (Terminal){.fd = -1};
    // On macOS, poll works on these but not on /dev/tty.
    static const int usual[] = {STDOUT_FILENO, STDIN_FILENO, STDERR_FILENO};
    for (size_t i = 0; i < sizeof usual / sizeof *usual && terminal->fd < 0; i++)
        if (isatty(usual[i]) && (fcntl(usual[i], F_GETFL) & O_ACCMODE) == O_RDWR)
            terminal->fd = fcntl(usual[i], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (terminal->fd < 0) terminal->fd = open("/dev/tty", O_RDWR | O_CLOEXEC);
    return terminal->fd >= 0 ||
           fail(
               error,
               "no terminal to play on: use --headless to run without one, or ssh -t to play remotely");
}

void terminal_close(Terminal *terminal) {
    if (terminal->fd >= 0) close(terminal->fd);
    buffer_free(&terminal->queue);
}

// A serial line knows no size.
static int side(int told, const char *variable, int usual, int most) {
    const char *text = getenv(variable);
    const long size = told ? told : text ? strtol(text, NULL, 10) : 0;
    return size <= 0 ? usual : size < most ? (int)size : most;
}

TerminalSize terminal_size(const Terminal *terminal) {
    struct winsize size = {0};
    ioctl(terminal->fd, TIOCGWINSZ, &size);
    return (TerminalSize){side(size.ws_col, "COLUMNS", DEFAULT_COLS, SCREEN_MAX_COLS),
                          side(size.ws_row, "LINES", DEFAULT_ROWS, SCREEN_MAX_ROWS),
                          size.ws_col ? size.ws_xpixel / size.ws_col : 0,
                          size.ws_row ? size.ws_ypixel / size.ws_row : 0};
}

// The shell shares the descriptor's flags, so they change only for the moment.
static ssize_t write_at_once(const Terminal *terminal, const char *bytes, size_t size) {
    fcntl(terminal->fd, F_SETFL, terminal->flags | O_NONBLOCK);
    ssize_t written = write(terminal->fd, bytes, size);
    if (written < 0 && (errno == EAGAIN || errno == EINTR)) written = 0;
    fcntl(terminal->fd, F_SETFL, terminal->flags);
    return written;
}

bool terminal_flush(Terminal *terminal) {
    Buffer *queue = &terminal->queue;
    const ssize_t written = queue->size ? write_at_once(terminal, queue->bytes, queue->size) : 0;
    if (written > 0) buffer_remove(queue, 0, (size_t)written);
    return written >= 0;
}

// Ctrl-C and Ctrl-Z are decoded as keys, so that a paste cannot press them. Ctrl-\ still kills.
static bool make_raw(const Terminal *terminal) {
    struct termios raw = terminal->line;
    raw.c_iflag &= ~(tcflag_t)(IGNBRK | BRKINT | PARMRK | ISTRIP | INLCR | IGNCR | ICRNL | IXON);
    raw.c_oflag &= ~(tcflag_t)OPOST;
    raw.c_lflag &= ~(tcflag_t)(ECHO | ECHONL | ICANON | IEXTEN);
    raw.c_lflag |= ISIG;
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    raw.c_cc[VINTR] = raw.c_cc[VSUSP] = _POSIX_VDISABLE;
    if (terminal->modes.quit_key_freed) raw.c_cc[VQUIT] = _POSIX_VDISABLE;
    return tcsetattr(terminal->fd, TCSANOW, &raw) == 0;
}

bool terminal_setup(Terminal *terminal) {
    // In the background this stops the process, which must not copy the shell's own modes.
    if (tcflow(terminal->fd, TCOON) != 0) return false;
    if (!terminal->taken && tcgetattr(terminal->fd, &terminal->line) != 0) return false;
    terminal->flags = fcntl(terminal->fd, F_GETFL);
    if (!terminal->taken) buffer_add_text(&terminal->queue, terminal->terminfo.opening);
    if (terminal->terminfo.ansi) buffer_add_text(&terminal->queue, MODES_ON);
    if (terminal->modes.pixel_mouse) buffer_add_text(&terminal->queue, PIXEL_MOUSE_ON);
    terminal->taken = true;
    terminal->taken_at = clock_now();
    return make_raw(terminal);
}

void terminal_set_modes(Terminal *terminal, TerminalModes modes) {
    const TerminalModes was = terminal->modes;
    Buffer *queue = &terminal->queue;
    terminal->modes = modes;
    // Turning off one form of mouse report turns off the other too, on xterm.
    if (modes.pixel_mouse != was.pixel_mouse)
        buffer_add_text(queue, modes.pixel_mouse ? PIXEL_MOUSE_ON ASK_PIXEL_MOUSE
                                                 : PIXEL_MOUSE_OFF "\033[?1006h" ASK_PIXEL_MOUSE);
    if (modes.keyboard_flags != was.keyboard_flags) {
        if (was.keyboard_flags) buffer_add_text(queue, KEYBOARD_OFF);
        if (modes.keyboard_flags) buffer_format(queue, "\033[>%du", modes.keyboard_flags);
        buffer_add_text(queue, ASK_KEYBOARD);
    }
    if (modes.other_keys != was.other_keys)
        buffer_add_text(queue, modes.other_keys ? "\033[>4;2m" : OTHER_KEYS_OFF);
    if (modes.quit_key_freed != was.quit_key_freed) make_raw(terminal);
}

static bool wait_for(int fd, short event, double deadline) {
    do {
        struct pollfd wait = {fd, event, 0};
        if (poll(&wait, 1, clock_poll_timeout(deadline)) > 0) return wait.revents == event;
    } while (clock_now() < deadline);
    return false;
}

static bool write_soon(const Terminal *terminal, const char *bytes, size_t size) {
    const double latest = clock_now() + REPLY_SECONDS;
    while (size) {
        const ssize_t written = write_at_once(terminal, bytes, size);
        if (written < 0) return false;
        bytes += written;
        size -= (size_t)written;
        const double now = clock_now();
        if (size &&
            (now > latest || !wait_for(terminal->fd, POLLOUT, fmin(now + FLUSH_SECONDS, latest))))
            return false;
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
    // This process may be held up past the deadline, with the replies there to be read.
    for (int late = 0;
         terminal->identities_due > 0 && late < MOST_LATE_BYTES &&
         wait_for(terminal->fd, POLLIN, deadline) && read(terminal->fd, &byte, 1) == 1;
         late += clock_now() > deadline)
        decoder_feed(&decoder, &byte, 1);
    terminal->identities_due = 0;
}

// Writes what undoes every mode, without taking memory. `cut`: some of the queue was dropped, so
// what it would have turned off may still be on.
static char *add_ending(const Terminal *terminal, bool cut, char *end) {
    const TerminalModes *modes = &terminal->modes;
    if (!terminal->terminfo.ansi) return stpcpy(end, terminal->terminfo.closing);
    if (cut) end = stpcpy(end, CANCEL);
    if (terminal->has_images) end = stpcpy(end, KITTY_DELETE_IMAGES);
    if (modes->pixel_mouse || cut) end = stpcpy(end, PIXEL_MOUSE_OFF);
    if (modes->keyboard_flags) end = stpcpy(end, KEYBOARD_OFF);
    if (modes->other_keys) end = stpcpy(end, OTHER_KEYS_OFF);
    return stpcpy(stpcpy(stpcpy(end, MODES_OFF), terminal->terminfo.closing), ASK_IDENTITY);
}

void terminal_restore(Terminal *terminal) {
    if (!terminal->taken) return;
    const bool cut = !write_soon(terminal, terminal->queue.bytes, terminal->queue.size);
    if (cut) tcflush(terminal->fd, TCOFLUSH); // makes room for what matters more
    char ending[3 * SEQUENCE_SIZE];
    const char *end = add_ending(terminal, cut, ending);
    if (write_soon(terminal, ending, (size_t)(end - ending)) && terminal->terminfo.ansi && !cut)
        read_last_replies(terminal);
    tcsetattr(terminal->fd, TCSANOW, &terminal->line);
    terminal->queue.size = 0;
    terminal->modes = (TerminalModes){0};
    terminal->taken = terminal->has_images = false;
}
