#include "view/view.h"

#include "player/status.h"
#include "view/company.h"
#include "view/heroes.h"
#include "view/hud.h"
#include "view/panel.h"
#include "view/puzzle_hud.h"
#include "view/status_line.h"
#include "view/title_card.h"
#include "view/world_view.h"

#include <stdlib.h>

struct View {
    Frame frame; // its image belongs to the world's picture
    Frame layer; // of the player's own size, if the frame has another
    WorldView world;
    Picture minimap, thumbnail;
};

// Whatever is laid out for the player's own screen, in the order in which it is drawn.
typedef enum { LAYER_TOP, LAYER_BOTTOM, LAYER_PANEL, LAYER_STATUS } ViewLayer;

View *view_new(void) {
    return calloc(1, sizeof(View));
}

void view_free(View *view) {
    if (!view) return;
    view->frame.image = (FrameImage){0};
    frame_free(&view->frame);
    frame_free(&view->layer);
    world_view_free(&view->world);
    picture_free(&view->minimap);
    picture_free(&view->thumbnail);
    free(view);
}

// False if memory ran out.
static bool draw_layer(View *view, const Ui *ui, const Player *player, ViewLayer layer) {
    switch (layer) {
    case LAYER_TOP:
        if (!hud_draw(ui, player, &view->minimap)) return false;
        company_draw_marks(ui, player, minimap_box(player));
        puzzle_hud_draw_bar(ui, player);
        break;
    case LAYER_BOTTOM: company_draw_chat(ui, player); break;
    case LAYER_PANEL:
        title_card_draw(ui, player);
        return !player->menu.kind || panel_draw(ui, player, &view->thumbnail);
    case LAYER_STATUS: status_line_draw(ui, player); break;
    }
    return true;
}

// Copies the tiles that a layer drew, moved by so many columns and rows.
static void copy_layer(const Ui *ui, const Frame *layer, Point shift) {
    for (int row = 0; row < layer->rows; row++)
        for (int col = 0; col < layer->cols; col++) {
            const Tile tile = frame_row(layer, row)[col];
            const bool cut = col + shift.x == ui->frame->cols - 1 && col + 1 < layer->cols &&
                             !frame_row(layer, row)[col + 1].glyph;
            if (tile.style & STYLE_IMAGE) continue;
            ui_put(ui, col + shift.x, row + shift.y, tile,
                   cut || (!tile.glyph && col + shift.x == 0) ? ' ' : tile.glyph);
        }
}

// On a frame of another size than the player's screen, each layer keeps to its own edge.
static bool place_layer(View *view, const Ui *ui, const Player *player, ViewLayer layer) {
    Frame *own = &view->layer, *frame = ui->frame;
    if (frame->cols == player->cols && frame->rows == player->rows)
        return draw_layer(view, ui, player, layer);
    if (!frame_resize(own, player->cols, player->rows)) return false;
    Ui own_ui = *ui;
    own_ui.frame = own;
    // No layer draws an image, so that style marks what it leaves alone.
    ui_fill(&own_ui, (Box){0, 0, own->cols, own->rows}, (Tile){.style = STYLE_IMAGE}, ' ');
    own->cursor_col = frame->cursor_col * own->cols / frame->cols;
    if (!draw_layer(view, &own_ui, player, layer)) return false;
    const Point spare = {frame->cols - own->cols, frame->rows - own->rows};
    const Point shifts[] = {[LAYER_TOP] = {spare.x / 2, 0},
                            [LAYER_BOTTOM] = {0, spare.y},
                            [LAYER_PANEL] = {spare.x / 2, spare.y / 2},
                            [LAYER_STATUS] = {0, spare.y}};
    if (layer == LAYER_STATUS)
        ui_fill(ui, (Box){0, frame->rows - 1, frame->cols, 1}, ui_style(ui, TEXT_PLAIN), ' ');
    copy_layer(ui, own, shifts[layer]);
    return true;
}

static Projection project(const Camera *camera, const Player *player, const Overlay *overlay,
                          int cols, int rows) {
    enum { SCREENSAVER_DISTORTION = 2 };
    if (cols == player->cols && rows == player->rows) return projection_of_camera(camera);
    const Rect area = rect_overlap(camera_area(camera), rect_of_world(player_world(player)));
    return projection_fitting(area, cols, max_int(rows - 1, 1),
                              overlay->fills ? SCREENSAVER_DISTORTION : 1);
}

