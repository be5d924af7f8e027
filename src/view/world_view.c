#include "view/world_view.h"

#include "view/glyphs.h"

#include <stdlib.h>
#include <string.h>

void world_view_free(WorldView *view) {
    viewport_cache_free(&view->cache);
    frame_free(&view->tiles);
    free(view->ghosts);
}

static int magnification(const Camera *camera) {
    return max_int(camera->zoom, 0);
}

static int dot_row_at(const Camera *camera, int pixel_row) {
    return (2 * camera->rows - 1 - pixel_row) >> magnification(camera);
}

// Zoomed in, a part-full cell has room to show its level.
static inline Dot dot_at(const WorldView *view, int col, int pixel_row) {
    const Camera *camera = &view->camera;
    const int zoom = magnification(camera), side = 1 << zoom;
    Dot dot = viewport_cache_row(&view->cache, dot_row_at(camera, pixel_row))[col >> zoom];
    if (!zoom || !dot.hollow) return dot;
    const int below = (2 * camera->rows - 1 - pixel_row) % side;
    const int eighths = (EIGHTHS - dot.hollow) * side - below * EIGHTHS;
    dot.hollow = (uint8_t)max_int(EIGHTHS - eighths, 0);
    return eighths > 0 ? dot : (Dot){0};
}

static void update_tiles(WorldView *view, ColorCache *colors, bool all) {
    const Camera *camera = &view->camera;
    const ColumnRange *changed = view->cache.changed;
    const int zoom = magnification(camera);
    for (int row = 0; row < camera->rows; row++) {
        const ColumnRange dots = column_range_join(changed[dot_row_at(camera, 2 * row)],
                                                   changed[dot_row_at(camera, 2 * row + 1)]);
        const int to = all ? camera->cols : min_int(dots.to << zoom, camera->cols);
        Tile *tiles = frame_row(&view->tiles, row);
        for (int col = all ? 0 : dots.from << zoom; col < to; col++)
            tiles[col] =
                tile_for(colors, dot_at(view, col, 2 * row), dot_at(view, col, 2 * row + 1));
    }
}

static bool follow_camera(WorldView *view, const Player *player) {
    const Camera *camera = &player->camera;
    if (camera->cols != view->tiles.cols || camera->rows != view->tiles.rows) {
        Ghost *ghosts = realloc(view->ghosts, 2 * sizeof(Ghost) * camera->cols * camera->rows);
        if (ghosts) view->ghosts = ghosts;
        if (!ghosts || !frame_resize(&view->tiles, camera->cols, camera->rows)) return false;
    }
    view->camera = *camera;
    const int side = 1 << magnification(camera);
    const Viewport viewport = {camera->x,
                               camera->y,
                               div_up(camera->cols, side),
                               div_up(2 * camera->rows, side),
                               camera_span(camera),
                               player->lens};
    return viewport_cache_update(&view->cache, player_world(player), viewport);
}

static void draw_border(const Ui *ui, const Player *player) {
    const Camera *camera = &player->camera;
    const int span = camera_span(camera), width = world_width(player_world(player));
    const Point beyond = {round_up(width, span),
                          round_up(world_height(player_world(player)), span)};
    const int left = camera_pixel(camera, (Point){0, 0}).x - 1;
    const int right = camera_pixel(camera, beyond).x,
              top = (camera_pixel(camera, beyond).y + 1) >> 1;
    const bool lines = ui->colors->blocks;
    const Tile base = ui_style(ui, TEXT_FAINT);
    const Box side = {left, max_int(top, 0), 1, camera->rows - max_int(top, 0)};
    const int from = max_int(left + 1, 0);
    ui_fill(ui, side, base, lines ? 0x2595 : '|');
    ui_fill(ui, (Box){right, side.row, 1, side.rows}, base, lines ? 0x258f : '|');
    ui_fill(ui, (Box){from, top - 1, min_int(right, camera->cols) - from, 1}, base,
            lines ? 0x2581 : '_');
}

static Dot with_preview(Dot dot, Ghost ghost) {
    if (ghost.role == GHOST_SHAPE && ghost.kind) return (Dot){ghost.kind, TONE_PREVIEW, 0, 0};
    if (ghost.role == GHOST_TIP && dot.tone >= TONE_LEVEL) return dot;
    if (ghost.role == GHOST_TIP)
        dot.tone = dot.kind ? TONE_HIGHLIGHT : TONE_BRUSH;
    else if (ghost.role)
        dot.tone = dot.kind && ghost.role == GHOST_SELECTION ? TONE_SELECTED : TONE_MARK;
    return dot;
}

