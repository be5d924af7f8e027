#include "support/pty.h"

#include "io/clock.h"
#include "support/test.h"

#include <fcntl.h>
#include <libgen.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>
#include <vterm.h>

enum { RUNNING = -1 };
#ifdef __SANITIZE_THREAD__
enum { PATIENCE_SECONDS = 240 };
#else
enum { PATIENCE_SECONDS = 40 };
#endif

struct Pty {
    PtySetup setup;
    pid_t pid;
    int master, slave, status;
    struct termios modes;
    bool frozen;
    double carried_at;
    bool late; // this process was once held up for longer than the program need wait for a reply
    VTerm *term;
    VTermScreen *screen;
    char *output, *text;
    size_t size, shown; // of the output
};

static void become_program(const Pty *pty, const char *const *argv) {
    static const char *const usual[] = {
        "TERM=xterm-256color", "LANG=C.UTF-8", "LC_ALL", "LC_CTYPE", "NO_COLOR", "COLORTERM",
        "COLORFGBG",           "TMUX",         "STY",    "ZELLIJ",   "DISPLAY",  "WAYLAND_DISPLAY"};
    char program[] = SCREE_PROGRAM, *path;
    if (asprintf(&path, "PATH=%s:%s", dirname(program), getenv("PATH")) > 0) putenv(path);
    for (int i = 0; i < COUNT_OF(usual); i++) putenv((char *)usual[i]);
    for (int i = 0; i < COUNT_OF(pty->setup.env) && pty->setup.env[i]; i++)
        putenv((char *)pty->setup.env[i]);
    for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) dup2(pty->slave, fd);
    close(pty->slave);
    if (setsid() > 0 && ioctl(STDIN_FILENO, TIOCSCTTY, 0) == 0)
        execvp(argv[0], (char *const *)argv);
    _exit(127);
}

Pty *pty_start(PtySetup setup, const char *const *argv) {
    Pty *pty = calloc(1, sizeof *pty);
    if (!setup.cols) setup.cols = 80, setup.rows = 24;
    *pty =
        (Pty){.setup = setup, .status = RUNNING, .output = calloc(1, 1), .carried_at = clock_now()};
    const struct winsize size = {.ws_row = setup.rows, .ws_col = setup.cols};
    pty->master = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(pty->master >= 0 && grantpt(pty->master) == 0 && unlockpt(pty->master) == 0);
    pty->slave = open(ptsname(pty->master), O_RDWR | O_NOCTTY);
    ck_assert(pty->slave >= 0 && ioctl(pty->slave, TIOCSWINSZ, &size) == 0);
    fcntl(pty->master, F_SETFD, FD_CLOEXEC);
    fcntl(pty->master, F_SETFL, O_NONBLOCK);
    tcgetattr(pty->slave, &pty->modes);
    pty->term = vterm_new(setup.rows, setup.cols);
    vterm_set_utf8(pty->term, 1);
    pty->screen = vterm_obtain_screen(pty->term);
    vterm_screen_enable_altscreen(pty->screen, 1);
    vterm_screen_reset(pty->screen, 1);
    pty->pid = fork();
    if (pty->pid == 0) become_program(pty, argv);
    ck_assert(pty->pid > 0);
    return pty;
}

pid_t pty_pid(const Pty *pty) {
    return pty->pid;
}

// libvterm garbles a character that is split between two writes.
static size_t whole_characters(const Pty *pty) {
    size_t end = pty->size;
    while (end > pty->shown && (pty->output[end - 1] & 0xc0) == 0x80) end--;
    if (end == pty->shown) return pty->size;
    const unsigned char lead = pty->output[end - 1];
    const size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1;
    return pty->size - (end - 1) < length ? end - 1 : pty->size;
}

static void note_time(Pty *pty) {
    const double now = clock_now();
    pty->late |= now - pty->carried_at > 0.4;
    pty->carried_at = now;
}

// Whether a query ends among the last so many bytes of the output.
static bool was_asked(const Pty *pty, size_t fresh, const char *query) {
    const size_t reach = fresh + strlen(query) - 1;
    return strstr(pty->output + (pty->size > reach ? pty->size - reach : 0), query);
}

