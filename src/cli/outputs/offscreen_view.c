#include "cli/outputs/offscreen_view.h"

_Static_assert((int)INDEXED_COLORS == (int)GIF_COLORS, "a GIF takes the image's palette as it is");

static const Frame *draw(OffscreenView *offscreen, const Player *player, Overlay overlay,
                         Display display, int cols, int rows) {
    if (!offscreen->view) offscreen->view = view_new();
    if (!offscreen->view) return NULL;
    overlay.frozen = false; // that is the viewer's affair
    return view_draw(offscreen->view, player, &overlay, display, cols, rows);
}

char *offscreen_view_text(OffscreenView *offscreen, const Player *player, const Overlay *overlay) {
    const Frame *frame =
        draw(offscreen, player, *overlay, DEFAULT_DISPLAY, player->cols, player->rows);
    return frame ? frame_text(frame) : NULL;
}

const Frame *offscreen_view_frame(OffscreenView *offscreen, const Run *run) {
    const Player *player = run_player(run);
    return draw(offscreen, player, *run_overlay(run), offscreen->display,
                offscreen->cols ? offscreen->cols : player->cols,
                offscreen->rows ? offscreen->rows : player->rows);
}

bool offscreen_view_pixels(OffscreenView *offscreen, const World *world, GifPicture *picture) {
    if (!offscreen->image) offscreen->image = indexed_image_new();
    if (!offscreen->image) return false;
    *picture = (GifPicture){world_width(world), world_height(world),
                            indexed_image_draw(offscreen->image, world),
                            indexed_image_palette(offscreen->image)};
    return picture->indexes;
}

void offscreen_view_free(OffscreenView *offscreen) {
    view_free(offscreen->view);
    indexed_image_free(offscreen->image);
}
