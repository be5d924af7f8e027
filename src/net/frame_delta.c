#include "net/frame_delta.h"

#include "io/utf8.h"
#include "player/guest.h"

#include <string.h>

enum { MOST_DOTS_A_SIDE = 32 };

_Static_assert(sizeof(Frame) == 56, "the message must carry every field");

static bool has_shape(const Frame *frame, const Frame *like) {
    const FrameImage *a = &frame->image, *b = &like->image;
    return frame->cols == like->cols && frame->rows == like->rows && a->width == b->width &&
           a->height == b->height && a->dots_wide == b->dots_wide && a->dots_tall == b->dots_tall;
}

// No tile of a real frame is all zeros, so all will differ. The image gets no dots.
static bool take_shape(Frame *frame, const Frame *like) {
    if (!frame_resize(frame, like->cols, like->rows)) return false;
    memset(frame->tiles, 0, sizeof(Tile) * (size_t)frame->cols * (size_t)frame->rows);

    frame->image = like->image;
    frame->image.dots = NULL;
    return true;
}

// The dots of the image that a run of tiles covers, if any.
static Rect dots_under(const FrameImage *image, int row, int col, int count) {
    const int x = col * image->dots_wide, y = row * image->dots_tall;
    const int width = min_int(count * image->dots_wide, image->width - x);
    return (Rect){x, y, width, width > 0 ? min_int(image->dots_tall, image->height - y) : 0};
}

static void send_run(Channel *channel, const Frame *frame, int row, int col, int count) {
    channel_add_number(channel, row);
    channel_add_number(channel, col);
    channel_add_number(channel, count);
    channel_add(channel, frame_row(frame, row) + col, sizeof(Tile) * (size_t)count);
    const Rect dots = dots_under(&frame->image, row, col, count);
    for (int y = dots.y; y < dots.y + dots.height; y++)
        channel_add(channel, frame->image.dots + (long)y * frame->image.width + dots.x,
                    sizeof(Rgb) * (size_t)dots.width);
}

static void send_row(Channel *channel, Frame *known, const Frame *frame, int row) {
    Tile *old = frame_row(known, row);
    const Tile *new = frame_row(frame, row);
    const size_t size = sizeof(Tile) * (size_t)frame->cols;
    if (memcmp(old, new, size) == 0) return;
    for (int col = 0, end = 0; col < frame->cols; col = ++end) {
        while (end < frame->cols && !tile_equals(old[end], new[end])) end++;
        if (end > col) send_run(channel, frame, row, col, end - col);
    }
    memcpy(old, new, size);
}

bool frame_delta_send(Channel *channel, Frame *known, const Frame *frame, bool at_rest) {
    if (!has_shape(known, frame) && !take_shape(known, frame)) return false;
    const FrameImage *image = &frame->image;
    const int header[] = {frame->cols,         frame->rows,           image->width,
                          image->height,       image->dots_wide,      image->dots_tall,
                          frame->cursor_col,   frame->cursor_row,     frame->fine_pointer,
                          frame->key_releases, (int)frame->key_needs, at_rest};
    channel_begin(channel, MESSAGE_FRAME);
    for (size_t i = 0; i < sizeof header / sizeof *header; i++)
        channel_add_number(channel, header[i]);
    for (int row = 0; row < frame->rows; row++) send_row(channel, known, frame, row);
    channel_end(channel);
    return true;
}

static bool read_shape(Reader *reader, Frame *frame) {
    Frame shape = {.cols = (int)read_number(reader, 1, GUEST_MAX_COLS)};
    FrameImage *image = &shape.image;
    shape.rows = (int)read_number(reader, 1, GUEST_MAX_ROWS);
    image->width = (int)read_number(reader, 0, WORLD_MAX_SIDE);
    image->height = (int)read_number(reader, 0, WORLD_MAX_SIDE / 2);
    image->dots_wide = (int)read_number(reader, image->width > 0, MOST_DOTS_A_SIDE);
    image->dots_tall = (int)read_number(reader, image->width > 0, MOST_DOTS_A_SIDE);
    if (reader->failed || image->width > shape.cols * image->dots_wide ||
        image->height > shape.rows * image->dots_tall || !image->width != !image->height)
        return false;
    if (has_shape(frame, &shape)) return true;
    if (!frame_resize(frame, shape.cols, shape.rows)) return false;

    image->dots = image->width ? calloc((size_t)image->width * image->height, sizeof(Rgb)) : NULL;
    frame->image = image->dots || !image->width ? *image : (FrameImage){0};
    return has_shape(frame, &shape);
}

static bool is_color(Color color) {
    return (color >= NO_COLOR && color < 256) || (color >= COLOR_RGB && color < 2 * COLOR_RGB);
}

// A room may be another account's, and must not be able to send this terminal control codes.
static bool is_sound(const Frame *frame, int row, int col, Tile tile) {
    if (tile.glyph > INT32_MAX || (tile.glyph && !utf8_is_printable((int32_t)tile.glyph)))
        return false;
    if (!(tile.style & STYLE_IMAGE)) return is_color(tile.fore) && is_color(tile.back);
    return is_color(tile.back) && dots_under(&frame->image, row, col, 1).height > 0;
}

static bool read_run(Reader *reader, Frame *frame) {
    const int row = (int)read_number(reader, 0, frame->rows - 1);
    const int col = (int)read_number(reader, 0, frame->cols - 1);
    const int count = (int)read_number(reader, 1, frame->cols - col);
    const uint8_t *tiles = read_bytes(reader, sizeof(Tile) * (size_t)count);
    for (int i = 0; tiles && i < count; i++) {
        Tile tile;
        memcpy(&tile, tiles + sizeof tile * (size_t)i, sizeof tile);
        if (!is_sound(frame, row, col + i, tile)) return false;
        frame_row(frame, row)[col + i] = tile;
    }
    const Rect dots = dots_under(&frame->image, row, col, count);
    for (int y = dots.y; y < dots.y + dots.height; y++) {
        const size_t size = sizeof(Rgb) * (size_t)dots.width;
        const uint8_t *bytes = read_bytes(reader, size);
        if (bytes) memcpy(frame->image.dots + (long)y * frame->image.width + dots.x, bytes, size);
    }
    return !reader->failed;
}

bool frame_delta_read(Reader *reader, Frame *frame, bool *at_rest) {
    if (!read_shape(reader, frame)) return false;
    frame->cursor_col = (int)read_number(reader, 0, frame->cols - 1);
    frame->cursor_row = (int)read_number(reader, 0, frame->rows - 1);
    frame->fine_pointer = read_number(reader, 0, 1);
    frame->key_releases = read_number(reader, 0, 1);
    frame->key_needs = (unsigned)read_number(reader, 0, INT32_MAX);
    *at_rest = read_number(reader, 0, 1);
    while (reader->left && !reader->failed)
        if (!read_run(reader, frame)) return false;
    return !reader->failed;
}
