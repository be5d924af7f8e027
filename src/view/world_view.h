// The world as a player sees it, with its border, what the tool would do, and the cursor.
#pragma once

#include "view/picture.h"
#include "view/ui.h"

// All zeros is ready for use.
typedef struct {
    Picture picture;
    Preview preview;
} WorldView;

// Draws at the top left of the frame, which takes the picture's image if it has one. If `idle`, the
// cursor and the brush are left out. False if memory ran out.
bool world_view_draw(WorldView *view, const Ui *ui, const Player *player, Projection projection,
                     PictureStyle style, bool idle);
// Over that, unless the picture is an image, which has the cursor in it.
void world_view_draw_cursor(const WorldView *view, const Ui *ui, const Player *player);
void world_view_free(WorldView *view);

// Fits all of a world into a box, in flat colours. False if memory ran out.
bool thumbnail_draw(Picture *picture, const Ui *ui, Box box, const World *world);
