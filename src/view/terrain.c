#include "view/terrain.h"

#include "view/glyphs.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

void terrain_free(Terrain *terrain) {
    survey_free(&terrain->survey);
    frame_free(&terrain->tiles);
    free(terrain->ghosts);
}

static int magnification(const Camera *camera) {
    return max_int(camera->zoom, 0);
}

static int survey_row_at(const Camera *camera, int pixel_row) {
    return (2 * camera->rows - 1 - pixel_row) >> magnification(camera);
}

// Zoomed in, a part-full cell has room to show its level.
static inline Dot dot_at(const Terrain *terrain, int col, int pixel_row) {
    const Camera *camera = &terrain->camera;
    const int zoom = magnification(camera), side = 1 << zoom;
    Dot dot = survey_row(&terrain->survey, survey_row_at(camera, pixel_row))[col >> zoom];
    if (!zoom || !dot.hollow) return dot;
    const int below = (2 * camera->rows - 1 - pixel_row) % side;
    const int eighths = (EIGHTHS - dot.hollow) * side - below * EIGHTHS;
    dot.hollow = (uint8_t)max_int(EIGHTHS - eighths, 0);
    return eighths > 0 ? dot : (Dot){0};
}

static void update_tiles(Terrain *terrain, Inks *inks, bool all) {
    const Camera *camera = &terrain->camera;
    const Stretch *changed = terrain->survey.changed;
    const int zoom = magnification(camera);
    for (int row = 0; row < camera->rows; row++) {
        const Stretch dots = stretch_join(changed[survey_row_at(camera, 2 * row)],
                                          changed[survey_row_at(camera, 2 * row + 1)]);
        const int to = all ? camera->cols : min_int(dots.to << zoom, camera->cols);
        Tile *tiles = frame_row(&terrain->tiles, row);
        for (int col = all ? 0 : dots.from << zoom; col < to; col++)
            tiles[col] =
                tile_for(inks, dot_at(terrain, col, 2 * row), dot_at(terrain, col, 2 * row + 1));
    }
}

static bool follow_camera(Terrain *terrain, const Game *game) {
    const Camera *camera = &game->camera;
    if (camera->cols != terrain->tiles.cols || camera->rows != terrain->tiles.rows) {
        Ghost *ghosts =
            reallocarray(terrain->ghosts, (size_t)camera->cols * camera->rows, 2 * sizeof(Ghost));
        if (ghosts) terrain->ghosts = ghosts;
        if (!ghosts || !frame_resize(&terrain->tiles, camera->cols, camera->rows)) return false;
    }
    terrain->camera = *camera;
    const int side = 1 << magnification(camera);
    const Window window = {camera->x,
                           camera->y,
                           howmany(camera->cols, side),
                           howmany(2 * camera->rows, side),
                           camera_span(camera),
                           game->lens};
    return survey_update(&terrain->survey, game->world, window, terrain->watching);
}

static void draw_border(const Sheet *sheet, const Game *game) {
    const Camera *camera = &game->camera;
    const int span = camera_span(camera), width = world_width(game->world);
    const Point beyond = {roundup(width, span), roundup(world_height(game->world), span)};
    const int left = camera_pixel(camera, (Point){0, 0}).x - 1;
    const int right = camera_pixel(camera, beyond).x,
              top = (camera_pixel(camera, beyond).y + 1) >> 1;
    const bool lines = sheet->inks->blocks;
    const Tile ink = sheet_ink(sheet, PEN_FAINT);
    const Box side = {left, max_int(top, 0), 1, camera->rows - max_int(top, 0)};
    const int from = max_int(left + 1, 0);
    sheet_fill(sheet, side, ink, lines ? 0x2595 : '|');
    sheet_fill(sheet, (Box){right, side.row, 1, side.rows}, ink, lines ? 0x258f : '|');
    sheet_fill(sheet, (Box){from, top - 1, min_int(right, camera->cols) - from, 1}, ink,
               lines ? 0x2581 : '_');
}

static Dot haunt(Dot dot, Ghost ghost) {
    if (ghost.role == GHOST_SHAPE && ghost.kind) return (Dot){ghost.kind, TONE_GHOST, 0, 0};
    if (ghost.role == GHOST_TIP && dot.tone >= TONE_LEVEL) return dot;
    if (ghost.role == GHOST_TIP)
        dot.tone = dot.kind ? TONE_GLINT : TONE_VEIL;
    else if (ghost.role)
        dot.tone = dot.kind && ghost.role == GHOST_SELECTION ? TONE_CHOSEN : TONE_MARK;
    return dot;
}

