#include "view/world_view.h"

#include "view/color.h"
#include "view/heroes.h"

#include <string.h>

void world_view_free(WorldView *view) {
    picture_free(&view->picture);
    free(view->preview.items);
}

// The characters that show any of the world.
static Box world_box(const ScreenDots *screen, const World *world) {
    const Rect dots = screen_dots_of(screen, rect_of_world(world));
    const int wide = screen->density, tall = 2 * wide, col = dots.x / wide, row = dots.y / tall;
    return (Box){col, row, div_up(dots.x + dots.width, wide) - col,
                 div_up(dots.y + dots.height, tall) - row};
}

static void draw_border(const Ui *ui, Box world, int rows) {
    const Tile base = ui_style(ui, TEXT_FAINT);
    const bool lines = ui->glyphs != GLYPHS_ASCII;
    const int bottom = world.row + world.rows;
    ui_fill(ui, (Box){world.col - 1, world.row, 1, world.rows}, base, lines ? 0x2595 : '|');
    ui_fill(ui, (Box){world.col + world.cols, world.row, 1, world.rows}, base,
            lines ? 0x258f : '|');
    ui_fill(ui, (Box){world.col, world.row - 1, world.cols, 1}, base, lines ? 0x2581 : '_');
    ui_fill(ui, (Box){world.col, bottom, world.cols, bottom < rows}, base, lines ? 0x2594 : '"');
}

bool world_view_draw(WorldView *view, const Ui *ui, const Player *player, Projection projection,
                     PictureStyle style, bool idle) {
    Picture *picture = &view->picture;
    style.hero_figures = heroes_need_figures(style, &projection);
    // What pours from the brush shows its size well enough, and in fewer bytes.
    const bool pouring = player->stroke.source && player->tool.material && !player->stroke.erasing;
    preview_trace(player, !idle && !pouring, &view->preview);
    const bool crosshair = !idle && style.glyphs == GLYPHS_PIXELS;
    const PictureMarks marks = {&view->preview, crosshair ? &player->cursor.cell : NULL};
    if (!picture_update(picture, player_world(player), projection, style, marks)) return false;
    memcpy(ui->frame->tiles, picture->frame.tiles,
           sizeof(Tile) * projection.cols * projection.rows);
    ui->frame->image = picture->frame.image;
    // A lit world's sky shows where it ends.
    if (!picture->screen.surface.style.lit || !projection.smooth)
        draw_border(ui, world_box(&picture->screen, player_world(player)), projection.rows);
    return true;
}

// It keeps the colour behind it, so a lamp under it is still seen to blink.
static Tile cursor_tile(const Ui *ui, Tile under, bool pouring) {
    const bool partial = under.glyph == ' ' || (under.glyph > '~' && under.glyph != U'\u2588');
    const bool over_matter = !partial && !pouring;
    Tile tile = {'+', STYLE_BOLD, NO_COLOR, under.back};
    if (ui->display.colors < 256) {
        if (over_matter) tile = (Tile){'+', under.style ^ STYLE_REVERSE, under.fore, under.back};
    } else if (under.back != NO_COLOR) {
        tile.fore = rgb_luma(color_rgb(under.back)) > 140 ? 16 : 231;
    }
    return tile;
}

void world_view_draw_cursor(const WorldView *view, const Ui *ui, const Player *player) {
    const Projection *projection = &view->picture.screen.projection;
    const Point at = projection_character(projection, player->cursor.cell);
    if (!box_contains((Box){0, 0, projection->cols, projection->rows}, at.x, at.y)) return;
    if (view->picture.style.glyphs != GLYPHS_PIXELS)
        ui_put(ui, at.x, at.y,
               cursor_tile(ui, ui_get(ui, at.x, at.y), stroke_is_pouring(&player->stroke)), '+');
    ui->frame->cursor_col = at.x;
    ui->frame->cursor_row = at.y;
}

bool thumbnail_draw(Picture *picture, const Ui *ui, Box box, const World *world) {
    if (box.cols <= 0 || box.rows <= 0) return true;
    const Glyphs glyphs =
        glyphs_nearest(display_glyph_support(ui->display), min_int(ui->glyphs, GLYPHS_FINE));
    const PictureStyle style = {ui->display, glyphs, glyphs_density(glyphs),
                                LENS_NORMAL, false,  false};
    const Projection projection = projection_fitting(rect_of_world(world), box.cols, box.rows, 1);
    if (!picture_update(picture, world, projection, style, (PictureMarks){0})) return false;
    for (int row = 0; row < box.rows; row++)
        for (int col = 0; col < box.cols; col++) {
            const Tile tile = frame_row(&picture->frame, row)[col];
            ui_put(ui, box.col + col, box.row + row, tile, tile.glyph);
        }
    return true;
}
