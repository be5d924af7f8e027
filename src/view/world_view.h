// The world as the camera sees it, with its border, what the tool would do, and the cursor.
#pragma once

#include "player/preview.h"
#include "view/ui.h"
#include "view/viewport_cache.h"

// All zeros is ready for use.
typedef struct {
    Camera camera; // at the last frame
    ViewportCache cache;
    Frame tiles; // the world alone
    Ghost *ghosts;
} WorldView;

// `restyled` says that the colours have changed. False if memory ran out.
bool world_view_draw(WorldView *view, const Ui *ui, const Player *player, bool restyled);
// Draws the tool over the world. If `idle`, the cursor and the brush are left out.
void world_view_draw_tool(WorldView *view, const Ui *ui, const Player *player, bool idle);
void world_view_free(WorldView *view);

// Fits all of a world into a box. False if memory ran out.
bool thumbnail_draw(ViewportCache *cache, const Ui *ui, Box box, const World *world);
