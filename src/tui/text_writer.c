#include "tui/text_writer.h"

#include "io/utf8.h"
#include "tui/ansi.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RETYPED = 3, LEAST_ERASED_TO_END = 4, LEAST_ERASED = 9, LEAST_REPEATED = 6 };

// The terminal's state, as one frame's runs are sent.
typedef struct {
    const TextWriter *writer;
    Buffer *out;
    Tile pen;
    CursorPosition cursor;
    size_t pen_bytes; // spent on changing it
} WriterPass;

static bool is_blank(Tile tile) {
    return tile.glyph == ' ' && !(tile.style & STYLE_REVERSE);
}

// With only what shows of it.
static Tile visible(Tile tile) {
    if (tile.style & STYLE_IMAGE) return (Tile){' ', STYLE_IMAGE, NO_COLOR, NO_COLOR};
    if (is_blank(tile)) return (Tile){' ', 0, NO_COLOR, tile.back};
    tile.style &= STYLE_BOLD | STYLE_REVERSE;
    return tile;
}

// Terminals differ on the widths of other characters.
static bool is_surely_narrow(uint32_t glyph) {
    return glyph < 0x7f || (glyph >= 0x2500 && glyph <= 0x259f) || // boxes and blocks
           (glyph >= 0x1cd00 && glyph <= 0x1ceaf) ||               // octants
           (glyph >= 0x1fb00 && glyph <= 0x1fbef);                 // sextants
}

static bool can_erase(const Terminfo *terminfo, Tile tile) {
    return is_blank(tile) && (tile.back == NO_COLOR || terminfo->erases_colored);
}

// The pen that draws a tile. A blank needs only its background.
static Tile pen_for(Tile tile, Tile pen) {
    if (!is_blank(tile) || (tile.back == NO_COLOR && pen.style & STYLE_REVERSE))
        return (Tile){' ', tile.style & ~(uint32_t)STYLE_IMAGE, tile.fore, tile.back};
    return (Tile){' ', pen.style & STYLE_BOLD, pen.fore, tile.back};
}

// A short way to the right is quickest by typing again what is there, if the pen is right for it.
static char *retype(const WriterPass *pass, char *end, CursorPosition to) {
    const CursorPosition from = pass->cursor;
    if (from.col < 0 || from.row != to.row || from.col > to.col || to.col - from.col > MOST_RETYPED)
        return NULL;
    for (int col = from.col; col < to.col; col++) {
        const Tile tile = visible(frame_row(&pass->writer->drawn, to.row)[col]);
        if (!tile.glyph || tile.glyph > '~' || tile.style & STYLE_IMAGE ||
            !tile_equals(pen_for(tile, pass->pen), pass->pen))
            return NULL;
        *end++ = (char)tile.glyph;
    }
    return end;
}

static char *add_glyphs(WriterPass *pass, char *end, const TileRun *run) {
    const Terminfo *terminfo = &pass->writer->terminfo;
    const Frame *drawn = &pass->writer->drawn;
    const bool to_end = run->col + run->count == drawn->cols;
    if (can_erase(terminfo, run->tile)) {
        if (to_end && run->count >= LEAST_ERASED_TO_END) return stpcpy(end, "\033[K");
        if (terminfo->erases_chars && run->count >= LEAST_ERASED)
            return ansi_counted(end, run->count, 'X');
    }
    const int count =
        run->count - (to_end && terminfo->wraps_at_once && run->row == drawn->rows - 1);
    const uint32_t glyph = run->tile.glyph;
    pass->cursor.col = to_end || !is_surely_narrow(glyph) ? -1 : run->col + count;
    // Libvterm wraps too soon after a repeat that ends next to the last column.
    if (glyph <= '~' && terminfo->repeats && count >= LEAST_REPEATED &&
        run->col + count < drawn->cols - 1) {
        *end++ = (char)glyph;
        return ansi_counted(end, count - 1, 'b');
    }
    const Utf8Char character = utf8_encode((int32_t)glyph);
    for (int i = 0; i < count; i++) end = stpcpy(end, character.text);
    return end;
}

static void send_run(WriterPass *pass, const TileRun *run) {
    char *const start = buffer_reserve(pass->out, (size_t)3 * ANSI_MOST_BYTES +
                                                      UTF8_MAX_LENGTH * (size_t)run->count);
    if (!start) return;
    const CursorPosition to = {run->col, run->row};
    char *moved = retype(pass, start, to);
    if (!moved) moved = ansi_move(start, pass->cursor, to, pass->writer->raw);
    const Tile pen = pen_for(run->tile, pass->pen);
    char *colored = ansi_attributes(moved, pass->pen, pen);
    pass->pen_bytes += (size_t)(colored - moved);
    pass->pen = pen;
    pass->cursor = to;
    pass->out->size += (size_t)(add_glyphs(pass, colored, run) - start);
}

