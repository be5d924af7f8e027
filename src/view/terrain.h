// The world as the camera sees it, with its border, what the tool would do, and the cursor.
#pragma once

#include "app/preview.h"
#include "view/sheet.h"
#include "view/survey.h"

// All zeros is ready for use.
typedef struct {
    bool watching; // as in view_watch
    Camera camera; // at the last frame
    Survey survey;
    Frame tiles; // the world alone
    Ghost *ghosts;
} Terrain;

// `restyled` says that the inks have changed. False if memory ran out.
bool terrain_draw(Terrain *terrain, const Sheet *sheet, const Game *game, bool restyled);
// Over that. An `idle` hand shows neither the cursor nor the brush around it.
void terrain_draw_hand(Terrain *terrain, const Sheet *sheet, const Game *game, bool idle);
void terrain_free(Terrain *terrain);

// Fits all of a world into a box. False if memory ran out.
bool miniature_draw(Survey *survey, const Sheet *sheet, Box box, World *world);
