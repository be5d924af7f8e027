// Images, read back into a screen of pixels as a terminal would.
#include "io/base64.h"
#include "support/test.h"
#include "tui/frame_sender.h"

#undef PACKAGE_VERSION // sixel.h defines its own
#include <sixel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COLS = 50, ROWS = 14, WIDE = 3, TALL = 6, CELL_WIDTH = 7, CELL_HEIGHT = 15 };
enum { FIRST_ID = 1000, ERASED = 0xabcdef };

static Rgb screen[ROWS * CELL_HEIGHT][COLS * CELL_WIDTH], dots[(ROWS - 1) * TALL][COLS * WIDE];
static struct { int x, y; } cursor, placed[100];

static int key_of(const char *keys, const char *name) {
    const char *found = strstr(keys, name);
    return found && found < strchr(keys, ';') ? (int)strtol(found + strlen(name), NULL, 10) : 0;
}

// Returns what follows the command's last chunk.
static char *read_kitty(char *at) {
    const char *keys = at;
    static char packed[1 << 16];
    static uint8_t plain[1 << 16];
    size_t size = 0;
    for (bool more = true; more; at += strlen("x\\")) {
        more = key_of(at, "m=");
        const char *text = strchr(at, ';') + 1;
        *(at = strchr(text, '\033')) = '\0';
        ck_assert_int_le(strlen(text), 4096);
        size += base64_decode(text, packed + size);
    }
    const int id = key_of(keys, "i=") - FIRST_ID, width = key_of(keys, "s=");
    if (!width) abort();
    uLongf length = sizeof plain;
    ck_assert_int_eq(uncompress(plain, &length, (uint8_t *)packed, size), Z_OK);
    const int depth = key_of(keys, "f=") / 8;
    if (!depth) abort();
    ck_assert_int_eq(length, depth * width * key_of(keys, "v="));
    if (strncmp(keys, "\033_Ga=T", 6) == 0) placed[id] = cursor;
    for (int i = 0; i < (int)length / depth; i++)
        screen[placed[id].y + key_of(keys, "y=") + i / width]
              [placed[id].x + key_of(keys, "x=") + i % width] =
                  depth == 4 && !plain[4 * i + 3]
                      ? ERASED
                      : rgb_of(plain[depth * i], plain[depth * i + 1], plain[depth * i + 2]);
    return at;
}

static char *read_sixel(char *at) {
    char *end = strstr(at, "\033\\") + 2;
    uint8_t *indexes, *palette;
    int width, height, colors;
    ck_assert(SIXEL_SUCCEEDED(sixel_decode_raw((uint8_t *)at, (int)(end - at), &indexes, &width,
                                               &height, &palette, &colors, NULL)));
    for (int i = 0; i < width * height; i++) {
        const uint8_t *color = palette + 3 * indexes[i];
        screen[cursor.y + i / width][cursor.x + i % width] = rgb_of(color[0], color[1], color[2]);
    }
    free(indexes);
    free(palette);
    return end;
}

static void read_output(Buffer *out) {
    buffer_add(out, "", 1);
    for (char *at = out->bytes; (at = strchr(at, '\033'));) {
        char *end;
        const int row = (int)strtol(at + 2, &end, 10);
        const int col = *end == ';' ? (int)strtol(end + 1, &end, 10) : 0;
        if (*end == 'H' && col)
            cursor.x = (col - 1) * CELL_WIDTH, cursor.y = (row - 1) * CELL_HEIGHT;
        at = at[1] == '_' ? read_kitty(at) : at[1] == 'P' ? read_sixel(at) : at + 1;
    }
    out->size = 0;
}

static void paint(Frame *frame, int col, int row, unsigned *seed) {
    for (int i = 0; i < WIDE * TALL; i++)
        dots[row * TALL + i / WIDE][col * WIDE + i % WIDE] = rand_r(seed) % 14 * 0x120d07;
    frame_row(frame, row)[col] = (Tile){' ', STYLE_IMAGE, rand_r(seed) % COLOR_RGB, COLOR_RGB};
}

static void write_text(Frame *frame, int col, int row, bool erases) {
    frame_row(frame, row)[col] = (Tile){'x', STYLE_TEXT, NO_COLOR, NO_COLOR};
    for (int i = 0; erases && i < CELL_WIDTH * CELL_HEIGHT; i++)
        screen[row * CELL_HEIGHT + i / CELL_WIDTH][col * CELL_WIDTH + i % CELL_WIDTH] = ERASED;
}

// Sixel gives colours in percent.
static void assert_screen(const Frame *frame, bool sixel) {
    for (int i = 0; i < (ROWS - 1) * CELL_HEIGHT * COLS * CELL_WIDTH; i++) {
        const int x = i % (COLS * CELL_WIDTH), y = i / (COLS * CELL_WIDTH);
        const bool text = frame_row(frame, y / CELL_HEIGHT)[x / CELL_WIDTH].glyph != ' ';
        const Rgb wanted = text ? ERASED : dots[y * TALL / CELL_HEIGHT][x * WIDE / CELL_WIDTH];
        for (int shift = 0; shift <= 16; shift += 8)
            if (abs((int)(screen[y][x] >> shift & 0xff) - (int)(wanted >> shift & 0xff)) >
                3 * sixel)
                ck_abort_msg("pixel %d,%d is %06x, not %06x", x, y, screen[y][x], wanted);
    }
}

TEST_EACH(the_screen_ends_as_the_image_and_only_changes_are_sent, 3) {
    const bool sixel = _i == 0;
    const TermCaps caps = {
        .display = {.pixels = PIXELS_SHOWN, .cell_width = CELL_WIDTH, .cell_height = CELL_HEIGHT},
        .graphics = sixel ? GRAPHICS_SIXEL : GRAPHICS_KITTY,
        .edits_images = _i == 2,
        .sixel_colors = 16};
    Terminal terminal = {.terminfo.ansi = true};
    FrameSender sender = {0};
    static Tile tiles[ROWS * COLS];
    Frame frame = {.cols = COLS, .rows = ROWS, .tiles = tiles};
    frame.image = (FrameImage){COLS * WIDE, (ROWS - 1) * TALL, WIDE, TALL, dots[0]};
    unsigned seed = 1;
    for (int i = 0; i < COLS * (ROWS - 1); i++) paint(&frame, i % COLS, i / COLS, &seed);
    for (int col = 0; col < COLS; col++) frame_row(&frame, ROWS - 1)[col] = BLANK_TILE;
    ck_assert(frame_sender_send(&sender, &frame, &caps, SIZE_MAX, &terminal));
    const size_t full = terminal.queue.size;
    read_output(&terminal.queue);
    for (int turn = 0; turn < 60; turn++) {
        for (int i = 0; i < 8; i++)
            paint(&frame, rand_r(&seed) % COLS, rand_r(&seed) % (ROWS - 1), &seed);
        write_text(&frame, rand_r(&seed) % COLS, rand_r(&seed) % (ROWS - 1), sixel);
        const bool whole =
            frame_sender_send(&sender, &frame, &caps, turn % 10 == 9 ? SIZE_MAX : 100, &terminal);
        read_output(&terminal.queue);
        if (whole) assert_screen(&frame, sixel);
    }
    ck_assert(frame_sender_send(&sender, &frame, &caps, SIZE_MAX, &terminal) &&
              !terminal.queue.size);
    paint(&frame, 20, 5, &seed);
    ck_assert(frame_sender_send(&sender, &frame, &caps, SIZE_MAX, &terminal));
    ck_assert_int_lt(terminal.queue.size, full / 15);
    frame_sender_forget(&sender);
    buffer_free(&terminal.queue);
}
