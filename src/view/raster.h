// Draws a game as pixels, for films and screenshots: its screen as a terminal would show it, or its
// whole world.
#pragma once

#include "io/bitmap.h"
#include "io/film/style.h"
#include "view/view.h"

typedef struct Raster Raster;

typedef struct {
    const FilmStyle *style; // must outlive the raster
    int colors;             // as in Display
    Point screen;           // in characters; all zeros for the player's own
    bool keeps_size;        // of its first picture, whatever the screen or the world become
} RasterSetup;

// With no font it draws the world. NULL on failure.
Raster *raster_new(const RasterSetup *setup, Error *error);
void raster_free(Raster *raster);
// Is its picture the bare world, with nothing around it?
bool raster_is_bare(const Raster *raster);
// What it could not do as the style asks, once it has drawn. Each is given once; false after that.
bool raster_take_note(Raster *raster, Error *note);

// It lasts until the next call. NULL on failure.
const Bitmap *raster_draw(Raster *raster, const Player *player, const Overlay *overlay,
                          Error *error);
