#include "view/gauges.h"

#include "app/history.h"
#include "app/status.h"
#include "view/lens.h"
#include "view/terrain.h"
#include "view/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { INSPECTOR_COLS = 32, FACT_ROWS = 5, NOTICE_ROWS = 6, FACT_COLS = 8 };

// The corners of what the camera sees.
static void mark_view(const Sheet *sheet, Box box, Window window, Rect area) {
    const int cols[] = {(area.x - window.x) / window.span,
                        (area.x + area.width - 1 - window.x) / window.span};
    const int rows[] = {area.y / (2 * window.span), (area.y + area.height - 1) / (2 * window.span)};
    for (int i = 0; i < 4; i++) {
        const int col = max_int(0, min_int(cols[i % 2], box.cols - 1)),
                  row = min_int(rows[i / 2], box.rows - 1);
        sheet_put(sheet, box.col + col, box.row + box.rows - 1 - row, sheet_ink(sheet, PEN_FLAG),
                  cols[0] == cols[1] ? '+'
                  : i % 2            ? ']'
                                     : '[');
    }
}

static bool draw_minimap(const Sheet *sheet, const Game *game, Survey *survey) {
    const Box box = minimap_box(game);
    if (box.cols <= 0 || box.rows <= 0) return true;
    sheet_panel(sheet, box_inset(box, -1, -1), "");
    if (!miniature_draw(survey, sheet, box, game->world)) return false;
    mark_view(sheet, box, survey->window, camera_area(&game->camera));
    return true;
}

static void draw_legend(const Sheet *sheet, Lens lens, Box row) {
    const Scale *scale = lens_scale(lens);
    const Tile ink = sheet_ink(sheet, PEN_PLAIN);
    sheet_fill(sheet, row, ink, ' ');
    row = sheet_text(sheet, box_after(row, 1), sheet_ink(sheet, PEN_STRONG), scale->title);
    for (int level = 0; level < LEVELS; level++) {
        const Color color = inks_swatch(sheet->inks, KIND_AIR, TONE_LEVEL + level).block;
        if (color == NO_COLOR)
            sheet_put(sheet, row.col + 2, row.row, sheet_ink(sheet, PEN_CHOSEN),
                      (uint8_t)scale->levels[level].glyph);
        else
            sheet_put(sheet, row.col + 2, row.row, (Tile){' ', 0, NO_COLOR, color}, ' ');
        row = sheet_text(sheet, box_after(row, 3), ink, scale->levels[level].label);
    }
}

static void draw_rewind_bar(const Sheet *sheet, const Game *game) {
    const int behind = history_ticks_behind(game->history),
              ahead = history_ticks_ahead(game->history);
    const Tile dim = sheet_ink(sheet, PEN_DIM), accent = sheet_ink(sheet, PEN_ACCENT);
    const Box bar = rewind_track(game), row = {0, bar.row, game->cols, 1};
    sheet_fill(sheet, row, dim, ' ');
    sheet_text(sheet, row, sheet_ink(sheet, PEN_STRONG), " rewind");
    sheet_text(sheet, box_after(row, bar.col + bar.cols), dim, "  < back  > forward  p play on");
    if (bar.cols <= 0) return;
    const int done = (int)((int64_t)(bar.cols - 1) * behind / (behind + ahead));
    const bool lines = sheet->inks->blocks;
    sheet_fill(sheet, bar, dim, lines ? 0x2500 : '-');
    sheet_fill(sheet, (Box){bar.col, bar.row, done, 1}, accent, lines ? 0x2501 : '=');
    sheet_put(sheet, bar.col + done, bar.row, sheet_ink(sheet, PEN_FLAG), '|');
}

