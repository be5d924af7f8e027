#include "tui/frame_budget.h"

#include "view/color.h"

#include <stdlib.h>
#include <string.h>

enum { MOVE_BYTES = 5, COLOR_BYTES = 11, BASIC_COLOR_BYTES = 5, RGB_BYTES = 18, STYLE_BYTES = 8 };
enum { NEAR_COLS = 8, NEAR_ROWS = 4 };
// Colours pass for each other if their channels differ by no more than this in all: two steps of
// xterm's cube of 6x6x6.
enum { SHADE_DISTANCE = 80 };

typedef enum { SWEEP_TEXT, SWEEP_SHAPES, SWEEP_SHADES } Sweep;

// The cube's first step, from 0 to 95, counts as no longer than the others.
static int channel(Color color, int shift) {
    enum { GREYS = 232, LOWEST = 55 };
    const int value = (int)((color >= COLOR_RGB ? (Rgb)color : color_rgb(color)) >> shift & 0xff);
    return color < GREYS && !value ? LOWEST : value;
}

static bool is_shade_of(Color a, Color b) {
    if (a == b || a < 16 || b < 16) return a == b;
    int distance = 0;
    for (int shift = 0; shift <= 16; shift += 8)
        distance += abs(channel(a, shift) - channel(b, shift));
    return distance <= SHADE_DISTANCE;
}

// Its glyph is at most a faint texture.
static bool is_plain(Tile tile) {
    return !tile.style && (tile.glyph == ' ' || is_shade_of(tile.fore, tile.back));
}

static bool is_alike(Tile a, Tile b) {
    if (!is_shade_of(a.back, b.back)) return false;
    if (a.glyph == b.glyph && a.style == b.style && is_shade_of(a.fore, b.fore)) return true;
    return is_plain(a) && is_plain(b);
}

static int color_bytes(Color color) {
    return color < 16 ? BASIC_COLOR_BYTES : color < COLOR_RGB ? COLOR_BYTES : RGB_BYTES;
}

// Takes from the budget about what will be sent for the tile.
static void charge(FrameBudget *budget, long at, Tile tile) {
    const Tile pen = budget->pen;
    if (tile.glyph == ' ' && !(tile.style & STYLE_REVERSE)) tile.fore = pen.fore;
    const long gap = labs(at - budget->pen_at - 1);
    budget->bytes_left -= (tile.glyph < 0x80      ? 1
                           : tile.glyph < 0x10000 ? 3
                                                  : 4) +
                          (gap < MOVE_BYTES ? gap : MOVE_BYTES);
    if (tile.fore != pen.fore) budget->bytes_left -= color_bytes(tile.fore);
    if (tile.back != pen.back) budget->bytes_left -= color_bytes(tile.back);
    if (tile.glyph != ' ' && tile.style != pen.style) budget->bytes_left -= STYLE_BYTES;
    budget->pen = tile;
    budget->pen_at = at;
}

static void take(FrameBudget *budget, long at, Tile tile) {
    if (tile_equals(budget->shown.tiles[at], tile)) return;
    charge(budget, at, tile);
    budget->shown.tiles[at] = tile;
}

// Leaves a tile that is nearly right, and draws any other in the last shade sent if that will pass.
static void take_roughly(FrameBudget *budget, long at, Tile tile) {
    if (is_alike(budget->shown.tiles[at], tile)) return;
    if (is_shade_of(budget->pen.fore, tile.fore)) tile.fore = budget->pen.fore;
    if (is_shade_of(budget->pen.back, tile.back)) tile.back = budget->pen.back;
    take(budget, at, tile);
}

bool frame_budget_begin(FrameBudget *budget, const Frame *wanted, size_t bytes) {
    if (wanted->cols != budget->shown.cols || wanted->rows != budget->shown.rows) {
        frame_budget_forget(budget);
        if (!frame_resize(&budget->shown, wanted->cols, wanted->rows)) return false;
    }
    budget->bytes_left = (long)bytes;
    budget->pen = BLANK_TILE;
    budget->pen_at = -MOVE_BYTES;
    return true;
}