// Shows what the program has written, and answers it. False if there was nothing.
static bool carry(Pty *pty, int milliseconds) {
    struct pollfd wait = {pty->frozen ? -1 : pty->master, POLLIN, 0};
    char bytes[4096];
    const ssize_t size = poll(&wait, 1, milliseconds) > 0 ? read(wait.fd, bytes, sizeof bytes) : 0;
    note_time(pty);
    if (size <= 0) return false;
    pty->output = realloc(pty->output, pty->size + size + 1);
    memcpy(pty->output + pty->size, bytes, size);
    pty->output[pty->size += size] = '\0';
    if (pty->setup.background && was_asked(pty, size, "\033]11;?"))
        dprintf(pty->master, "\033]11;rgb:%s\033\\", pty->setup.background);
    if (pty->setup.palette && was_asked(pty, size, "\033]4;255;?"))
        dprintf(pty->master, "\033]4;255;rgb:eeee/eeee/eeee\033\\");
    for (const char *const *pair = pty->setup.answers; *pair; pair += 2)
        if (was_asked(pty, size, pair[0])) dprintf(pty->master, "%s", pair[1]);
    const size_t end = whole_characters(pty);
    vterm_input_write(pty->term, pty->output + pty->shown, end - pty->shown);
    pty->shown = end;
    const int reply = (int)vterm_output_read(pty->term, bytes, sizeof bytes);
    if (!pty->setup.mute) dprintf(pty->master, "%.*s", reply, bytes);
    note_time(pty);
    return true;
}

void pty_catch_up(Pty *pty) {
    while (carry(pty, 0)) continue;
}

// The program must have taken the terminal, or the line discipline will edit and echo the keys.
void pty_type(Pty *pty, const char *keys) {
    for (const time_t began = time(NULL); *keys;) {
        const ssize_t written = write(pty->master, keys, strlen(keys));
        if (written > 0) keys += written;
        if (*keys) carry(pty, 5);
        ck_assert_msg(time(NULL) - began < PATIENCE_SECONDS, "the program reads no keys");
    }
}

static void report(Pty *pty, int button, int col, int row, char final) {
    char text[48];
    snprintf(text, sizeof text, "\033[<%d;%d;%d%c", button, col + 1, row + 1, final);
    pty_type(pty, text);
}

void pty_mouse(Pty *pty, int button, int col, int row) {
    report(pty, button, col, row, 'M');
}

void pty_release(Pty *pty, int col, int row) {
    report(pty, PTY_LEFT, col, row, 'm');
}

void pty_resize(Pty *pty, int cols, int rows) {
    pty->setup.cols = cols;
    pty->setup.rows = rows;
    vterm_set_size(pty->term, rows, cols);
    ioctl(pty->master, TIOCSWINSZ, &(struct winsize){.ws_row = rows, .ws_col = cols});
}

void pty_freeze(Pty *pty, bool frozen) {
    pty->frozen = frozen;
    tcflow(pty->slave, frozen ? TCOOFF : TCOON);
}

void pty_hang_up(Pty *pty) {
    close(pty->master);
    pty->master = -1;
}

static void wait_for(Pty *pty, bool (*condition)(Pty *, const void *), const void *context,
                     const char *what) {
    for (const time_t began = time(NULL); !condition(pty, context); carry(pty, 5))
        if (time(NULL) - began > PATIENCE_SECONDS)
            ck_abort_msg("waited in vain for '%s' on:\n%.3000s", what, pty_screen(pty));
}

void pty_wait(Pty *pty, bool (*condition)(Pty *, const void *), const void *context) {
    wait_for(pty, condition, context, "a condition");
}

static bool shows(Pty *pty, const void *text) {
    return strstr(pty_screen(pty), text);
}

static bool lacks(Pty *pty, const void *text) {
    return !shows(pty, text);
}

static bool status_starts(Pty *pty, const void *start) {
    const char *status = pty_row(pty, pty->setup.rows - 1);
    return strncmp(status + strspn(status, " "), start, strlen(start)) == 0;
}

static bool file_exists(Pty *pty, const void *path) {
    return (void)pty, access(path, F_OK) == 0;
}

static bool has_ended(Pty *pty, const void *nothing) {
    int status;
    if (pty->status == RUNNING && waitpid(pty->pid, &status, WNOHANG) == pty->pid)
        pty->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return (void)nothing, pty->status != RUNNING;
}

void pty_wait_text(Pty *pty, const char *text) {
    wait_for(pty, shows, text, text);
}

