#include "tui/image_writer.h"

#include "core/scree.h"
#include "tui/sixel_image.h"

#include <string.h>

// Each block is one of kitty's images. Sixel has larger ones, as terminals pay dearly for each, but
// xterm crops one that is over 1000 pixels wide.
enum { KITTY_COLS = 8, KITTY_ROWS = 4, SIXEL_COLS = 24, SIXEL_ROWS = 6, SIXEL_MOST_WIDTH = 1000 };

enum { NEVER_SENT = 1 }; // as a glyph, which no real tile has

// In characters; `right` and `bottom` are just outside it.
typedef struct {
    int left, top, right, bottom;
} TileArea;

typedef struct {
    ImageWriter *writer;
    const Frame *frame;
    const TermCaps *caps;
    Buffer *out;
} ImagePass;

static bool is_image(Tile tile) {
    return tile.style & STYLE_IMAGE;
}

// Sixel goes round text. Kitty's image lies over it, with a hole.
static bool must_send(const ImagePass *pass, int col, int row) {
    const Tile tile = frame_row(pass->frame, row)[col];
    const Tile drawn = frame_row(&pass->writer->drawn, row)[col];
    if (is_image(tile)) return !tile_equals(tile, drawn);
    return pass->caps->graphics == GRAPHICS_KITTY && is_image(drawn);
}

static TileArea find_changes(const ImagePass *pass, TileArea block) {
    TileArea area = {block.right, block.bottom, block.left, block.top};
    const size_t size = (size_t)(block.right - block.left) * sizeof(Tile);
    for (int row = block.top; row < block.bottom; row++) {
        if (memcmp(frame_row(pass->frame, row) + block.left,
                   frame_row(&pass->writer->drawn, row) + block.left, size) == 0)
            continue;
        for (int col = block.left; col < block.right; col++)
            if (must_send(pass, col, row))
                area = (TileArea){min_int(area.left, col), min_int(area.top, row),
                                  max_int(area.right, col + 1), row + 1};
    }
    return area;
}

// One row of dots across the area, stretched to pixels.
static void stretch_row(const ImagePass *pass, TileArea area, int dot_row, Rgb *pixels) {
    const FrameImage *image = &pass->frame->image;
    const int width = pass->caps->display.cell_width;
    const Tile *tiles = frame_row(pass->frame, dot_row / image->dots_tall);
    for (int col = area.left; col < area.right; col++, pixels += width) {
        const Rgb *dots = image->dots + (long)dot_row * image->width + (long)col * image->dots_wide;
        const bool text = !is_image(tiles[col]);
        for (int dot = 0, x = 0; dot < image->dots_wide; dot++)
            for (; x * image->dots_wide < (dot + 1) * width; x++)
                pixels[x] = text ? PIXEL_CLEAR : dots[dot];
    }
}

static bool is_all_image(const Frame *frame, TileArea area) {
    for (int row = area.top; row < area.bottom; row++)
        for (int col = area.left; col < area.right; col++)
            if (!is_image(frame_row(frame, row)[col])) return false;
    return true;
}

static bool stretch(const ImagePass *pass, TileArea area, PixelBlock *block) {
    const Display *display = &pass->caps->display;
    block->width = (area.right - area.left) * display->cell_width;
    block->height = (area.bottom - area.top) * display->cell_height;
    const size_t row_size = (size_t)block->width * sizeof(Rgb);
    Rgb *pixels = (void *)buffer_reserve(&pass->writer->pixels, row_size * (size_t)block->height);
    if (!pixels) return pass->out->failed = true, false;
    block->pixels = pixels;
    block->has_holes = !is_all_image(pass->frame, area);
    const int tall = pass->frame->image.dots_tall;
    for (int y = 0, last = -1; y < block->height; y++, pixels += block->width) {
        const int dot_row = area.top * tall + y * tall / display->cell_height;
        if (dot_row == last)
            memcpy(pixels, pixels - block->width, row_size);
        else
            stretch_row(pass, area, dot_row, pixels);
        last = dot_row;
    }
    return true;
}

static void move_to(Buffer *out, TileArea area) {
    buffer_format(out, "\033[%d;%dH", area.top + 1, area.left + 1);
}

