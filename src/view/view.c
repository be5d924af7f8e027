#include "view/view.h"

#include "player/status.h"
#include "view/company.h"
#include "view/hud.h"
#include "view/panel.h"
#include "view/scaled_view.h"
#include "view/status_line.h"
#include "view/title_card.h"
#include "view/world_view.h"

#include <stdlib.h>

struct View {
    Frame frame;  // of the game's own screen
    Frame fitted; // of another
    ColorCache colors, preview_colors;
    WorldView world;
    ViewportCache minimap, preview, scaled;
};

View *view_new(void) {
    return calloc(1, sizeof(View));
}

void view_free(View *view) {
    if (!view) return;
    frame_free(&view->frame);
    frame_free(&view->fitted);
    world_view_free(&view->world);
    viewport_cache_free(&view->minimap);
    viewport_cache_free(&view->preview);
    viewport_cache_free(&view->scaled);
    free(view);
}

static bool draw_layers(View *view, const Player *player, const Overlay *overlay, Display display) {
    const Ui ui = {&view->frame, &view->colors};
    const bool restyled = color_cache_prepare(&view->colors, world_materials(player_world(player)),
                                              display, player->glyphs, player->lens);
    if (!world_view_draw(&view->world, &ui, player, restyled)) return false;
    company_draw_cursors(&ui, player);
    world_view_draw_tool(&view->world, &ui, player, overlay->idle);
    if (!hud_draw(&ui, player, &view->minimap)) return false;
    company_draw_marks(&ui, player, minimap_box(player));
    company_draw_chat(&ui, player);
    title_card_draw(&ui, player);
    if (player->menu.kind && !panel_draw(&ui, player, &view->preview, &view->preview_colors))
        return false;
    if (player->notice.kind) notice_draw(&ui, player);
    status_line_draw(&ui, player);
    overlay_draw(&ui, overlay);
    return true;
}

// Keeps the bottom left corner, with the floor and the status line.
static const Frame *fit(View *view, int cols, int rows) {
    const Frame *frame = &view->frame;
    Frame *fitted = &view->fitted;
    if (!frame_resize(fitted, cols, rows)) return NULL;
    const int shift = rows - frame->rows;
    for (int row = max_int(shift, 0); row < rows; row++) {
        const Tile *from = frame_row(frame, row - shift);
        Tile *to = frame_row(fitted, row);
        for (int col = 0; col < min_int(cols, frame->cols); col++) to[col] = from[col];
        if (cols > 0 && cols < frame->cols && !from[cols].glyph) to[cols - 1].glyph = ' ';
    }
    fitted->cursor_col = max_int(0, min_int(frame->cursor_col, cols - 1));
    fitted->cursor_row = max_int(0, frame->cursor_row + shift);
    return fitted;
}

static const Frame *stretch(View *view, const Player *player, const Overlay *overlay, int cols,
                            int rows) {
    const Ui ui = {&view->fitted, &view->colors};
    const bool drawn = frame_resize(&view->fitted, cols, rows) &&
                       scaled_view_draw(&ui, player, overlay, &view->frame, &view->scaled);
    return drawn ? &view->fitted : NULL;
}

const Frame *view_draw(View *view, const Player *player, const Overlay *overlay, Display display,
                       int cols, int rows) {
    Frame *frame = &view->frame;
    if ((frame->cols != player->cols || frame->rows != player->rows) &&
        !frame_resize(frame, player->cols, player->rows))
        return NULL;
    frame->cursor_col = frame->cursor_row = 0;
    // What a tape binds must not keep its viewer from leaving.
    frame->key_needs = overlay->playing ? 0 : bindings_needs(&player->bindings);
    if (!draw_layers(view, player, overlay, display)) return NULL;
    frame->cursor_col = clamp_int(frame->cursor_col, 0, frame->cols - 1);
    frame->cursor_row = clamp_int(frame->cursor_row, 0, frame->rows - 1);
    if (cols == frame->cols && rows == frame->rows) return frame;
    return overlay->fills && rows > 0 ? stretch(view, player, overlay, cols, rows)
                                      : fit(view, cols, rows);
}
