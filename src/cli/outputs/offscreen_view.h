// Draws a run with no terminal, for films and screenshots: its screen, or its world as pixels.
#pragma once

#include "io/gif.h"
#include "script/run.h"
#include "view/indexed_image.h"
#include "view/view.h"

// Set the fields before `view`, and leave the rest zero.
typedef struct {
    Display display; // of a film
    int cols, rows;  // of a film; 0 for the game's own
    View *view;
    IndexedImage *image;
} OffscreenView;

// Each gives NULL or false if memory ran out.

// The caller frees it.
char *offscreen_view_text(OffscreenView *offscreen, const Player *player, const Overlay *overlay);
// These two last until the next call.
const Frame *offscreen_view_frame(OffscreenView *offscreen, const Run *run);
bool offscreen_view_pixels(OffscreenView *offscreen, const World *world, GifPicture *picture);

void offscreen_view_free(OffscreenView *offscreen);
