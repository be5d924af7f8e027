// A window on a world as shaded dots, kept up to date at a cost that follows what changed.
#pragma once

#include "app/game.h"
#include "view/shade.h"

typedef struct {
    int x, y;          // its bottom left cell, which may be outside the world
    int width, height; // in dots
    int span;          // cells along each side of a dot
    Lens lens;
} Window;

// Dots from one column up to another.
typedef struct {
    int from, to;
} Stretch;

// All zeros is ready for use. Rows count up from the window's bottom.
typedef struct {
    Window window;
    const World *world; // last seen; NULL if the buffers are not ready
    int world_width, world_height;
    int rows; // the window's, and some above it that cast shade into it
    Dot *unlit, *dots;
    Depth *depths;
    Cell *cells;      // one row, as it is read
    int *weights;     // of liquid on that row, for the pressure lens
    Depth *fresh;     // one row, as it is lit
    Stretch *changed; // in each row, by the last update
} Survey;

// If `watching`, it takes the world's changes and reads only those. False if memory ran out.
bool survey_update(Survey *survey, World *world, Window window, bool watching);
void survey_free(Survey *survey);

static inline const Dot *survey_row(const Survey *survey, int row) {
    return survey->dots + (long)row * survey->window.width;
}

// The smallest that holds both.
Stretch stretch_join(Stretch a, Stretch b);

// A window that fits a whole world into so many dots, centred and on the floor.
Window window_fitting(const World *world, int width, int height);
