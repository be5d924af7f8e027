#include "view/view.h"

#include "view/footer.h"
#include "view/gauges.h"
#include "view/panel.h"
#include "view/poster.h"
#include "view/terrain.h"

#include <locale.h>
#include <stdlib.h>

struct View {
    Frame frame;  // of the game's own screen
    Frame fitted; // of another
    Inks inks, preview_inks;
    Terrain terrain;
    Survey minimap, preview, poster;
    locale_t utf8; // or 0, which leaves the locale as it is
};

View *view_new(void) {
    View *view = calloc(1, sizeof *view);
    if (view) view->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return view;
}

void view_free(View *view) {
    if (!view) return;
    frame_free(&view->frame);
    frame_free(&view->fitted);
    terrain_free(&view->terrain);
    survey_free(&view->minimap);
    survey_free(&view->preview);
    survey_free(&view->poster);
    if (view->utf8) freelocale(view->utf8);
    free(view);
}

void view_watch(View *view) {
    view->terrain.watching = true;
}

static bool draw_layers(View *view, const Game *game, const Overlay *overlay, Look look) {
    const Sheet sheet = {&view->frame, &view->inks};
    const bool restyled =
        inks_prepare(&view->inks, world_materials(game->world), look, game->glyphs, game->lens);
    if (!terrain_draw(&view->terrain, &sheet, game, restyled)) return false;
    terrain_draw_hand(&view->terrain, &sheet, game, overlay->idle);
    if (!gauges_draw(&sheet, game, &view->minimap)) return false;
    if (game->menu.kind && !panel_draw(&sheet, game, &view->preview, &view->preview_inks))
        return false;
    if (game->notice.kind) notice_draw(&sheet, game);
    footer_draw(&sheet, game);
    overlay_draw(&sheet, overlay);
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

static const Frame *stretch(View *view, const Game *game, const Overlay *overlay, int cols,
                            int rows) {
    const Sheet sheet = {&view->fitted, &view->inks};
    const bool drawn = frame_resize(&view->fitted, cols, rows) &&
                       poster_draw(&sheet, game, overlay, &view->frame, &view->poster);
    return drawn ? &view->fitted : NULL;
}

const Frame *view_draw(View *view, const Game *game, const Overlay *overlay, Look look, int cols,
                       int rows) {
    Frame *frame = &view->frame;
    if ((frame->cols != game->cols || frame->rows != game->rows) &&
        !frame_resize(frame, game->cols, game->rows))
        return NULL;
    frame->cursor_col = frame->cursor_row = 0;
    const locale_t outer = uselocale(view->utf8);
    const bool drawn = draw_layers(view, game, overlay, look);
    uselocale(outer);
    if (!drawn) return NULL;
    frame->cursor_col = clamp_int(frame->cursor_col, 0, frame->cols - 1);
    frame->cursor_row = clamp_int(frame->cursor_row, 0, frame->rows - 1);
    if (cols == frame->cols && rows == frame->rows) return frame;
    return overlay->fills && rows > 0 ? stretch(view, game, overlay, cols, rows)
                                      : fit(view, cols, rows);
}