void pty_wait_no_text(Pty *pty, const char *text) {
    wait_for(pty, lacks, text, text);
}

void pty_wait_status(Pty *pty, const char *start) {
    wait_for(pty, status_starts, start, start);
}

void pty_wait_file(Pty *pty, const char *path) {
    wait_for(pty, file_exists, path, path);
}

static const char *text_of(Pty *pty, int first, int end) {
    const int cols = pty->setup.cols;
    char *at = pty->text = realloc(pty->text, (4 * cols + 1) * (size_t)(end - first) + 1);
    for (int row = first; row < end; row++) {
        const char *start = at;
        at += vterm_screen_get_text(pty->screen, at, 4 * cols, (VTermRect){row, row + 1, 0, cols});
        while (at > start && at[-1] == ' ') at--;
        *at++ = row + 1 < end ? '\n' : '\0';
    }
    return pty->text;
}

const char *pty_screen(Pty *pty) {
    return text_of(pty, 0, pty->setup.rows);
}

const char *pty_row(Pty *pty, int row) {
    return text_of(pty, row, row + 1);
}

static int color_number(const VTermColor *color) {
    if (VTERM_COLOR_IS_DEFAULT_FG(color) || VTERM_COLOR_IS_DEFAULT_BG(color)) return -1;
    return VTERM_COLOR_IS_INDEXED(color) ? color->indexed.idx : -2;
}

PtyCell pty_cell(const Pty *pty, int col, int row) {
    VTermScreenCell cell;
    ck_assert(vterm_screen_get_cell(pty->screen, (VTermPos){row, col}, &cell));
    return (PtyCell){cell.chars[0] ? cell.chars[0] : ' ', color_number(&cell.fg),
                     color_number(&cell.bg), cell.attrs.bold, cell.attrs.reverse};
}

const char *pty_output(const Pty *pty) {
    return pty->output;
}

int pty_wait_exit(Pty *pty) {
    wait_for(pty, has_ended, NULL, "the end");
    pty_catch_up(pty);
    return pty->status;
}

// Whether the last word on a private mode was to set it ('h') or to reset it ('l').
static char last_setting(const Pty *pty, int mode, char at_first) {
    char start[16];
    const int length = snprintf(start, sizeof start, "\033[?%d", mode);
    for (const char *at = pty->output; (at = strstr(at, start)); at += length)
        if (at[length] == 'h' || at[length] == 'l') at_first = at[length];
    return at_first;
}

static void assert_restored(const Pty *pty) {
    static const int modes[] = {1, 1000, 1002, 1004, 1006, 1016, 1049, 2004, 2026};
    for (int i = 0; i < COUNT_OF(modes); i++)
        ck_assert_msg(last_setting(pty, modes[i], 'l') == 'l', "mode %d is left on", modes[i]);
    ck_assert_msg(last_setting(pty, 25, 'h') == 'h', "the cursor is left hidden");
    const char *push = pty->output;
    while ((push = strstr(push, "\033[>")) && *++push)
        ck_assert_msg(push[3] != 'u' || strstr(push, "\033[<u"), "the keyboard's mode is left on");
    struct termios now = pty->modes;
    tcgetattr(pty->slave, &now);
    ck_assert_msg(now.c_lflag == pty->modes.c_lflag && now.c_iflag == pty->modes.c_iflag &&
                      now.c_oflag == pty->modes.c_oflag &&
                      memcmp(now.c_cc, pty->modes.c_cc, sizeof now.c_cc) == 0,
                  "the line's modes are left changed");
    ck_assert_msg(!(fcntl(pty->slave, F_GETFL) & O_NONBLOCK), "reads are left non-blocking");
    cfmakeraw(&now);
    tcsetattr(pty->slave, TCSANOW, &now);
    ck_assert_msg(pty->late || poll(&(struct pollfd){pty->slave, POLLIN, 0}, 1, 0) == 0,
                  "input is left for the shell");
}

int pty_finish(Pty *pty) {
    const int status = pty_wait_exit(pty);
    if (status != 128 + SIGKILL && !pty->frozen && pty->master >= 0) assert_restored(pty);
    if (pty->master >= 0) close(pty->master);
    close(pty->slave);
    vterm_free(pty->term);
    free(pty->output);
    free(pty->text);
    free(pty);
    return status;
}