static void send_kitty(const ImagePass *pass, int number, TileArea block, TileArea changes) {
    const Display *display = &pass->caps->display;
    KittyEncoder *kitty = &pass->writer->kitty;
    const bool placed = frame_row(&pass->writer->drawn, block.top)[block.left].glyph != NEVER_SENT;
    const bool editing = placed && pass->caps->edits_images && is_all_image(pass->frame, changes);
    PixelBlock pixels;
    if (!stretch(pass, editing ? changes : block, &pixels)) return;
    if (editing) {
        kitty_image_edit(kitty, number, &pixels, (changes.left - block.left) * display->cell_width,
                         (changes.top - block.top) * display->cell_height, pass->out);
    } else {
        move_to(pass->out, block);
        kitty_image_place(kitty, number, &pixels, block.right - block.left,
                          block.bottom - block.top, pass->out);
    }
}

// An area with text in it is halved, first into rows, until the parts have none.
static void send_sixel(const ImagePass *pass, TileArea area) {
    if (area.left >= area.right) return;
    if (is_all_image(pass->frame, area)) {
        PixelBlock pixels;
        if (!stretch(pass, area, &pixels)) return;
        move_to(pass->out, area);
        sixel_image_write(&pixels, pass->caps->sixel_colors, pass->out);
        return;
    }
    TileArea first = area, second = area;
    if (area.bottom - area.top > 1)
        first.bottom = second.top = (area.top + area.bottom) / 2;
    else
        first.right = second.left = (area.left + area.right) / 2;
    send_sixel(pass, find_changes(pass, first));
    send_sixel(pass, find_changes(pass, second));
}

static void send_block(const ImagePass *pass, int number, TileArea block) {
    const TileArea changes = find_changes(pass, block);
    if (pass->caps->graphics == GRAPHICS_SIXEL)
        send_sixel(pass, changes);
    else if (changes.left < changes.right)
        send_kitty(pass, number, block, changes);
    for (int row = block.top; row < block.bottom; row++)
        memcpy(frame_row(&pass->writer->drawn, row) + block.left,
               frame_row(pass->frame, row) + block.left,
               (size_t)(block.right - block.left) * sizeof(Tile));
}

void image_writer_resend(ImageWriter *writer) {
    for (int i = 0; i < writer->drawn.cols * writer->drawn.rows; i++)
        writer->drawn.tiles[i] = (Tile){NEVER_SENT, STYLE_IMAGE, NO_COLOR, NO_COLOR};
}

// Text erases sixel, even in blocks that have to wait.
static void note_erased(Frame *drawn, const Frame *frame) {
    for (int i = 0; i < frame->cols * frame->rows; i++)
        if (!is_image(frame->tiles[i])) drawn->tiles[i] = frame->tiles[i];
}

bool image_writer_draw(ImageWriter *writer, const Frame *frame, const TermCaps *caps, size_t budget,
                       Buffer *out) {
    const FrameImage *image = &frame->image;
    const int cols = min_int(image->width / image->dots_wide, frame->cols);
    // A sixel image on the last row would scroll the screen.
    const int rows = min_int(image->height / image->dots_tall, frame->rows - 1);
    if (!writer->drawn.tiles) {
        if (!frame_resize(&writer->drawn, frame->cols, frame->rows))
            return out->failed = true, false;
        image_writer_resend(writer);
    }
    const bool sixel = caps->graphics == GRAPHICS_SIXEL;
    const int wide =
        sixel ? min_int(SIXEL_COLS, SIXEL_MOST_WIDTH / caps->display.cell_width) : KITTY_COLS;
    const int tall = sixel ? SIXEL_ROWS : KITTY_ROWS;
    const int across = (cols + wide - 1) / wide, count = across * ((rows + tall - 1) / tall);
    const ImagePass pass = {writer, frame, caps, out};
    const size_t start = out->size;
    for (int seen = 0; seen < count; seen++) {
        if (out->size - start > budget) {
            if (sixel) note_erased(&writer->drawn, frame);
            return false;
        }
        const int number = writer->next_block % count;
        const int left = number % across * wide, top = number / across * tall;
        send_block(&pass, number,
                   (TileArea){left, top, min_int(left + wide, cols), min_int(top + tall, rows)});
        writer->next_block = number + 1;
    }
    return true;
}

void image_writer_forget(ImageWriter *writer) {
    frame_free(&writer->drawn);
    buffer_free(&writer->pixels);
    kitty_encoder_free(&writer->kitty);
    *writer = (ImageWriter){0};
}
