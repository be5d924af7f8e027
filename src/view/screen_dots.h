// A surface laid over the dots of a screen, at any scale, with a note of which characters changed.
#pragma once

#include "view/enlarge.h"
#include "view/projection.h"

enum { SCREEN_BORDER = 2 }; // in dots: how far an encoder looks beyond a character

// All zeros is ready for use.
typedef struct {
    Projection projection;
    int density, span;
    int left, right; // the columns of dots within the world, from one up to the other
    bool smooth;
    int headroom; // rows of dots above the world, if so few that the sky fills them
    Point world_size;
    int width, height, stride;  // in dots
    Rect visible;               // the dots of the surface that are on the screen
    ScreenLine *columns, *rows; // rows count down, as texels do
    Texel *storage, *texels;
    bool *stale; // for each character: are its texels out of date?
    Surface surface;
} ScreenDots;

// Updates the surface, and marks as stale each character over a change. False if memory ran out.
bool screen_dots_follow(ScreenDots *screen, const World *world, Projection projection, int density,
                        SurfaceStyle style);
// Fills in the texels of `count` characters of a row.
void screen_dots_fetch(ScreenDots *screen, int col, int row, int count);
// The dots that show an area of cells, from the top left: clipped to the screen, and perhaps empty.
Rect screen_dots_of(const ScreenDots *screen, Rect cells);
void screen_dots_free(ScreenDots *screen);

static inline Texel *screen_dots_at(const ScreenDots *screen, int x, int y) {
    return screen->texels + y * screen->stride + x;
}