// With no subtle colours to show it, the brush is a pair of brackets on each of its rows.
static void bracket_tip(const Sheet *sheet, const Ghost *upper, const Ghost *lower, int col,
                        int row) {
    const bool first = col == 0 || !(upper[-1].role || lower[-1].role);
    const bool last = col == sheet->frame->cols - 1 || !(upper[1].role || lower[1].role);
    if (first != last && sheet_get(sheet, col, row).glyph == ' ')
        sheet_put(sheet, col, row, BLANK_TILE, first ? '(' : ')');
}

static void draw_ghost(Terrain *terrain, const Sheet *sheet, const Game *game, int col, int row) {
    const Ghost *upper = terrain->ghosts + 2 * row * game->camera.cols + col;
    const Ghost *lower = upper + game->camera.cols;
    if (max_int(upper->role, lower->role) == GHOST_TIP && sheet->inks->look.colors < 256) {
        bracket_tip(sheet, upper, lower, col, row);
        return;
    }
    Tile tile = tile_for(sheet->inks, haunt(dot_at(terrain, col, 2 * row), *upper),
                         haunt(dot_at(terrain, col, 2 * row + 1), *lower));
    if (!sheet->inks->look.colors) tile.style ^= STYLE_REVERSE;
    sheet_put(sheet, col, row, tile, tile.glyph);
}

static void draw_ghosts(Terrain *terrain, const Sheet *sheet, const Game *game, bool idle) {
    const int cols = game->camera.cols;
    // What pours from the brush shows its size well enough, and in fewer bytes.
    const bool tipless = idle || (game->hand.grip && game->hand.kind && !game->hand.erasing);
    const int faintest = tipless ? GHOST_TIP + 1 : GHOST_TIP;
    preview_draw(game, terrain->ghosts);
    for (int row = 0; row < game->camera.rows; row++) {
        const Ghost *upper = terrain->ghosts + 2 * row * cols, *lower = upper + cols;
        if (!upper->role && memcmp(upper, upper + 1, (2 * cols - 1) * sizeof *upper) == 0) continue;
        for (int col = 0; col < cols; col++)
            if (max_int(upper[col].role, lower[col].role) >= faintest)
                draw_ghost(terrain, sheet, game, col, row);
    }
}

static void draw_cursor(const Sheet *sheet, const Game *game) {
    const Camera *camera = &game->camera;
    const Point pixel = camera_pixel(camera, game->hand.cursor);
    const int middle = (1 << magnification(camera)) / 2;
    const int col = pixel.x + middle, row = (pixel.y - middle) >> 1;
    if (!box_contains((Box){0, 0, camera->cols, camera->rows}, col, row)) return;
    Tile ink = sheet_get(sheet, col, row);
    const bool over_matter = ink.glyph != ' ' && !hand_is_pouring(&game->hand);
    ink = (Tile){' ', over_matter ? STYLE_BOLD | STYLE_REVERSE : STYLE_BOLD, NO_COLOR,
                 (Color)(over_matter ? NO_COLOR : ink.back)};
    sheet_put(sheet, col, row, ink, '+');
    sheet->frame->cursor_col = col;
    sheet->frame->cursor_row = row;
}

bool terrain_draw(Terrain *terrain, const Sheet *sheet, const Game *game, bool restyled) {
    const Camera *camera = &game->camera;
    if (camera->cols <= 0 || camera->rows <= 0) return true;
    const bool moved = memcmp(camera, &terrain->camera, sizeof *camera) != 0;
    if (!follow_camera(terrain, game)) return false;
    update_tiles(terrain, sheet->inks, restyled || moved);
    memcpy(sheet->frame->tiles, terrain->tiles.tiles, sizeof(Tile) * camera->cols * camera->rows);
    draw_border(sheet, game);
    return true;
}

void terrain_draw_hand(Terrain *terrain, const Sheet *sheet, const Game *game, bool idle) {
    if (game->camera.cols <= 0 || game->camera.rows <= 0) return;
    draw_ghosts(terrain, sheet, game, idle);
    if (!idle) draw_cursor(sheet, game);
}

bool miniature_draw(Survey *survey, const Sheet *sheet, Box box, World *world) {
    if (box.cols <= 0 || box.rows <= 0) return true;
    if (!survey_update(survey, world, window_fitting(world, box.cols, 2 * box.rows), false))
        return false;
    for (int row = 0; row < box.rows; row++) {
        const Dot *lower = survey_row(survey, 2 * (box.rows - 1 - row)), *upper = lower + box.cols;
        for (int col = 0; col < box.cols; col++) {
            const Tile tile = tile_for(sheet->inks, upper[col], lower[col]);
            sheet_put(sheet, box.col + col, box.row + row, tile, tile.glyph);
        }
    }
    return true;
}
