// A run as its outputs see it, with no terminal: its screen as text, or as pixels.
#pragma once

#include "view/raster.h"

typedef enum { RASTER_FILM, RASTER_SCREENSHOT, RASTER_USES } RasterUse;

// Set the fields before `view`, and leave the rest zero.
typedef struct {
    Display display; // of a cast
    RasterSetup raster_setup;
    View *view;
    Raster *rasters[RASTER_USES];
    LIST(Error) notes; // that have been printed
} Offscreen;

// NULL if memory ran out. The caller frees it.
char *offscreen_text(Offscreen *offscreen, const Player *player, const Overlay *overlay);
// As a cast shows it, until the next call. NULL if memory ran out.
const Frame *offscreen_frame(Offscreen *offscreen, const Player *player, const Overlay *overlay);
// Made at the first call. NULL on failure.
Raster *offscreen_raster(Offscreen *offscreen, RasterUse use, Error *error);
// Prints what the pictures could not do as asked, each thing once.
void offscreen_report_notes(Offscreen *offscreen);
void offscreen_free(Offscreen *offscreen);
