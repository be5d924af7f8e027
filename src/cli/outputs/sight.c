#include "cli/outputs/sight.h"

#include "app/game.h"

_Static_assert((int)INDEXED_COLORS == (int)GIF_COLORS, "a GIF takes a mosaic's palette as it is");

static const Frame *draw(Sight *sight, const Game *game, Overlay overlay, Display look, int cols,
                         int rows) {
    if (!sight->view) sight->view = view_new();
    if (!sight->view) return NULL;
    if (sight->watched == WATCHED_AS_SCREEN) view_watch(sight->view);
    overlay.frozen = false; // that is the viewer's affair
    return view_draw(sight->view, game, &overlay, look, cols, rows);
}

char *sight_text(Sight *sight, const Game *game, const Overlay *overlay) {
    const Frame *frame = draw(sight, game, *overlay, DEFAULT_DISPLAY, game->cols, game->rows);
    return frame ? frame_text(frame) : NULL;
}

const Frame *sight_frame(Sight *sight, const Run *run) {
    const Game *game = run_game(run);
    return draw(sight, game, *run_overlay(run), sight->look, sight->cols ? sight->cols : game->cols,
                sight->rows ? sight->rows : game->rows);
}

bool sight_pixels(Sight *sight, World *world, GifPicture *picture) {
    if (!sight->mosaic) sight->mosaic = indexed_image_new(sight->watched == WATCHED_AS_PIXELS);
    if (!sight->mosaic) return false;
    *picture = (GifPicture){world_width(world), world_height(world),
                            indexed_image_draw(sight->mosaic, world),
                            indexed_image_palette(sight->mosaic)};
    return picture->indexes;
}

void sight_free(Sight *sight) {
    view_free(sight->view);
    indexed_image_free(sight->mosaic);
}