// Returns the bytes that went on colours.
static size_t send_runs(const TextWriter *writer, Buffer *out) {
    WriterPass pass = {writer, out, BLANK_TILE, {-1, 0}, 0};
    for (int i = 0; i < writer->runs.count; i++) send_run(&pass, &writer->runs.items[i]);
    if (!tile_equals(pass.pen, BLANK_TILE)) buffer_add_text(out, "\033[m");
    return pass.pen_bytes;
}

static int compare_colors(const void *first, const void *second) {
    const TileRun *a = first, *b = second;
    if (a->tile.back != b->tile.back) return a->tile.back - b->tile.back;
    if (a->tile.fore != b->tile.fore) return a->tile.fore - b->tile.fore;
    return a->row != b->row ? a->row - b->row : a->col - b->col;
}

// A change of colour costs up to 36 bytes and a move at most 10, so it is often shorter to draw one
// colour at a time than one row at a time.
static void send_shortest(TextWriter *writer, Buffer *out) {
    const size_t start = out->size, pen_bytes = send_runs(writer, out), by_row = out->size - start;
    if (writer->runs.count < 3 || pen_bytes < by_row / 4) return;
    TileRun *runs = writer->runs.items;
    for (int i = 1; i < writer->runs.count; i++) // a blank goes along with its neighbour
        if (is_blank(runs[i].tile) && runs[i].tile.back == runs[i - 1].tile.back)
            runs[i].tile.fore = runs[i - 1].tile.fore;
    qsort(runs, (size_t)writer->runs.count, sizeof *runs, compare_colors);
    send_runs(writer, out);
    if (out->size - start < 2 * by_row)
        buffer_remove(out, start, by_row);
    else
        out->size = start + by_row;
}

static bool has_changed(Tile tile, Tile drawn) {
    return !tile_equals(tile, drawn) && !tile_equals(visible(tile), visible(drawn));
}

// The run that starts at a changed tile. It takes in unchanged ones if they are to be erased.
static TileRun find_run(const TextWriter *writer, const Frame *frame, int col, int row) {
    const Tile *tiles = frame_row(frame, row), *drawn = frame_row(&writer->drawn, row);
    if (!tiles[col].glyph && col > 0) return (TileRun){visible(tiles[col - 1]), col - 1, row, 1};
    TileRun run = {visible(tiles[col]), col, row, 1};
    const bool erasing = can_erase(&writer->terminfo, run.tile) && !run.tile.style;
    int end = col + 1, changed = 1;
    for (; end < frame->cols && tile_equals(visible(tiles[end]), run.tile); end++) {
        if (has_changed(tiles[end], drawn[end])) {
            run.count = end - col + 1;
            changed++;
        } else if (!erasing || (changed < LEAST_ERASED_TO_END && end > col + run.count)) {
            break;
        }
    }
    if (end == frame->cols && changed >= LEAST_ERASED_TO_END) run.count = end - col;
    return run;
}

static bool find_runs(TextWriter *writer, const Frame *frame, int row) {
    const Tile *tiles = frame_row(frame, row);
    Tile *drawn = frame_row(&writer->drawn, row);
    const size_t size = (size_t)frame->cols * sizeof *tiles;
    if (memcmp(tiles, drawn, size) == 0) return true;
    for (int col = 0; col < frame->cols; col++) {
        if (!has_changed(tiles[col], drawn[col])) continue;
        const TileRun run = find_run(writer, frame, col, row);
        if (run.tile.glyph && !LIST_ADD(writer->runs, run)) return false;
        col = max_int(col, run.col + run.count - 1);
        if (col + 1 < frame->cols && !tiles[col + 1].glyph) col++; // a wide character's second half
    }
    memcpy(drawn, tiles, size);
    return true;
}

void text_writer_draw(TextWriter *writer, const Frame *frame, Buffer *out) {
    if (writer->drawn.cols != frame->cols || writer->drawn.rows != frame->rows) {
        out->failed |= !frame_resize(&writer->drawn, frame->cols, frame->rows);
        buffer_add_text(out, "\033[m\033[H\033[2J");
    }
    writer->runs.count = 0;
    for (int row = 0; row < frame->rows && !out->failed; row++)
        out->failed = !find_runs(writer, frame, row);
    send_shortest(writer, out);
}

void text_writer_forget(TextWriter *writer) {
    frame_free(&writer->drawn);
    free(writer->runs.items);
    *writer = (TextWriter){.terminfo = writer->terminfo, .raw = writer->raw};
}