// A glide starts and ends gently.
static Projection choose_projection(const Player *player, const Overlay *overlay, int cols,
                                    int rows) {
    const Projection to = project(&player->camera, player, overlay, cols, rows);
    const Glide *glide = &overlay->glide;
    if (!glide->left) return to;
    const Projection from = project(&glide->from, player, overlay, cols, rows);
    const double time = 1 - (double)glide->left / (double)glide->beats;
    return projection_between(&from, &to, time * time * (3 - 2 * time));
}

static PictureStyle choose_style(const Player *player, const Overlay *overlay, Display display) {
    const GlyphSupport support = display_glyph_support(display);
    const Glyphs glyphs = glyphs_nearest(support, overlay_glyphs(overlay, player));
    const int density =
        glyphs == player->glyphs ? player->camera.density : glyphs_shown_density(support, glyphs);
    return (PictureStyle){display, glyphs, density, player->view.lens, !player->view.unlit, false};
}

// A tape's pointer goes where its cell is shown.
static Overlay moved_overlay(const Overlay *overlay, const Player *player, const Frame *frame,
                             const Projection *projection) {
    Overlay moved = *overlay;
    if (frame->cols == player->cols && frame->rows == player->rows) return moved;
    const Point place = {overlay->col * CHARACTER_PARTS + CHARACTER_PARTS / 2,
                         overlay->row * CHARACTER_PARTS + CHARACTER_PARTS / 2};
    Point at = projection_character(projection, camera_cell_at(&player->camera, place));
    if (overlay->row == player->rows - 1)
        at = (Point){overlay->col, frame->rows - 1};
    else if (player->menu.kind)
        at = (Point){overlay->col + (frame->cols - player->cols) / 2,
                     overlay->row + (frame->rows - player->rows) / 2};
    moved.col = at.x, moved.row = at.y;
    return moved;
}

const Frame *view_draw(View *view, const Player *player, const Overlay *overlay, Display display,
                       int cols, int rows) {
    Frame *frame = &view->frame;
    frame->image = (FrameImage){0};
    if ((frame->cols != cols || frame->rows != rows || !frame->tiles) &&
        !frame_resize(frame, cols, rows))
        return NULL;
    if (cols <= 0 || rows <= 0) return frame;
    const PictureStyle style = choose_style(player, overlay, display);
    const Projection projection = choose_projection(player, overlay, cols, rows);
    const Ui ui = {frame,         display,      style.glyphs, world_materials(player_world(player)),
                   overlay->pace, overlay->clip};
    frame->cursor_col = frame->cursor_row = 0;
    // What a tape binds must not keep its viewer from leaving.
    frame->key_needs = overlay->playing ? 0 : bindings_needs(&player->bindings);
    // A line is typed as plain text, which an input method may send many letters of at once.
    frame->key_releases = !overlay->playing && player_hero(player) && !player->prompt.open;
    frame->fine_pointer = player->camera.density > 1;
    if (!world_view_draw(&view->world, &ui, player, projection, style, overlay->idle)) return NULL;
    puzzle_hud_draw_areas(&ui, player, &projection);
    heroes_draw(&ui, player_world(player), &view->world.picture);
    company_draw_cursors(&ui, player, &projection);
    if (!overlay->idle) world_view_draw_cursor(&view->world, &ui, player);
    for (ViewLayer layer = overlay->clip ? LAYER_STATUS : LAYER_TOP; layer <= LAYER_STATUS;
         layer++) {
        if (layer == LAYER_STATUS && player->notice.kind && !overlay->clip)
            notice_draw(&ui, player);
        if (!place_layer(view, &ui, player, layer)) return NULL;
    }
    const Overlay moved = moved_overlay(overlay, player, frame, &projection);
    overlay_draw(&ui, &moved);
    frame->cursor_col = clamp_int(frame->cursor_col, 0, cols - 1);
    frame->cursor_row = clamp_int(frame->cursor_row, 0, rows - 1);
    return frame;
}

void view_draw_busy(Frame *frame, Display display, double seconds) {
    status_line_draw_busy(&(Ui){.frame = frame, .display = display}, seconds);
}
