// What a run sees of itself, with no terminal: its screen, and its world as pixels.
#pragma once

#include "io/gif.h"
#include "view/indexed_image.h"
#include "view/view.h"

// A world tells of each change once, so one picture of it at most can be drawn from those alone.
typedef enum { WATCHED_BY_TERMINAL, WATCHED_AS_SCREEN, WATCHED_AS_PIXELS } Watched;

// Set the fields before `view`, and leave the rest zero.
typedef struct {
    Watched watched;
    Display look;   // of a film
    int cols, rows; // of a film; 0 for the game's own
    View *view;
    IndexedImage *mosaic;
} Sight;

// Each gives NULL or false if memory ran out.

// The caller frees it.
char *sight_text(Sight *sight, const Game *game, const Overlay *overlay);
// These two last until the next call.
const Frame *sight_frame(Sight *sight, const Run *run);
bool sight_pixels(Sight *sight, World *world, GifPicture *picture);

void sight_free(Sight *sight);