// With no subtle colours to show it, the brush is a pair of brackets on each of its rows.
static void bracket_tip(const Ui *ui, const Ghost *upper, const Ghost *lower, int col, int row) {
    const bool first = col == 0 || !(upper[-1].role || lower[-1].role);
    const bool last = col == ui->frame->cols - 1 || !(upper[1].role || lower[1].role);
    if (first != last && ui_get(ui, col, row).glyph == ' ')
        ui_put(ui, col, row, BLANK_TILE, first ? '(' : ')');
}

static void draw_ghost(WorldView *view, const Ui *ui, const Player *player, int col, int row) {
    const Ghost *upper = view->ghosts + 2 * row * player->camera.cols + col;
    const Ghost *lower = upper + player->camera.cols;
    if (max_int(upper->role, lower->role) == GHOST_TIP && ui->colors->display.colors < 256) {
        bracket_tip(ui, upper, lower, col, row);
        return;
    }
    Tile tile = tile_for(ui->colors, with_preview(dot_at(view, col, 2 * row), *upper),
                         with_preview(dot_at(view, col, 2 * row + 1), *lower));
    if (!ui->colors->display.colors) tile.style ^= STYLE_REVERSE;
    ui_put(ui, col, row, tile, tile.glyph);
}

static void draw_ghosts(WorldView *view, const Ui *ui, const Player *player, bool idle) {
    const int cols = player->camera.cols;
    // What pours from the brush shows its size well enough, and in fewer bytes.
    const bool tipless =
        idle || (player->stroke.source && player->tool.material && !player->stroke.erasing);
    const int faintest = tipless ? GHOST_TIP + 1 : GHOST_TIP;
    preview_draw(player, view->ghosts);
    for (int row = 0; row < player->camera.rows; row++) {
        const Ghost *upper = view->ghosts + 2 * row * cols, *lower = upper + cols;
        if (!upper->role && memcmp(upper, upper + 1, (2 * cols - 1) * sizeof *upper) == 0) continue;
        for (int col = 0; col < cols; col++)
            if (max_int(upper[col].role, lower[col].role) >= faintest)
                draw_ghost(view, ui, player, col, row);
    }
}

static void draw_cursor(const Ui *ui, const Player *player) {
    const Camera *camera = &player->camera;
    const Point place = camera_place(camera, player->cursor.cell);
    const int col = place.x, row = place.y;
    if (!box_contains((Box){0, 0, camera->cols, camera->rows}, col, row)) return;
    Tile base = ui_get(ui, col, row);
    const bool over_matter = base.glyph != ' ' && !stroke_is_pouring(&player->stroke);
    base = (Tile){' ', over_matter ? STYLE_BOLD | STYLE_REVERSE : STYLE_BOLD, NO_COLOR,
                  (Color)(over_matter ? NO_COLOR : base.back)};
    ui_put(ui, col, row, base, '+');
    ui->frame->cursor_col = col;
    ui->frame->cursor_row = row;
}

bool world_view_draw(WorldView *view, const Ui *ui, const Player *player, bool restyled) {
    const Camera *camera = &player->camera;
    if (camera->cols <= 0 || camera->rows <= 0) return true;
    const bool moved = memcmp(camera, &view->camera, sizeof *camera) != 0;
    if (!follow_camera(view, player)) return false;
    update_tiles(view, ui->colors, restyled || moved);
    memcpy(ui->frame->tiles, view->tiles.tiles, sizeof(Tile) * camera->cols * camera->rows);
    draw_border(ui, player);
    return true;
}

void world_view_draw_tool(WorldView *view, const Ui *ui, const Player *player, bool idle) {
    if (player->camera.cols <= 0 || player->camera.rows <= 0) return;
    draw_ghosts(view, ui, player, idle);
    if (!idle) draw_cursor(ui, player);
}

bool thumbnail_draw(ViewportCache *cache, const Ui *ui, Box box, const World *world) {
    if (box.cols <= 0 || box.rows <= 0) return true;
    if (!viewport_cache_update(cache, world, viewport_fitting(world, box.cols, 2 * box.rows)))
        return false;
    for (int row = 0; row < box.rows; row++) {
        const Dot *lower = viewport_cache_row(cache, 2 * (box.rows - 1 - row)),
                  *upper = lower + box.cols;
        for (int col = 0; col < box.cols; col++) {
            const Tile tile = tile_for(ui->colors, upper[col], lower[col]);
            ui_put(ui, box.col + col, box.row + row, tile, tile.glyph);
        }
    }
    return true;
}
