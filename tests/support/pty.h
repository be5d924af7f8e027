// A program on a pseudo-terminal, with its screen read through libvterm. Each wait runs until its
// condition holds, and fails the test, showing the screen, if that takes far too long.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct Pty Pty;

typedef struct {
    int cols, rows;          // 80x24 if 0
    const char *env[6];      // "NAME=value", or "NAME" to unset; TERM is xterm-256color, LANG UTF-8
    const char *background;  // the terminal's answer when asked, as "ffff/ffff/ffff"
    const char *answers[12]; // pairs of a query and its reply, beside those that libvterm gives
    bool mute;               // it answers no query
    bool palette;            // it tells of its 256 colours when asked
} PtySetup;

typedef struct {
    unsigned glyph;
    int fore, back; // palette numbers, -1 for the default, or -2 for red, green and blue
    bool bold, reverse;
} PtyCell;

// The scree under test comes first in its PATH.
Pty *pty_start(PtySetup setup, const char *const *argv);
// scree with these arguments, or with none: PLAY(NULL).
#define PLAY(...) PLAY_ON((PtySetup){0}, __VA_ARGS__)
#define PLAY_ON(setup, ...) pty_start(setup, (const char *[]){SCREE_PROGRAM, __VA_ARGS__, NULL})
#define SHELL_ON(setup, command) pty_start(setup, (const char *[]){"sh", "-c", command, NULL})
pid_t pty_pid(const Pty *pty);

void pty_type(Pty *pty, const char *keys);
enum { PTY_LEFT = 0, PTY_RIGHT = 2, PTY_DRAG = 32, PTY_WHEEL_UP = 64, PTY_WHEEL_DOWN = 65 };
void pty_mouse(Pty *pty, int button, int col, int row);
void pty_release(Pty *pty, int col, int row);
void pty_resize(Pty *pty, int cols, int rows);
// A frozen link carries no output until it thaws.
void pty_freeze(Pty *pty, bool frozen);
// The connection drops.
void pty_hang_up(Pty *pty);

// Shows all that the program has written so far, as every wait does.
void pty_catch_up(Pty *pty);
void pty_wait(Pty *pty, bool (*condition)(Pty *pty, const void *context), const void *context);
void pty_wait_text(Pty *pty, const char *text);
void pty_wait_no_text(Pty *pty, const char *text);
// For the last row to begin with this, after any spaces.
void pty_wait_status(Pty *pty, const char *start);
void pty_wait_file(Pty *pty, const char *path);

// Text without trailing spaces, valid until the next call of either.
const char *pty_screen(Pty *pty);
const char *pty_row(Pty *pty, int row);
PtyCell pty_cell(const Pty *pty, int col, int row);
// Every byte that the program has written so far.
const char *pty_output(const Pty *pty);

// Waits for the program to end, and returns its exit status, or 128 plus the signal's number. The
// screen can still be read.
int pty_wait_exit(Pty *pty);
// The same, and frees it. Fails the test if a mode is left on, or input is left for the shell,
// unless the program was killed outright or the link was frozen or dropped.
int pty_finish(Pty *pty);
