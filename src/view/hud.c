#include "view/hud.h"

#include "player/status.h"
#include "view/surface/heatmap.h"
#include "view/text.h"
#include "view/world_view.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { INSPECTOR_COLS = 34, FACT_ROWS = 6, NOTICE_ROWS = 6, FACT_COLS = 8 };

// The corners of what the camera sees.
static void mark_view(const Ui *ui, Box box, const Projection *map, Rect area) {
    const Point low = projection_character(map, (Point){area.x, area.y});
    const Point high =
        projection_character(map, (Point){area.x + area.width - 1, area.y + area.height - 1});
    for (int i = 0; i < 4; i++) {
        const int col = clamp_int(i % 2 ? high.x : low.x, 0, box.cols - 1);
        const int row = clamp_int(i / 2 ? high.y : low.y, 0, box.rows - 1);
        ui_put(ui, box.col + col, box.row + row, ui_style(ui, TEXT_FLAG),
               low.x == high.x ? '+'
               : i % 2         ? ']'
                               : '[');
    }
}

static bool draw_minimap(const Ui *ui, const Player *player, Picture *picture) {
    const Box box = minimap_box(player);
    if (box.cols <= 0 || box.rows <= 0) return true;
    ui_panel(ui, box_inset(box, -1, -1), "");
    if (!thumbnail_draw(picture, ui, box, player_world(player))) return false;
    mark_view(ui, box, &picture->screen.projection, camera_area(&player->camera));
    return true;
}

static void draw_legend(const Ui *ui, Lens lens, Box row) {
    const HeatmapScale *scale = heatmap_scale(lens);
    const Tile base = ui_style(ui, TEXT_PLAIN);
    ui_fill(ui, row, base, ' ');
    row = ui_text(ui, box_after(row, 1), ui_style(ui, TEXT_STRONG), scale->title);
    for (int level = 0; level < LEVELS; level++) {
        const Color color =
            encoder_fill(&(Encoder){.display = ui->display}, scale->levels[level].rgb, NULL);
        if (color == NO_COLOR)
            ui_put(ui, row.col + 2, row.row, ui_style(ui, TEXT_CHOSEN),
                   (uint8_t)scale->levels[level].glyph);
        else
            ui_put(ui, row.col + 2, row.row, (Tile){' ', 0, NO_COLOR, color}, ' ');
        row = ui_text(ui, box_after(row, 3), base, scale->levels[level].label);
    }
}

static void draw_rewind_bar(const Ui *ui, const Player *player) {
    const int behind = history_ticks_behind(room_history(player->room)),
              ahead = history_ticks_ahead(room_history(player->room));
    const Tile dim = ui_style(ui, TEXT_DIM), accent = ui_style(ui, TEXT_ACCENT);
    const Box bar = rewind_track(player), row = {0, bar.row, player->cols, 1};
    ui_fill(ui, row, dim, ' ');
    ui_text(ui, row, ui_style(ui, TEXT_STRONG), " rewind");
    ui_text(ui, box_after(row, bar.col + bar.cols), dim, "  < back  > forward  p play on");
    if (bar.cols <= 0) return;
    const int done = (int)((int64_t)(bar.cols - 1) * behind / (behind + ahead));
    const bool lines = ui->glyphs != GLYPHS_ASCII;
    ui_fill(ui, bar, dim, lines ? 0x2500 : '-');
    ui_fill(ui, (Box){bar.col, bar.row, done, 1}, accent, lines ? 0x2501 : '=');
    ui_put(ui, bar.col + done, bar.row, ui_style(ui, TEXT_FLAG), '|');
}

