// A world as tiles, and in the `pixels` mode as an image too. An update costs what changed.
#pragma once

#include "player/preview.h"
#include "view/encode/encoder.h"
#include "view/screen_dots.h"

typedef struct {
    Display display;
    Glyphs glyphs; // which the display can show
    int density;
    Lens lens;
    bool lit;
    bool hero_figures; // heroes are left out, for view/heroes.h to draw in characters
} PictureStyle;

// What is drawn into the picture besides the world.
typedef struct {
    const Preview *preview; // or NULL
    const Point *crosshair; // a cell, or NULL
} PictureMarks;

// All zeros is ready for use.
typedef struct {
    PictureStyle style;
    ScreenDots screen;
    uint8_t *roles; // for each character, the strongest PreviewRole in it
    Frame frame;
} Picture;

// False if memory ran out.
bool picture_update(Picture *picture, const World *world, Projection projection, PictureStyle style,
                    PictureMarks marks);
void picture_free(Picture *picture);
