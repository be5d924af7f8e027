// Which part of the world the screen shows. A pixel is half a character: pixel rows count down
// from the top of the screen, two to a row.
#pragma once

#include "player/box.h"
#include "room/geometry.h"

enum { ZOOM_MAX = 4, ZOOM_MIN = -7 };

typedef struct {
    int cols, rows; // of the view, which starts at the screen's top left
    int x, y;       // the cell at its bottom left, outside the world if that is narrower
    int zoom;       // above 0 a cell is 2^zoom pixels a side; below, a pixel is 2^-zoom cells
} Camera;

// The view is all of a screen but its last row, the status line.
void camera_set_screen(Camera *camera, int cols, int rows);
// How many cells the view shows when it is not zoomed: the size of a new world.
Point camera_capacity(const Camera *camera);

// Cells along each side of a pixel: 1 unless zoomed out.
int camera_span(const Camera *camera);
// Cells across and up a character: at least one each way.
Point camera_step(const Camera *camera);
// The cells that share a character with this one.
Rect camera_character(const Camera *camera, Point cell);
// The bottom left cell of a pixel, which may be outside the world.
Point camera_cell(const Camera *camera, int col, int pixel_row);
// The cell at the middle of a character, or the nearest one in view.
Point camera_cell_at(const Camera *camera, int col, int row);
// The bottom left pixel of a cell, as (col, pixel row), which may be outside the view.
Point camera_pixel(const Camera *camera, Point cell);
// The character that shows a cell, as (col, row), which may be outside the view.
Point camera_place(const Camera *camera, Point cell);
// The cells in view, some of which may be outside the world.
Rect camera_area(const Camera *camera);

// Keeps the view on the world. One that is smaller is centred, on the floor of the view.
void camera_settle(Camera *camera, const World *world);
// Moves as little as will bring a cell into view.
void camera_follow(Camera *camera, const World *world, Point cell);
void camera_centre(Camera *camera, const World *world, Point cell);
// Zooms about a cell, and no further out than shows the whole world.
void camera_zoom(Camera *camera, const World *world, int zoom, Point cell);
bool camera_shows_all(const Camera *camera, const World *world);
