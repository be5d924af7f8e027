#include "tui/curses_writer.h"

#include <curses.h>
#include <unistd.h>

// Curses leaves alone the signals that are already caught, as all are by now.
static bool start_curses(int fd) {
    FILE *stream = fdopen(dup(fd), "r+");
    use_env(FALSE);
    use_tioctl(TRUE); // or else a terminal whose entry has no size is refused
    if (!stream || !newterm(NULL, stream, stream)) return false;
    typeahead(-1);
    return raw() == OK && nonl() == OK;
}

bool curses_writer_draw(int fd, const Frame *frame, bool afresh) {
    if (!stdscr && !start_curses(fd)) return false;
    if (afresh && (resize_term(frame->rows, frame->cols) != OK || clear() != OK)) return false;
    for (int row = 0; row < frame->rows; row++) {
        for (int col = 0; col < frame->cols; col++) {
            const Tile tile = frame_row(frame, row)[col];
            mvaddch(row, col,
                    (tile.glyph >= ' ' && tile.glyph <= '~' ? tile.glyph : '?') |
                        (tile.style & STYLE_BOLD ? A_BOLD : 0) |
                        (tile.style & STYLE_REVERSE ? A_REVERSE : 0));
        }
    }
    return refresh() == OK;
}
