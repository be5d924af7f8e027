#include "cli/outputs/offscreen.h"

#include "cli/report.h"

#include <stdlib.h>
#include <string.h>

static const Frame *draw(Offscreen *offscreen, const Player *player, Overlay overlay,
                         Display display, Point size) {
    if (!offscreen->view) offscreen->view = view_new();
    if (!offscreen->view) return NULL;
    if (!size.x) size = (Point){player->cols, player->rows};
    overlay.frozen = false; // that is the viewer's affair
    return view_draw(offscreen->view, player, &overlay, display, size.x, size.y);
}

char *offscreen_text(Offscreen *offscreen, const Player *player, const Overlay *overlay) {
    const Frame *frame = draw(offscreen, player, *overlay, DEFAULT_DISPLAY, (Point){0});
    return frame ? frame_text(frame) : NULL;
}

const Frame *offscreen_frame(Offscreen *offscreen, const Player *player, const Overlay *overlay) {
    return draw(offscreen, player, *overlay, offscreen->display, offscreen->raster_setup.screen);
}

Raster *offscreen_raster(Offscreen *offscreen, RasterUse use, Error *error) {
    RasterSetup setup = offscreen->raster_setup;
    setup.keeps_size = use == RASTER_FILM;
    if (!offscreen->rasters[use]) offscreen->rasters[use] = raster_new(&setup, error);
    return offscreen->rasters[use];
}

static bool is_noted(const Offscreen *offscreen, const Error *note) {
    for (int i = 0; i < offscreen->notes.count; i++)
        if (strcmp(offscreen->notes.items[i].text, note->text) == 0) return true;
    return false;
}

void offscreen_report_notes(Offscreen *offscreen) {
    for (RasterUse use = 0; use < RASTER_USES; use++)
        for (Error note;
             offscreen->rasters[use] && raster_take_note(offscreen->rasters[use], &note);)
            if (!is_noted(offscreen, &note) && LIST_ADD(offscreen->notes, note)) report(&note);
}

void offscreen_free(Offscreen *offscreen) {
    view_free(offscreen->view);
    for (RasterUse use = 0; use < RASTER_USES; use++) raster_free(offscreen->rasters[use]);
    free(offscreen->notes.items);
}