// Takes the first row of a box.
PRINTF_LIKE(4)
static void add_fact(const Sheet *sheet, Box *box, const char *name, const char *format, ...) {
    char text[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    sheet_text(sheet, *box, sheet_ink(sheet, PEN_DIM), name);
    sheet_text(sheet, box_after(*box, FACT_COLS), sheet_ink(sheet, PEN_PLAIN), text);
    box->row++;
    box->rows--;
}

static void add_state(const Sheet *sheet, Box *box, const Materials *materials, Cell cell) {
    const Material *material = &materials->of[cell.kind];
    const char *power = cell.aux & AUX_ON ? "on" : "off";
    if (material->phase == PHASE_LIQUID)
        add_fact(sheet, box, "amount", "%d of %d", cell.amount, AMOUNT_FULL);
    else if (material->directed)
        add_fact(sheet, box, "state", "%s, facing %s", power, facing_names[cell.aux & AUX_FACING]);
    else if (material->machine || material->resistance)
        add_fact(sheet, box, "state", "%s", power);
    else if (cell.holds)
        add_fact(sheet, box, "holds", "%s", materials->of[cell.holds].name);
    else
        add_fact(sheet, box, "density", "%d", material->density);
}

// On the side of the screen away from the cursor.
static void draw_inspector(const Sheet *sheet, const Game *game, int top) {
    const Point at = hand_subject(game);
    const Cell cell = world_get(game->world, at.x, at.y);
    const Wind wind = world_wind(game->world, at.x, at.y);
    const Materials *materials = world_materials(game->world);
    const Tile dim = sheet_ink(sheet, PEN_DIM);
    const char *about = materials->of[cell.kind].about;
    Box box = {0, top, min_int(INSPECTOR_COLS, game->cols), 0};
    box.rows = FACT_ROWS + sheet_wrap(sheet, box_inset(box, 2, 0), dim, about) + 2;
    if (sheet->frame->cursor_col < box.cols + 4) box.col = game->cols - box.cols;
    sheet_panel(sheet, box, materials->of[cell.kind].name);
    box = box_inset(box, 2, 1);
    add_fact(sheet, &box, "place", "%d, %d", at.x, at.y);
    add_fact(sheet, &box, "heat", "%d C", cell.heat);
    add_fact(sheet, &box, "speed", "%d, %d a second", cells_a_second(cell.vx),
             cells_a_second(cell.vy));
    add_fact(sheet, &box, "wind", "%d, %d; pressure %d", cells_a_second(wind.vx),
             cells_a_second(wind.vy), wind.pressure);
    add_state(sheet, &box, materials, cell);
    sheet_wrap(sheet, box, dim, about);
}

static bool has_rewind_bar(const Game *game) {
    return history_ticks_ahead(game->history) > 0;
}

static bool has_legend(const Game *game) {
    return game->lens != LENS_NORMAL;
}

void notice_draw(const Sheet *sheet, const Game *game) {
    const Notice *notice = &game->notice;
    const Tile ink = sheet_ink(sheet, notice->kind == NOTICE_ERROR ? PEN_ERROR : PEN_PLAIN);
    const bool unicode = sheet->inks->look.unicode;
    const char *text = notice->text;
    Box box = {.row = has_rewind_bar(game) + has_legend(game), .rows = 1};
    for (const int last = box.row + NOTICE_ROWS; *text && box.row < last; box.row++) {
        const char *end = text_break(text, sheet->frame->cols - 2, unicode);
        box.cols = min_int(text_cols(text, end, unicode) + 2, sheet->frame->cols);
        box.col = (sheet->frame->cols - box.cols) / 2;
        sheet_fill(sheet, box, ink, ' ');
        sheet_text(sheet, box_inset(box, 1, 0), ink, text);
        text = end + strspn(end, " ");
    }
}

bool gauges_draw(const Sheet *sheet, const Game *game, Survey *minimap) {
    if (!draw_minimap(sheet, game, minimap)) return false;
    int row = has_rewind_bar(game);
    if (has_rewind_bar(game)) draw_rewind_bar(sheet, game);
    if (has_legend(game)) draw_legend(sheet, game->lens, (Box){0, row++, game->cols, 1});
    if (game->hand.tool == TOOL_INSPECT) draw_inspector(sheet, game, row + 1);
    return true;
}
