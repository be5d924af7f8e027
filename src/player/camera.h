// Which part of the world the screen shows. A character holds `density` dots across, and twice as
// many down. Zoom sets how many cells a dot shows.
#pragma once

#include "io/event.h"
#include "player/box.h"
#include "room/geometry.h"

enum { ZOOM_MAX = 4, ZOOM_MIN = -7 };

// So many cells to so many dots.
typedef struct {
    int cells, dots;
} CameraScale;

typedef struct {
    int cols, rows; // of the view, which starts at the screen's top left
    int density;
    int x, y;        // the cell at its bottom left, outside the world if that is smaller
    int zoom;        // above 0 a cell is 2^zoom dots a side; below, a dot is 2^-zoom cells
    bool fits;       // a world that is smaller than the view is enlarged to fill it
    CameraScale fit; // that enlargement, which replaces the zoom; otherwise all zeros
} Camera;

// The view is all of a screen but its last row, the status line.
void camera_set_screen(Camera *camera, int cols, int rows);
// How many cells the view shows when it is not zoomed: the size of a new world.
Point camera_capacity(const Camera *camera);

CameraScale camera_scale(const Camera *camera);
// Cells along each side of a dot: 1 unless zoomed out.
int camera_span(const Camera *camera);
// Cells across and up a character: at least one each way.
Point camera_step(const Camera *camera);
// The cells that share a character with this one.
Rect camera_character(const Camera *camera, Point cell);
// The cell at a place on the screen, in CHARACTER_PARTS from the top left; or the nearest in view.
Point camera_cell_at(const Camera *camera, Point place);
// The cells in view, some of which may be outside the world.
Rect camera_area(const Camera *camera);

// Keeps the view on the world. One that is smaller is centred, on the floor of the view.
void camera_settle(Camera *camera, const World *world);
// Moves as little as will bring a cell into view.
void camera_follow(Camera *camera, const World *world, Point cell);
// Moves as little as will bring a cell into the middle part of the view, so that what lies ahead
// shows.
void camera_track(Camera *camera, const World *world, Point cell);
void camera_centre(Camera *camera, const World *world, Point cell);
// Zooms about a cell, and no further out than shows the whole world.
void camera_zoom(Camera *camera, const World *world, int zoom, Point cell);
// Shows all of the world, as large as it can be.
void camera_fit(Camera *camera, const World *world, Point cell);
// The nearest zoom that is larger, or with `way` -1 smaller, than the present scale.
int camera_next_zoom(const Camera *camera, int way);
bool camera_shows_all(const Camera *camera, const World *world);