bool frame_budget_take_all(FrameBudget *budget, const Frame *wanted) {
    const size_t row_size = (size_t)wanted->cols * sizeof(Tile);
    FrameBudget trial = *budget;
    for (int row = 0; row < wanted->rows; row++) {
        const Tile *tiles = frame_row(wanted, row), *shown = frame_row(&budget->shown, row);
        if (memcmp(tiles, shown, row_size) == 0) continue;
        for (int col = 0; col < wanted->cols; col++)
            if (!tile_equals(tiles[col], shown[col]))
                charge(&trial, (long)row * wanted->cols + col, tiles[col]);
        if (trial.bytes_left < 0) return false;
    }
    memcpy(budget->shown.tiles, wanted->tiles, row_size * (size_t)wanted->rows);
    return true;
}

// Goes round the screen from where it last stopped, until only `reserve` bytes are left.
static void sweep(FrameBudget *budget, const Frame *wanted, Sweep kind, long reserve) {
    const long size = (long)wanted->cols * wanted->rows;
    long at = budget->resume[kind];
    for (long seen = 0; seen < size && budget->bytes_left > reserve; seen++) {
        const Tile tile = wanted->tiles[at], shown = budget->shown.tiles[at];
        if (!tile_equals(tile, shown)) {
            if (kind == SWEEP_SHAPES)
                take_roughly(budget, at, tile);
            else if (kind == SWEEP_SHADES || (tile.style | shown.style) & STYLE_TEXT)
                take(budget, at, tile);
        }
        if (++at == size) at = 0;
    }
    budget->resume[kind] = at;
}

// In a panel, the world beside it can wait.
static void take_near_cursor(FrameBudget *budget, const Frame *wanted, long reserve) {
    const bool in_panel =
        frame_row(wanted, wanted->cursor_row)[wanted->cursor_col].style & STYLE_TEXT;
    // From the cursor's row outwards: 0, 1, -1, 2, -2...
    for (int step = 0; step <= 2 * NEAR_ROWS && budget->bytes_left > reserve; step++) {
        const int row = wanted->cursor_row + (step % 2 ? (step + 1) / 2 : -step / 2);
        if (row < 0 || row >= wanted->rows) continue;
        for (int col = wanted->cursor_col - NEAR_COLS; col <= wanted->cursor_col + NEAR_COLS; col++)
            if (col >= 0 && col < wanted->cols &&
                (!in_panel || frame_row(wanted, row)[col].style & STYLE_TEXT))
                take_roughly(budget, (long)row * wanted->cols + col, frame_row(wanted, row)[col]);
    }
}

void frame_budget_take_urgent(FrameBudget *budget, const Frame *wanted) {
    const long status = (long)(wanted->rows - 1) * wanted->cols;
    for (long at = status; at < status + wanted->cols; at++) take(budget, at, wanted->tiles[at]);
    // The rest of the screen is sure of a share, even if the status line changes in every frame.
    if (budget->bytes_left < 4 * COLOR_BYTES) budget->bytes_left = 4 * COLOR_BYTES;
    const long left = budget->bytes_left;
    take_near_cursor(budget, wanted, left * 2 / 3);
    sweep(budget, wanted, SWEEP_TEXT, left / 8);
    if (budget->bytes_left < left / 8) budget->bytes_left = left / 8;
}

void frame_budget_take_rest(FrameBudget *budget, const Frame *wanted) {
    sweep(budget, wanted, SWEEP_SHAPES, 0);
    sweep(budget, wanted, SWEEP_SHADES, 0);
}

void frame_budget_forget(FrameBudget *budget) {
    frame_free(&budget->shown);
    *budget = (FrameBudget){0};
}
