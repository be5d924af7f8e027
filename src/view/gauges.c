#include "view/gauges.h"

#include "app/history.h"
#include "app/status.h"
#include "view/lens.h"
#include "view/terrain.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/param.h>

enum { INSPECTOR_COLS = 32, INSPECTOR_ROWS = 10, FACT_COLS = 8 };

// The corners of what the camera sees.
static void mark_view(const Canvas *canvas, Box box, Window window, Rect area) {
    const int cols[] = {(area.x - window.x) / window.span,
                        (area.x + area.width - 1 - window.x) / window.span};
    const int rows[] = {area.y / (2 * window.span), (area.y + area.height - 1) / (2 * window.span)};
    for (int i = 0; i < 4; i++) {
        const int col = MAX(0, MIN(cols[i % 2], box.cols - 1)),
                  row = MIN(rows[i / 2], box.rows - 1);
        canvas_put(canvas, box.col + col, box.row + box.rows - 1 - row,
                   canvas_ink(canvas, PEN_FLAG),
                   cols[0] == cols[1] ? '+'
                   : i % 2            ? ']'
                                      : '[');
    }
}

static bool draw_minimap(const Canvas *canvas, const Game *game, Survey *survey) {
    const Box box = minimap_box(game);
    if (box.cols <= 0 || box.rows <= 0) return true;
    canvas_panel(canvas, box_inset(box, -1, -1), "");
    if (!miniature_draw(survey, canvas, box, game->world)) return false;
    mark_view(canvas, box, survey->window, camera_area(&game->camera));
    return true;
}

static void draw_legend(const Canvas *canvas, Lens lens, Box row) {
    const Scale *scale = lens_scale(lens);
    const Tile ink = canvas_ink(canvas, PEN_PLAIN);
    canvas_fill(canvas, row, ink, ' ');
    row = canvas_text(canvas, box_after(row, 1), canvas_ink(canvas, PEN_STRONG), scale->title);
    for (int level = 0; level < LEVELS; level++) {
        const Color color = inks_swatch(canvas->inks, KIND_AIR, TONE_LEVEL + level).block;
        if (color == NO_COLOR)
            canvas_put(canvas, row.col + 2, row.row, canvas_ink(canvas, PEN_CHOSEN),
                       (uint8_t)scale->levels[level].glyph);
        else
            canvas_put(canvas, row.col + 2, row.row, (Tile){' ', 0, NO_COLOR, color}, ' ');
        row = canvas_text(canvas, box_after(row, 3), ink, scale->levels[level].label);
    }
}

static void draw_rewind_bar(const Canvas *canvas, const Game *game, Box row) {
    const int behind = history_ticks_behind(game->history),
              ahead = history_ticks_ahead(game->history);
    const Tile dim = canvas_ink(canvas, PEN_DIM), accent = canvas_ink(canvas, PEN_ACCENT);
    const char *advice = "  < back  > forward  p play on ";
    canvas_fill(canvas, row, dim, ' ');
    Box bar = canvas_text(canvas, row, canvas_ink(canvas, PEN_STRONG), " rewind ");
    if (bar.cols > 2 * canvas_cols(canvas, advice)) {
        const Box rest = box_after(bar, bar.cols - canvas_cols(canvas, advice));
        canvas_text(canvas, rest, dim, advice);
        bar.cols -= rest.cols;
    }
    if (bar.cols <= 0) return;
    const int done = (int)((int64_t)(bar.cols - 1) * behind / (behind + ahead));
    const bool lines = canvas->inks->blocks;
    canvas_fill(canvas, bar, dim, lines ? 0x2500 : '-');
    canvas_fill(canvas, (Box){bar.col, bar.row, done, 1}, accent, lines ? 0x2501 : '=');
    canvas_put(canvas, bar.col + done, bar.row, canvas_ink(canvas, PEN_FLAG), '|');
}

// Takes the first row of a box.
PRINTF_LIKE(4)
static void add_fact(const Canvas *canvas, Box *box, const char *name, const char *format, ...) {
    char text[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    canvas_text(canvas, *box, canvas_ink(canvas, PEN_DIM), name);
    canvas_text(canvas, box_after(*box, FACT_COLS), canvas_ink(canvas, PEN_PLAIN), text);
    box->row++;
    box->rows--;
}

static void add_state(const Canvas *canvas, Box *box, const Materials *materials, Cell cell) {
    static const char *const facings[] = {"right", "up", "left", "down"};
    const Material *material = &materials->of[cell.kind];
    const char *power = cell.aux & AUX_ON ? "on" : "off";
    if (material->phase == PHASE_LIQUID)
        add_fact(canvas, box, "amount", "%d of %d", cell.amount, AMOUNT_FULL);
    else if (material->directed)
        add_fact(canvas, box, "state", "%s, facing %s", power, facings[cell.aux & AUX_FACING]);
    else if (material->machine || material->resistance)
        add_fact(canvas, box, "state", "%s", power);
    else if (cell.holds)
        add_fact(canvas, box, "holds", "%s", materials->of[cell.holds].name);
}

// On the side of the screen away from the cursor.
static void draw_inspector(const Canvas *canvas, const Game *game, int bottom) {
    const Point at = game->hand.cursor;
    const Cell cell = world_get(game->world, at.x, at.y);
    const Wind wind = world_wind(game->world, at.x, at.y);
    const Materials *materials = world_materials(game->world);
    Box box = {0, 0, MIN(INSPECTOR_COLS, game->cols), MIN(INSPECTOR_ROWS, bottom)};
    box.row = MIN(1, bottom - box.rows);
    if (canvas->frame->cursor_col < box.cols + 4) box.col = game->cols - box.cols;
    canvas_panel(canvas, box, materials->of[cell.kind].name);
    box = box_inset(box, 2, 1);
    add_fact(canvas, &box, "place", "%d, %d", at.x, at.y);
    add_fact(canvas, &box, "heat", "%d C", cell.heat);
    add_fact(canvas, &box, "speed", "%d, %d a second", cells_a_second(cell.vx),
             cells_a_second(cell.vy));
    add_fact(canvas, &box, "wind", "%d, %d; pressure %d", cells_a_second(wind.vx),
             cells_a_second(wind.vy), wind.pressure);
    add_state(canvas, &box, materials, cell);
    canvas_wrap(canvas, box, canvas_ink(canvas, PEN_DIM), materials->of[cell.kind].about);
}

bool gauges_draw(const Canvas *canvas, const Game *game, Survey *minimap) {
    Box row = {0, game->camera.rows, game->cols, 1};
    if (!draw_minimap(canvas, game, minimap)) return false;
    if (history_ticks_ahead(game->history) > 0) {
        row.row--;
        draw_rewind_bar(canvas, game, row);
    }
    if (game->lens != LENS_NORMAL) {
        row.row--;
        draw_legend(canvas, game->lens, row);
    }
    if (game->hand.tool == TOOL_INSPECT) draw_inspector(canvas, game, row.row);
    return true;
}