// Takes the first row of a box.
PRINTF_LIKE(4)
static void add_fact(const Ui *ui, Box *box, const char *name, const char *format, ...) {
    char text[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ui_text(ui, *box, ui_style(ui, TEXT_DIM), name);
    ui_text(ui, box_after(*box, FACT_COLS), ui_style(ui, TEXT_PLAIN), text);
    box->row++;
    box->rows--;
}

static void add_state(const Ui *ui, Box *box, const Materials *materials, Cell cell) {
    const Material *material = &materials->of[cell.kind];
    const char *power = cell.aux & AUX_ON ? "on" : "off";
    if (material->phase == PHASE_LIQUID)
        add_fact(ui, box, "amount", "%d of %d", cell.amount, AMOUNT_FULL);
    else if (material->directed)
        add_fact(ui, box, "state", "%s, facing %s", power, facing_names[cell.aux & AUX_FACING]);
    else if (material->machine || material->resistance)
        add_fact(ui, box, "state", "%s", power);
    else if (cell.holds)
        add_fact(ui, box, "holds", "%s", materials->of[cell.holds].name);
    else
        add_fact(ui, box, "density", "%d", material->density);
}

// On the side of the screen away from the cursor, and below the minimap if there is room.
static void draw_inspector(const Ui *ui, const Player *player, int top) {
    const Point at = player_target(player);
    const Cell cell = world_get(player_world(player), at.x, at.y);
    const Wind wind = world_wind(player_world(player), at.x, at.y);
    const Materials *materials = world_materials(player_world(player));
    const Tile dim = ui_style(ui, TEXT_DIM);
    const char *about = materials->of[cell.kind].about;
    Box box = {0, top, min_int(INSPECTOR_COLS, player->cols), 0};
    box.rows = FACT_ROWS + ui_wrap(ui, box_inset(box, 2, 0), dim, about) + 2;
    if (ui->frame->cursor_col < box.cols + 4) box.col = player->cols - box.cols;
    const Box map = minimap_box(player);
    const int below_map = map.row + map.rows + 1;
    if (map.cols && box.col + box.cols >= map.col && below_map + box.rows < player->rows)
        box.row = below_map;
    ui_panel(ui, box, materials->of[cell.kind].name);
    box = box_inset(box, 2, 1);
    add_fact(ui, &box, "place", "%d, %d", at.x, at.y);
    add_fact(ui, &box, "heat", "%d C", cell.heat);
    const Point velocity = world_velocity(player_world(player), at.x, at.y);
    add_fact(ui, &box, "speed", "%d, %d a second", cells_per_second(velocity.x),
             cells_per_second(velocity.y));
    add_fact(ui, &box, "wind", "%d, %d; gust %d", cells_per_second(wind.vx),
             cells_per_second(wind.vy), wind.pressure);
    const int pressure =
        (world_pressure(player_world(player), at.x, at.y) + ATMOSPHERE) / (ATMOSPHERE / 100);
    add_fact(ui, &box, "air", "%d.%02d atm, oxygen %d%%", pressure / 100, pressure % 100,
             world_oxygen(player_world(player), at.x, at.y));
    add_state(ui, &box, materials, cell);
    ui_wrap(ui, box, dim, about);
}

void notice_draw(const Ui *ui, const Player *player) {
    const Notice *notice = &player->notice;
    const Tile base = ui_style(ui, notice->kind == NOTICE_ERROR ? TEXT_ERROR : TEXT_PLAIN);
    const bool unicode = ui->display.unicode;
    const char *text = notice->text;
    Box box = {.row = top_bar_rows(player), .rows = 1};
    for (const int last = box.row + NOTICE_ROWS; *text && box.row < last; box.row++) {
        const char *end = text_break(text, ui->frame->cols - 2, unicode);
        box.cols = min_int(text_cols(text, end, unicode) + 2, ui->frame->cols);
        box.col = (ui->frame->cols - box.cols) / 2;
        ui_fill(ui, box, base, ' ');
        ui_text(ui, box_inset(box, 1, 0), base, text);
        text = end + strspn(end, " ");
    }
}

bool hud_draw(const Ui *ui, const Player *player, Picture *minimap) {
    if (!draw_minimap(ui, player, minimap)) return false;
    const int bars = top_bar_rows(player);
    if (room_shows_the_past(player->room)) draw_rewind_bar(ui, player);
    if (player->view.lens != LENS_NORMAL)
        draw_legend(ui, player->view.lens, (Box){0, bars - 1, player->cols, 1});
    if (player->tool.kind == TOOL_INSPECT) draw_inspector(ui, player, bars + 1);
    return true;
}
